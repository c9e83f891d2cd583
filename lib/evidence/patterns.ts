// A transcript's commands hold regular expressions, and running one as it stands can take any length of time.

import { keep } from './state';

export const LONGEST_PATTERN = 600;

/** A pattern from a transcript, if it is plain enough that matching one short text cannot take long. */
export function tame(source: string, flags: string = ''): RegExp | undefined {
  if (source.length > LONGEST_PATTERN || /\)[*+{]|\\\d/.test(source)) return undefined;
  const count = (text: string, marks: RegExp): number => text.match(marks)?.length ?? 0;
  // Each repeat multiplies the work by the text's length, unless nothing follows it.
  const isWild = (part: string): boolean => count(part, /[*+?{]/g) > 3 || count(part, /[*+{](?!$)/g) > 2;
  const groups = count(source, /\(/g);
  if (groups > 4 || (groups > 0 ? [source] : source.split('|')).some(isWild)) return undefined;
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

const REPEATED = /(?:\\.|\[[^\]]{1,40}\]|[^\\])(?:[*+]|\{[\d,]{1,9}\})\??/;

const recent = new Map<string, (RegExp | undefined)[]>();

function piecesOf(pattern: string, flags: string): (RegExp | undefined)[] {
  const id = `${flags}/${pattern}`;
  if (!recent.has(id)) {
    const plain = (piece: string): RegExp | undefined =>
      /[*+{]/.test(piece.replace(/\\./g, '')) ? undefined : tame(piece, flags);
    keep(recent, id, pattern.split(REPEATED).map(plain), 500);
  }
  return recent.get(id)!;
}

/**
 * Whether a pattern with no alternatives is found in a text, in linear time: whatever it repeats may match anything.
 * It is for names and paths, where one pattern meets many.
 */
export function isFoundIn(text: string, pattern: string, flags: string = ''): boolean {
  if (text.includes(pattern)) return true;
  let rest = text;
  for (const piece of piecesOf(pattern, flags)) {
    const match = piece?.exec(rest);
    if (!match) return false;
    rest = rest.slice(match.index + match[0].length);
  }
  return true;
}
