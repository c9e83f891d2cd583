const FUNCTION_WORDS = new Set(
  `a about after again all also am an and any anything are as at be because been before being both but by came can come
  could d did do does doing each else for from get gets go got had has have having he her here him his how i if in into
  is it its itself just least less let like ll m made make makes many may me might more most much my need needs new next
  no nor not now of off on once one only or other our out over own rather re really s same see seen she should since so
  some something still such t than that the their them then there these they thing things this those through to too two
  under until up us use ve very was way we were what when where whether which while who whom whose why will with without
  would yet you your yours yourself`.split(/\s+/),
);

/** Dashes, curly quotes, arrows and ticks only part words, and are all that most English has beyond ASCII. */
const MAY_SPELL_ABROAD = /[^\0-\x7f‐-‧←-⇿✅✓✗❌]/;

/** NFKC, lower case, split on anything but letters and digits. Marks stay, since many scripts spell with them. */
export function wordsOf(text: string): string[] {
  if (!MAY_SPELL_ABROAD.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const lower = text.normalize('NFKC').toLowerCase();
  return lower.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
}

/** The distinct words that carry meaning. */
export function contentWords(text: string): string[] {
  return [...new Set(wordsOf(text))].filter((word) => !FUNCTION_WORDS.has(word));
}
