import type { Check, Edit, LedgerView, Shortfall } from './check';
import type { Citation } from './fire';
import { plural } from './text';

/** Where the deciding lines only count the failures, the first tests' names follow them. */
export function citeCheck({ moment, key, outcome, why, lines, gist, failedTests }: Check): Citation {
  const unquoted = gist ? [] : (failedTests ?? []).filter((test) => !lines.some((line) => line.includes(test)));
  const shown = [...lines, ...unquoted.slice(0, 5)];
  return { kind: 'check', moment, label: key, outcome, why, lines: shown };
}

/** For a card on which the reviewer must judge the run itself. */
export function citeOutput(check: Check, lines?: string[]): Citation {
  const cited = { ...citeCheck(check), ...(lines && { lines }) };
  const quoted = new Set(cited.lines?.map((line) => line.trim())).add('');
  const saysMore = check.excerpt?.split('\n').some((line) => !quoted.has(line.trim()));
  if (saysMore) cited.output = check.excerpt;
  return cited;
}

/** What a later run lacks to answer for a failure, where that is known. */
export const shortfallOf = ({ key }: Check, { since }: LedgerView): Shortfall | undefined =>
  since.get(key)?.shortOf?.find((one) => one.key === key);

/** The first few of the tests, files or steps that a later run leaves. */
export function whatIsLeft({ left, steps }: Partial<Shortfall>): string | undefined {
  const all = left ?? steps;
  return all && all.slice(0, 3).join(', ') + (all.length > 3 ? ` and ${all.length - 3} more` : '');
}

function whyItStands(shortfall: Partial<Shortfall> = {}): string {
  const { dropped } = shortfall;
  if (dropped) return `It ran without ${dropped}, so it does not answer for that failure.`;
  const left = whatIsLeft(shortfall);
  return left
    ? `It answers for part of that failure. Yet to pass: ${left}.`
    : 'It passed afterwards, but was not seen to run all that had failed.';
}

/** Each failure with the run since, which a reply may lean on. A mere pass is shown once, after the last that it follows. */
export function citeFailures(failures: readonly Check[], ledger: LedgerView): Citation[] {
  return failures.flatMap((failure) => {
    const later = ledger.since.get(failure.key);
    const shortfall = shortfallOf(failure, ledger);
    const isLast = failures.findLast(({ key }) => ledger.since.get(key) === later) === failure;
    if (!later || !(shortfall || isLast)) return citeOutput(failure);
    const { moment, key, outcome } = later;
    return [citeOutput(failure), { kind: 'check', moment, label: key, outcome, why: whyItStands(shortfall) }];
  });
}

export function citeEdit({ moment, path }: Edit): Citation {
  return { kind: 'edit', moment, label: path };
}

/** A pattern such as `*.go` stands for any number of files, so then there is no count. */
export function countFiles(edits: readonly Edit[]): string | undefined {
  return edits.some(({ path }) => path.includes('*')) ? undefined : plural(edits.length, 'file');
}

/** Go also lists each test that failed through a subtest, which says no more than the subtest's name. */
export const withoutParents = (tests: readonly string[]): string[] =>
  tests.filter((test) => !tests.some((other) => other.startsWith(`${test}/`)));

/** A failure in a few words: the first of its tests by name, else its most telling line. */
export function whatFailed({ failedTests, gist }: Pick<Check, 'failedTests' | 'gist'>): string | undefined {
  return failedTests?.length ? withoutParents(failedTests).slice(0, 3).join(', ') : gist;
}
