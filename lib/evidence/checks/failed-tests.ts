// Which tests a failure leaves owing.

import { MOST_NAMED, type Check } from '../../model/check';
import { withoutParents } from '../../model/cite';
import { isTestFile } from '../../model/test-paths';
import { any } from '../../model/text';
import { blindSpot } from '../output/views';
import { visible } from '../tools/rules';
import type { FailedTest } from '../tools/tool';
import type { Said } from './said';

/** With no name, it is a home that would not load. */
export type Owed = FailedTest;

/** Stands for tests whose names were out of view. No run of a test by name can match it. */
const UNNAMED = '…';

/** The ledger and eval sets keep each as one text, with a line break after its home. */
const written = ({ test, home }: Owed): string => (home === undefined ? test : `${home}\n${test}`);

export function readOwed(text: string): Owed {
  const end = text.indexOf('\n');
  if (end >= 0) return { home: text.slice(0, end), test: text.slice(end + 1) };
  return { test: text, home: /^[^\s:]+\.\w+(?=::| > )/.exec(text)?.[0] };
}

/** For a reader: the test's name, or its home where it has none. */
export function nameOwed(text: string): string {
  const { test, home } = readOwed(text);
  return test === '' || test === UNNAMED ? (home ?? 'tests that were not named') : test;
}

/** Dart counts a file that would not load as one test. */
const DART_COUNT = /(?<= -)\d{1,6}(?=: Some tests failed)/;
const FAILED_COUNT = any(/(?<=^|[ =])\d{1,6}(?= fail)|(?<=\bFailed: {1,6})\d{1,6}/, DART_COUNT);
const FAILED_FILES = any(/(?<=^\s{0,9}Test (?:Suites:|Files) {1,9})\d{1,6}(?= failed)/, DART_COUNT);

const countIn = ({ lines }: Check, pattern: RegExp): number =>
  Math.max(0, ...lines.map((line) => Number(pattern.exec(line)?.[0] ?? 0)));

const ranGo = ({ tool = '' }: Check): boolean => /^go(?!ogletest)/.test(tool);

/** Go's homes are import paths, Cargo's are flags, and some tools' are modules. */
const namesFiles = (check: Check): boolean => !ranGo(check) && !/^(?:cargo|maven|gradle|dotnet)/.test(check.tool ?? '');

/** Each named test, once for each home that it failed in. A Go test that failed through a subtest runs with that. */
function namedTests(check: Check, { reading }: Said): Owed[] {
  const { failedTests = [] } = check;
  return (ranGo(check) ? withoutParents(failedTests) : failedTests).flatMap((test): Owed[] => {
    const homes = reading?.homes?.filter((placed) => placed.test === test) ?? [];
    return homes.length > 0 ? homes : [{ test }];
  });
}

const FAILED_PACKAGE = /^FAIL\s+(\S+)\s+(?:\d|(\[))/;

/** The packages that a Go run says have failed, and for each whether it was before any test could run. */
export function failedPackages(check: Check, said: Said | undefined): Map<string, boolean> {
  const { lines: [first = 0] = [], last = 0 } = said?.reading ?? {};
  const lines = ranGo(check) ? (said?.view.lines.slice(first, last + 1) ?? []) : [];
  const packages = new Map<string, boolean>();
  for (const line of [...check.lines, ...lines]) {
    const match = FAILED_PACKAGE.exec(visible(line));
    if (match && packages.size < MOST_NAMED) packages.set(match[1]!, Boolean(match[2]));
  }
  return packages;
}

/**
 * Undefined if the output does not tell what failed. `packages` is from `failedPackages`, and `locate` gives a file's
 * path in the project.
 */
export function testsOwed(
  check: Check,
  said: Said | undefined,
  packages: ReadonlyMap<string, boolean>,
  locate: (file: string) => string,
): string[] | undefined {
  if (!said) return undefined;
  const { failedTests, files = [] } = check;
  const owed = namedTests(check, said);
  const failed = namesFiles(check) ? files.filter(isTestFile) : [...packages.keys()];
  if (!failedTests) {
    // Where the summary counts the files that failed and all are named, no other has.
    if (failed.length === 0 || countIn(check, FAILED_FILES) !== failed.length) return undefined;
    owed.push(...failed.map((home) => ({ home, test: UNNAMED })));
  } else if (countIn(check, FAILED_COUNT) > Math.max(failedTests.length, owed.length) && blindSpot(said.view, {})) {
    const homes = new Set([...owed.flatMap(({ home }) => home ?? []), ...failed]);
    owed.push(...(homes.size > 0 ? [...homes] : [undefined]).map((home) => ({ home, test: UNNAMED })));
  } else if (owed.some(({ home }) => home)) {
    const others = failed.filter((file) => !owed.some(({ home }) => home === file));
    owed.push(...others.map((home) => ({ home, test: packages.get(home) === false ? UNNAMED : '' })));
  }
  return owed.map(({ test, home }) => written({ test, home: home && namesFiles(check) ? locate(home) : home }));
}
