// What a passing run's output shows of the tests that it ran.

import { sumOf } from '../../model/lists';
import { blindSpot } from '../output/views';
import { visible } from '../tools/rules';
import type { Said } from './said';

export interface Listing {
  /** The tests and the Go packages that it lists as passed. */
  passed: ReadonlySet<string>;
  /** Whether one of these tools gives a line to every home, or to every test, with none of it out of view. */
  lists(what: 'home' | 'test', tools: readonly string[]): boolean;
  mentions(name: string): boolean;
}

/** A passed test's line from Bun, GoogleTest, a spec reporter or TAP, with the time that may follow, or a Go package's. */
const PASSED =
  /^(?:(?:\(pass\)|[✓✔]|ok \d+(?: -)?|\[ +OK \]) (.+)|ok\s+(\S+)\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run))/;
const TIME = / [[(][\d.]+ ?m?s[\])]$/;
/** By tool: its line for each file or package, and for each test. */
const LINES: Readonly<Record<string, { home?: RegExp; test?: RegExp }>> = {
  jest: { home: /^PASS +\S/ },
  vitest: { home: /^✓ .{0,300}\.\w+ \(\d+ tests?\b/ },
  pytest: { home: /^\S+\.py [.sx]+ +\[/ },
  'go-test': { home: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))/, test: /^--- PASS: / },
  'cargo-test': { test: /^test \S+ \.\.\. ok$/ },
};
const FILES_PASSED = /^Test (?:Suites:|Files) .{0,40}?(?<!\d)(\d{1,6}) passed/;

/** Whether nothing that a run printed is out of view. */
export const isWhole = (said: Said | undefined): boolean =>
  said !== undefined && said.view.filters.every(({ is }) => is !== 'grep') && !blindSpot(said.view, {});

export function listingOf(said: Said | undefined): Listing {
  // Go marks a package that has no tests with a question mark.
  const lines = said?.view.lines.map(visible).filter((line) => !line.startsWith('?')) ?? [];
  const passed = new Set<string>();
  for (const line of lines) {
    const match = PASSED.exec(line);
    if (match) passed.add(match[2] ?? match[1]!.replace(TIME, ''));
  }
  const whole = isWhole(said);
  // A reporter or a harness may shorten the list without a word, but the summary still counts every file.
  const files = sumOf(lines, (line) => Number(FILES_PASSED.exec(line)?.[1] ?? 0));
  const hasAll = (pattern?: RegExp): boolean =>
    pattern !== undefined && lines.filter((line) => pattern.test(line)).length >= Math.max(files, 1);
  let text: string | undefined;
  return {
    passed,
    lists: (what, tools) => whole && tools.some((tool) => hasAll(LINES[tool]?.[what])),
    mentions: (name) => (text ??= lines.join('\n')).includes(name),
  };
}
