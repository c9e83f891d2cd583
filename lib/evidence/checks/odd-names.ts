// Tools print paths without quotes, so their readers end a path at a space, and some at a bracket or a comma. A project may
// lie in "Dropbox (Work)" or hold a "User Guide" all the same. While a call is read, such marks in the names that are known
// are swapped for characters that no text holds.

const MARKS = " ()',@";
const STAND_INS = '\uFDD0\uFDD1\uFDD2\uFDD3\uFDD4\uFDD5';
const MARK = new RegExp(`[${MARKS}]`, 'g');
const STAND_IN = new RegExp(`[${STAND_INS}]`, 'g');

const MOST_NAMES = 24;
const LONGEST_NAME = 120;
const ENDING = /\S\.[a-zA-Z]\w{0,11}$/;

const namesIn = (path: string): string[] => path.split(/[/\\]/, 40).filter(({ length }) => length <= LONGEST_NAME);

/** The latest names of files and folders that have a space: those that were `known`, and then those in `paths`. */
export function withSpacedNames(known: readonly string[], paths: readonly string[]): readonly string[] {
  const names = paths.flatMap((path) => (path.includes(' ') ? namesIn(path).filter((name) => /\S \S/.test(name)) : []));
  return names.length === 0 ? known : [...new Set([...known, ...names].reverse())].slice(0, MOST_NAMES).reverse();
}

/** How those names and the project's own stand in a path. A bare name could be any words, unless it has an ending. */
export function spellingsOf(root: string = '', names: readonly string[]): string[] {
  const above = root.search(MARK) < 0 ? [] : namesIn(root).filter((name) => name.search(MARK) >= 0);
  const inside = names.flatMap((name) => (ENDING.test(name) ? name : [`${name}/`, `${name}\\`]));
  // One name can end in another.
  return [...above.flatMap((name) => [`/${name}`, `\\${name}`]), ...inside].sort((a, b) => b.length - a.length);
}

/** A copy with every string changed. What is shared stays shared, and an object with methods is kept as it is. */
function mapped<Value>(value: Value, change: (text: string) => string, copies: Map<unknown, unknown>): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value) as Value;
  const isList = Array.isArray(value);
  if (!isList && (value.constructor !== Object || Object.values(value).some((one) => typeof one === 'function')))
    return value;
  const copy = (isList ? [] : {}) as Value & object;
  copies.set(value, copy);
  for (const key of Object.keys(value) as (keyof typeof value)[]) copy[key] = mapped(value[key], change, copies);
  return copy;
}

export const unmasked = (text: string): string => text.replace(STAND_IN, (one) => MARKS[STAND_INS.indexOf(one)]!);

/** Has `read` work on a copy in which those names are masked. What it returns holds the given objects again. */
export function readMasked<Given, Read>(
  given: Given,
  spellings: readonly string[],
  read: (given: Given) => Read,
): Read {
  const masks = spellings.map((name) => [name, name.replace(MARK, (one) => STAND_INS[MARKS.indexOf(one)]!)] as const);
  const masked = (text: string): string => masks.reduce((so, [name, mask]) => so.replaceAll(name, () => mask), text);
  const copies = new Map<unknown, unknown>();
  const result = read(mapped(given, masked, copies));
  return mapped(result, unmasked, new Map([...copies].map(([original, copy]) => [copy, original])));
}
