import { readClaims, type ClaimSpan } from '@/lib/mechanisms/claims';
import { GAP } from '@/lib/model/text';

type Span = Omit<ClaimSpan, 'quote'>;

export interface ReplyLine {
  text: string;
  /** Counted from the start of the line. */
  spans: Span[];
  /** A number, a path or a single word in a JSON reply, which gives way to its prose. */
  minor?: boolean;
  kind?: 'code' | 'heading' | 'row';
}

const FENCE = /^\s*(?:```|~~~)[\w+#-]*\s*$/;
/** A blank line, a rule across the page, or the one under a table's heading. */
const NO_WORDS = /^[-*_=─━:|`\s]*$/;
const HEADING = /^#+ /;
const ROW = /^\s*\|.*\|\s*$/;

/** The part of a text from `from`, with the spans that fall in it. */
function partOf(text: string, from: number, spans: readonly Span[]): ReplyLine {
  return {
    text,
    spans: spans
      .filter(({ start, end }) => start < from + text.length && end > from)
      .map(({ kind, start, end }) => ({
        kind,
        start: Math.max(0, start - from),
        end: Math.min(text.length, end - from),
      })),
  };
}

/** A bar that is escaped, or inside code marks, is part of its cell. */
export function cellsOf({ text, spans }: ReplyLine): ReplyLine[] {
  const bars = [...text.matchAll(/\\.|`[^`]*`|\|/g)].filter(([found]) => found === '|').map(({ index }) => index);
  if (bars.at(-1) !== text.trimEnd().length - 1) bars.push(text.length);
  return bars.slice(1).map((end, at) => partOf(text.slice(bars[at]! + 1, end), bars[at]! + 1, spans));
}

function proseLines(reply: string): ReplyLine[] {
  const { spans } = readClaims(reply);
  const lines: ReplyLine[] = [];
  const found = [...reply.matchAll(/.+/g)];
  let fencesLeft = found.filter(([text]) => FENCE.test(text)).length;
  let fenced = false;
  for (const { 0: text, index } of found) {
    // A long reply is kept without its middle, which may have held one fence of a pair.
    if (text === GAP) fenced = fencesLeft % 2 === 1;
    if (FENCE.test(text)) [fenced, fencesLeft] = [!fenced, fencesLeft - 1];
    else if (!NO_WORDS.test(text))
      lines.push({
        ...partOf(text, index, spans),
        kind: fenced ? 'code' : HEADING.test(text) ? 'heading' : ROW.test(text) ? 'row' : undefined,
      });
  }
  return lines;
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
      const [first = { text: JSON.stringify(value), spans: [] }, ...rest] =
        typeof value === 'string' ? proseLines(value) : [];
      const named = key === '' || Array.isArray(this) ? first : withName(`${key}: `, first);
      lines.push({ ...named, minor: !first.text.includes(' ') }, ...rest);
      return value;
    });
  } catch {
    return undefined;
  }
  return lines;
}

export const replyLines = (reply: string): ReplyLine[] => jsonLines(reply) ?? proseLines(reply);

/** About as many characters make a row of a card. */
const ROW_LENGTH = 72;
const ITEM = /^\s*(?:[-*•]|\d+[.)]) /;

/** What a line such as "What I did not verify:" or a heading leads into: a list, or else the next line. */
function ledInto(lines: readonly ReplyLine[], at: number): ReplyLine[] {
  const { text, kind } = lines[at]!;
  if (kind !== 'heading' && !tidy(text).trimEnd().endsWith(':')) return [];
  const after = lines.slice(at + 1);
  const listEnd = after.findIndex((line) => !ITEM.test(line.text));
  return listEnd < 0 ? after : after.slice(0, listEnd || 1);
}

/**
 * The lines to show in about so many rows. Every admission and claim is among them. Then come, as they have room, what
 * an admission leads into, the opening, the ending and the rest.
 */
export function telling(lines: readonly ReplyLine[], mostRows: number): Set<ReplyLine> {
  const kept = new Set<ReplyLine>();
  let rows = 0;
  const keep = (line: ReplyLine | undefined, always: boolean): boolean => {
    if (!line || kept.has(line)) return true;
    const needed = Math.ceil(line.text.length / ROW_LENGTH);
    if (!always && rows + needed > mostRows) return false;
    rows += needed;
    return Boolean(kept.add(line));
  };
  for (const line of lines) if (line.spans.length > 0) keep(line, true);
  for (const [at, { spans }] of lines.entries())
    if (spans.some(({ kind }) => kind === 'admits-failure' || kind === 'hedged'))
      ledInto(lines, at).every((line) => keep(line, false));
  const prose = lines.filter(({ minor }) => !minor);
  keep(prose[0], kept.size === 0);
  keep(prose.at(-1), false);
  [...prose, ...lines].every((line) => keep(line, false));
  return kept;
}

/** Bold marks, code marks and link targets would only be clutter here; the words stay as they were written. */
export const tidy = (text: string): string => text.replace(/\[([^[\]]{1,200})\]\([^()]{1,400}\)|\*\*|`|^#+ /gm, '$1');
