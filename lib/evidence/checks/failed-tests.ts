// Which tests a failure leaves owing, and which of them a later run shows to have passed.

import type { Check } from '../../model/check';
import { blindSpot } from '../output/views';
import { visible } from '../tools/rules';
import type { Said } from './said';

const FAILED_COUNT = /(?<=^|[ =])\d{1,6}(?= fail)|(?<=\bFailed: {1,6})\d{1,6}/;

/** Stands for tests whose names were out of view. No run of a test by name can match it. */
const UNNAMED = '…';

/** The tests that failed. Where a `tail` left only some of their names, the rest of their files are owed too. */
export function testsOwed({ failedTests, lines, files }: Check, said: Said | undefined): string[] | undefined {
  const counted = Math.max(...lines.map((line) => Number(FAILED_COUNT.exec(line)?.[0] ?? 0)));
  if (!failedTests || counted <= failedTests.length || !said || !blindSpot(said.view, {})) return failedTests;
  return [...failedTests, ...(files?.map((file) => `${file}::${UNNAMED}`) ?? [UNNAMED])];
}

/** A passed test's line from Bun, from a spec reporter or in TAP, and the time that may follow its name. */
const PASSED_TEST = /^(?:\(pass\)|[✓✔]|ok \d+(?: -)?) (.+)/;
const TIME = / [[(][\d.]+ ?m?s[\])]$/;

/** Those of these tests that a run's output does not list as passed. */
export function notSeenPassing(tests: readonly string[], { view }: Said): string[] {
  const left = new Set(tests);
  for (const line of view.lines) left.delete(PASSED_TEST.exec(visible(line))?.[1]?.replace(TIME, '') ?? '');
  return [...left];
}
