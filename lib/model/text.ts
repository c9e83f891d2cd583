/** A copy that does not keep its parent alive: in V8 a slice of a huge output pins all of it in memory. */
export function detach(text: string): string {
  return text.length < 13 ? text : (' ' + text).slice(1);
}

/** At most `limit` characters, keeping the start. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? detach(text) : detach(text.slice(0, limit - 1) + '…').toWellFormed();
}

/** The line that stands where lines were left out. */
export const GAP = '[…]';

/** At most `limit` characters, keeping both ends: replies and tool output put their conclusion last. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit) return detach(text);
  const gap = `\n${GAP}\n`;
  const head = Math.floor((limit - gap.length) / 2);
  return detach(text.slice(0, head) + gap + text.slice(head + gap.length - limit)).toWellFormed();
}

/** At most `limit` characters, keeping the end. It starts at a word, where one starts nearby. */
export function clipStart(text: string, limit: number): string {
  if (text.length <= limit) return detach(text);
  return detach(`…${text.slice(1 - limit).replace(/^\S{0,20}\s+/, '')}`).toWellFormed();
}

/** One line of at most `limit` characters. */
export function oneLine(text: string, limit: number): string {
  return clip(
    text
      .slice(0, limit * 8)
      .replace(/\s+/g, ' ')
      .trim(),
    limit,
  );
}

/** A whole number, with commas. The first `toLocaleString` loads locale data, which takes 20 to 40 ms. */
export function grouped(count: number): string {
  // eslint-disable-next-line regexp/no-super-linear-move -- A number has few digits.
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** One pattern that matches where any of these does. Their flags are dropped. */
export function any(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** A terminal's colours and cursor moves, then titles and links. */
export const ESCAPES = /\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|[()][A-Z0-9]|[=>78])/g;
