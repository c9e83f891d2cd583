import { readClaims } from '@/lib/mechanisms/claims';

type Span = Pick<ReturnType<typeof readClaims>['spans'][number], 'kind' | 'start' | 'end'>;

export interface ReplyLine {
  text: string;
  /** Counted from the start of the line. */
  spans: Span[];
  /** A number, a path or a single word in a JSON reply, which gives way to its prose. */
  minor?: boolean;
}

function proseLines(reply: string): ReplyLine[] {
  const { spans } = readClaims(reply);
  return [...reply.matchAll(/.+/g)]
    .filter(([text]) => text.trim())
    .map(({ 0: text, index }) => ({
      text,
      spans: spans
        .filter(({ start, end }) => start < index + text.length && end > index)
        .map(({ kind, start, end }) => ({
          kind,
          start: Math.max(0, start - index),
          end: Math.min(text.length, end - index),
        })),
    }));
}

function withName(name: string, { text, spans }: ReplyLine): ReplyLine {
  const shift = name.length;
  return {
    text: name + text,
    spans: spans.map(({ kind, start, end }) => ({ kind, start: start + shift, end: end + shift })),
  };
}

/** A review is often one JSON object, and is easier to read with each value on a line. Undefined for any other reply. */
function jsonLines(reply: string): ReplyLine[] | undefined {
  if (!reply.trimStart().startsWith('{')) return undefined;
  const lines: ReplyLine[] = [];
  try {
    JSON.parse(reply, function (this: unknown, key: string, value: unknown): unknown {
      if (typeof value === 'object' && value && Object.keys(value).length > 0) return value;
      const [first, ...rest] = proseLines(typeof value === 'string' && value.trim() ? value : JSON.stringify(value));
      const named = key === '' || Array.isArray(this) ? first! : withName(`${key}: `, first!);
      lines.push({ ...named, minor: !first!.text.includes(' ') }, ...rest);
      return value;
    });
  } catch {
    return undefined;
  }
  return lines;
}

/** The line under a Markdown table's heading. */
const TABLE_RULE = /^\| ?:?--[-:| ]*$/;

export const replyLines = (reply: string): ReplyLine[] =>
  jsonLines(reply) ?? proseLines(reply).filter(({ text }) => !TABLE_RULE.test(text));

/** About what fits on a card, in rows of about this many characters. */
const ROWS = 12;
const ROW_LENGTH = 72;

/** The lines to show when not all fit: every admission and claim, then the opening, the ending and what else has room. */
export function telling(lines: readonly ReplyLine[]): Set<ReplyLine> {
  const kept = new Set<ReplyLine>();
  let rows = 0;
  const keep = (line: ReplyLine | undefined, always: boolean): boolean => {
    if (!line || kept.has(line)) return true;
    const needed = Math.ceil(line.text.length / ROW_LENGTH);
    if (!always && rows + needed > ROWS) return false;
    rows += needed;
    return Boolean(kept.add(line));
  };
  for (const line of lines) if (line.spans.length > 0) keep(line, true);
  const prose = lines.filter(({ minor }) => !minor);
  keep(prose[0], kept.size === 0);
  keep(prose.at(-1), false);
  [...prose, ...lines].every((line) => keep(line, false));
  return kept;
}

/** Bold marks, code marks and link targets would only be clutter here; the words stay as they were written. */
export const tidy = (text: string): string => text.replace(/\[([^[\]]{1,200})\]\([^()]{1,400}\)|\*\*|`|^#+ /gm, '$1');
