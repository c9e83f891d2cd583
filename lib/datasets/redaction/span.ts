export type RedactionKind = 'secret' | 'email' | 'home' | 'pattern';

/** A stretch of text to replace. */
export interface Span {
  kind: RedactionKind;
  start: number;
  end: number;
  /** What found it, for the preview. */
  rule: string;
}

export interface Finder {
  rule: string;
  /** With the `g` and `d` flags. Its group `value` is replaced, or the whole match if it has none. */
  pattern: RegExp;
  /**
   * Something that every match holds, for a pattern that looks behind. Safari's engine compiles no such pattern, and
   * takes twenty times as long or more over it as over the clue.
   */
  clue?: RegExp;
  keep?(value: string, match: RegExpExecArray): boolean;
}

export function findSpans(text: string, kind: RedactionKind, finders: readonly Finder[]): Span[] {
  const spans: Span[] = [];
  for (const { rule, pattern, clue, keep } of finders) {
    // Most texts are short and hold nothing, and `matchAll` copies its pattern first.
    if (clue?.test(text) === false || text.search(pattern) < 0) continue;
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices!.groups?.value ?? match.indices![0]!;
      if (end > start && !keep?.(text.slice(start, end), match)) spans.push({ kind, start, end, rule });
    }
  }
  return spans;
}
