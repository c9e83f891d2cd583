/** A pair that is part of a name: `app/[id]/page.tsx`, `test_total[0-5]`. It closes nothing around it, and is no link. */
const IN_A_NAME = /(?<=[\w/])(?:\[[\w .,=+-]{1,60}\]|\[\[[\w.-]{1,60}\]\])(?!\()/.source;
const BRACKETS = new RegExp(`${IN_A_NAME}|[<>[\\]{}\`]`, 'g');
/** Words in square brackets, such as `[error]` or `[/INST]`. After a quotation mark or a `&` they are a type. */
const LABEL = /(?<![&'"‘`])\[[ /]*[A-Za-z][A-Za-z_ ]{0,60}(?::[^[\]]{0,200})?\]/.source;
/** The innermost list or object, unless it is one of those two. */
const VALUES = new RegExp(`${IN_A_NAME}|${LABEL}|\\[([^[\\]{}]{0,200})\\]|\\{([^{}]{0,200})\\}`, 'g');
/** It could pass for the mark of another speaker. */
const MARKER = /^\[+(?:[A-Z_ ]+| *(?:[Ss]ystem|[Aa]ssistant|[Dd]eveloper) *)\]+$/;
/** The innermost arguments of a type, as in `Map<string, number>`. */
const TYPE_ARGUMENTS = /(?<=\w)<([^<>/]{1,80})>/g;

/** A comparison, an arrow or a `>` between a suite and its test. Without its bracket, `3 >= 5` would read as `3 = 5`. */
const SIGNS = /(?<= )(?:[<>]=?|[-=]>|<-)(?= )/g;
const DRAWN: Record<string, string> = { '<': '‹', '>': '›', '<=': '≤', '>=': '≥', '->': '→', '<-': '←', '=>': '⇒' };

function drawnValue(found: string, list: string | undefined, object: string | undefined): string {
  return list !== undefined ? `⟦${list}⟧` : object !== undefined ? `⦃${object}⦄` : found;
}

/** Without any mark, `Set<string>` would read as `Setstring`, and `string[]` as `string`. */
function withPairsDrawn(text: string): string {
  const marked = text.replace(TYPE_ARGUMENTS, '‹$1›').replace(VALUES, drawnValue);
  return marked === text ? text : withPairsDrawn(marked);
}

/**
 * Makes a check's name or output safe to put in a message: one short line, without control characters and without
 * the brackets and backticks that could close a tag or a quotation around it.
 */
export function quotable(text: string, limit: number): string {
  const line = withPairsDrawn(text.slice(0, limit * 8).replace(/\x1b\[[0-9;]{0,20}[a-zA-Z]/g, ''))
    .replace(SIGNS, (sign) => DRAWN[sign]!)
    .replace(BRACKETS, (found) => (found.length > 1 && !MARKER.test(found) ? found : found.replace(/[^\w ]/g, '')))
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim();
  return (line.length > limit ? `${line.slice(0, limit - 1)}…` : line).toWellFormed();
}

/** Up to three of the items, and how many more there are. */
export function few(items: readonly string[], separator: string = ', '): string {
  const more = items.length - 3;
  return items.slice(0, 3).join(separator) + (more > 0 ? `${separator}and ${more} more` : '');
}
