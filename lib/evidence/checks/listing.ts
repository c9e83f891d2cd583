// What a passing run's output shows of the tests that it ran.

import { blindSpot } from '../output/views';
import { visible } from '../tools/rules';
import type { Said } from './said';

export interface Listing {
  /** The tests and the Go packages that it lists as passed. */
  passed: ReadonlySet<string>;
  /** What it gives a line to each of. Neither holds if a part of the output is out of view. */
  everyHome: boolean;
  everyTest: boolean;
  mentions(name: string): boolean;
}

/** A passed test's line from Bun, GoogleTest, a spec reporter or TAP, with the time that may follow, or a Go package's. */
const PASSED =
  /^(?:(?:\(pass\)|[✓✔]|ok \d+(?: -)?|\[ +OK \]) (.+)|ok\s+(\S+)\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run))/;
const TIME = / [[(][\d.]+ ?m?s[\])]$/;
/** Jest's or Vitest's line for a file, pytest's, or Go's for a package. */
const HOME_LINE = /^(?:PASS +\S|✓ .{0,300}\.\w+ \(\d+ tests?\b|\S+\.py [.sx]+ +\[|ok\s+\S+\s+(?:[\d.]+s|\(cached\)))/;
const FILES_PASSED = /^Test (?:Suites:|Files) .{0,40}?(?<!\d)(\d{1,6}) passed/;
const TEST_LINE = /^(?:test \S+ \.\.\. ok$|--- PASS: )/;

/** Whether nothing that a run printed is out of view. */
export const isWhole = (said: Said | undefined): boolean =>
  said !== undefined && said.view.filters.every(({ is }) => is !== 'grep') && !blindSpot(said.view, {});

/** A reporter or a harness may shorten the list without a word, but the summary still counts every file. */
function listsEveryHome(lines: readonly string[]): boolean {
  const counted = lines.reduce((sum, line) => sum + Number(FILES_PASSED.exec(line)?.[1] ?? 0), 0);
  return lines.filter((line) => HOME_LINE.test(line)).length >= Math.max(counted, 1);
}

export function listingOf(said: Said | undefined): Listing {
  // Go marks a package that has no tests with a question mark.
  const lines = said?.view.lines.map(visible).filter((line) => !line.startsWith('?')) ?? [];
  const passed = new Set<string>();
  for (const line of lines) {
    const match = PASSED.exec(line);
    if (match) passed.add(match[2] ?? match[1]!.replace(TIME, ''));
  }
  const whole = isWhole(said);
  let text: string | undefined;
  return {
    passed,
    everyHome: whole && listsEveryHome(lines),
    everyTest: whole && lines.some((line) => TEST_LINE.test(line)),
    mentions: (name) => (text ??= lines.join('\n')).includes(name),
  };
}
