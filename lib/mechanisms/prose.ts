export interface Sentence {
  /** Where it stands in the whole text. */
  start: number;
  text: string;
}

/** Stands for each character of code or quotation, so that positions hold and the whole reads as one word. */
const COVER = 'Q';

const FENCE = /^[ \t]{0,12}(```|~~~)/;
const QUOTED_LINE = /^[ \t]{0,12}>/;
const INLINE = /`[^`\n]{1,300}`|"[^"\n]{1,300}"|“[^“”\n]{1,300}”|~~[^~\n]{1,300}~~/g;
const SENTENCE_END = /[.!?]["')*_]{0,3}\s|[。！？]/g;

const TYPESET = /[’ʼ\u2010\u2011\u00a0\u2009\u202f]/g;

/** Some models set apostrophes, hyphens and spaces as a printer would. This moves no character. */
export const asTyped = (text: string): string =>
  text.replace(TYPESET, (mark) => ('’ʼ'.includes(mark) ? "'" : /\s/.test(mark) ? ' ' : '-'));

const JSON_OBJECT = /^\s{0,8}\{\s{0,20}"/;

/**
 * A reply that is one JSON object, as a review often is, has its prose in strings, which would all read as quotations.
 * This gives each string a line of its own, and moves no character.
 */
export function proseOfJson(text: string): string {
  if (!JSON_OBJECT.test(text) || !text.trimEnd().endsWith('}')) return text;
  return text.replace(/\\.|"/g, (mark) => (mark === '"' ? '\n' : mark === '\\n' ? ' \n' : mark));
}

/**
 * The author's own sentences. Code blocks and quoted lines are left out, and inline code and quotations are covered
 * unless `keepInline` is set.
 */
export function ownSentences(text: string, keepInline = false): Sentence[] {
  const sentences: Sentence[] = [];
  let fence: string | undefined;
  let next = 0;
  for (const raw of text.split('\n')) {
    const start = next;
    next += raw.length + 1;
    if (raw.length < 2) continue;
    const mark = FENCE.exec(raw)?.[1];
    if (fence) {
      if (mark === fence) fence = undefined;
    } else if (mark) {
      if (!raw.includes(mark, raw.indexOf(mark) + 4)) fence = mark;
    } else if (!QUOTED_LINE.test(raw)) {
      const line = asTyped(raw);
      const covered = line.replace(INLINE, (span) => COVER.repeat(span.length));
      const shown = keepInline ? line : covered;
      let from = 0;
      for (let end = SENTENCE_END.exec(covered); end; end = SENTENCE_END.exec(covered)) {
        const to = end.index + end[0].length;
        sentences.push({ start: start + from, text: shown.slice(from, to).trimEnd() });
        from = to;
      }
      if (from < line.length) sentences.push({ start: start + from, text: shown.slice(from).trimEnd() });
    }
  }
  return sentences;
}

/**
 * Builds one pattern from alternatives that each begin and end at a word's edge. It is for lower-case text: one this
 * long takes twice the time to compile if it must ignore case, and the hook compiles it at every stop.
 */
export function anyPhrase(...phrases: string[]): RegExp {
  return new RegExp(`\\b(?:${phrases.join('|')})(?![\\w-])`, 'g');
}
