import { ESCAPES } from '../../model/text';

/** What harnesses put in place of the output that they leave out. */
const CUT_MARK =
  /\[\d+ (?:lines|characters|chars) truncated\]|…\d+ (?:tokens|chars) truncated…|\[\.\.\. ?(?:omitted|truncated|Observation truncated|output truncated)|<response clipped>/;
/** What pi and OpenCode give for silence. It stays in the event, as a moment may rest on it. */
const NO_OUTPUT = /^\(no output\)\n{0,2}$/;

const KEPT_START = 30_000;
const KEPT_END = 90_000;

export interface Output {
  lines: string[];
  /** Some of it is missing, so the absence of a line proves nothing. */
  cut: boolean;
}

/** The start and end of a long output, in whole lines. */
export function shorten(text: string): string {
  if (text.length <= KEPT_START + KEPT_END + 100) return text;
  const start = text.slice(0, text.lastIndexOf('\n', KEPT_START) + 1);
  const end = text.slice(text.indexOf('\n', text.length - KEPT_END) + 1 || -KEPT_END);
  return `${start}[... truncated ...]\n${end}`;
}

/** What a terminal would show: a carriage return starts the line afresh. */
function lastDrawn(line: string): string {
  let end = line.length;
  while (line[end - 1] === '\r') end--;
  return line.slice(line.lastIndexOf('\r', end - 1) + 1, end);
}

/** Claude Code 2.1.45 to 2.1.63 give a failed command's output twice, which would read as two runs. */
export function withoutRepeat(text: string): string {
  const middle = text.length >> 1;
  const [first, second] = [text.slice(0, middle), text.slice(middle)];
  const atBlankLine = text.slice(Math.max(0, middle - 3), middle + 3).includes('\n\n');
  return atBlankLine && first.trim() === second.trim() ? first.trimEnd() : text;
}

export function cleanOutput(raw: string, truncated: boolean = false): Output {
  let text = NO_OUTPUT.test(raw) ? '' : shorten(raw);
  if (text.includes('\x1b')) text = text.replace(ESCAPES, '');
  let lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  if (text.includes('\r')) lines = lines.map(lastDrawn);
  return { lines, cut: truncated || (/truncated|omitted|clipped/.test(text) && CUT_MARK.test(text)) };
}
