import { isObject } from '../../model/json';

export type Fields = Record<string, unknown>;

/** These read untrusted JSON: a missing or mistyped field is empty, never an error. */
export function fields(value: unknown): Fields {
  return isObject(value) ? value : {};
}

export function objects(value: unknown): Fields[] {
  if (!Array.isArray(value)) return [];
  return value.every(isObject) ? value : value.filter(isObject);
}

/** The parts of the message in a record that is shaped as Claude Code's are. */
export function messageParts(record: Fields): Fields[] {
  return objects(fields(record.message).content);
}

/** The first of the values that is a string. */
export function string(...values: unknown[]): string | undefined {
  for (const value of values) if (typeof value === 'string') return value;
  return undefined;
}

/** An id or a name, which some writers give as a number. */
export function name(...values: unknown[]): string | undefined {
  const found = values.find((value) => typeof value === 'number' || (typeof value === 'string' && value !== ''));
  return found === undefined ? undefined : String(found);
}

export function integer(...values: unknown[]): number | undefined {
  const found = values.find(
    (value) => Number.isInteger(value) || (typeof value === 'string' && /^-?\d{1,10}$/.test(value)),
  );
  return found === undefined ? undefined : Number(found);
}

/** JSON that was stored inside a string, decoded. Anything else comes back as it is. */
export function decoded(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** The text of a message's content: a string, a part, or a list of either. */
export function textOf(content: unknown): string {
  const parts = Array.isArray(content) ? content : [content];
  const texts = parts.map((part) => string(part, fields(part).text, fields(part).refusal));
  return texts.filter((text) => text !== undefined).join('\n');
}

/** A tool's answer as text. Structured answers keep their JSON. */
export function outputOf(content: unknown): string {
  if (content === undefined || content === null) return '';
  const isPart = (part: unknown): boolean =>
    typeof part === 'string' || typeof fields(part).text === 'string' || /image/.test(string(fields(part).type) ?? '');
  return (Array.isArray(content) ? content : [content]).every(isPart) ? textOf(content) : JSON.stringify(content);
}

/** Most records give their time as it would come out, and a `Date` is slow. Only days that every month has are sure. */
const PLAIN_TIME = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3])(?::[0-5]\d){2}\.\d{3}Z$/;

/** ISO 8601, from text or from seconds or milliseconds. A time with no zone is UTC, so that every machine agrees. */
export function timeOf(value: unknown): string | undefined {
  if (typeof value === 'string' && PLAIN_TIME.test(value)) return value;
  let time = NaN;
  if (typeof value === 'number' && value > 0) time = value < 1e11 ? value * 1000 : value;
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d[T ]/.test(value) && value.length < 40) {
    time = Date.parse(value.replace(' ', 'T') + (/(?:Z|[+-]\d\d:?\d\d)$/.test(value) ? '' : 'Z'));
  }
  return time < 8e15 ? new Date(time).toISOString() : undefined;
}

/** What stands between the first `open` and the last `close`, so that the text between may quote either. */
export function between(text: string, open: string, close: string): string | undefined {
  const start = text.indexOf(open);
  const end = text.lastIndexOf(close);
  return start < 0 || end < start + open.length ? undefined : text.slice(start + open.length, end);
}

/** What stands inside each `open`…`close` pair, and the text outside them. It takes linear time on any text. */
export function enclosed(text: string, open: string, close: string): { inside: string[]; outside: string } {
  const inside: string[] = [];
  let outside = '';
  let from = 0;
  for (let start = text.indexOf(open); start >= 0; start = text.indexOf(open, from)) {
    const end = text.indexOf(close, start + open.length);
    if (end < 0) break;
    inside.push(text.slice(start + open.length, end));
    outside += text.slice(from, start);
    from = end + close.length;
  }
  return { inside, outside: outside + text.slice(from) };
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export function unescapeXml(text: string): string {
  return text.replace(/&(lt|gt|amp|quot|apos);/g, (_, entity: string) => ENTITIES[entity]!);
}

/** Part of a URL, without its escapes. Where one of them is malformed, it comes back as it is. */
export function unescapeUrl(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
