// rtk prints a digest in place of a tool's output. Its hook rewrites commands unseen, so a transcript need not name it.

import type { CheckKind } from '../../model/words';
import { byErrors } from './counts';
import { frameBelow, homeAbove } from './homes';
import { also, outputReader, visible, type Decide, type Output, type Rule } from './rules';
import type { FailedTest, Reading } from './tool';

export interface Digest {
  /** The readers of the tools that it stands in for. Behind a task it is taken for the first. */
  tools: string[];
  kind: CheckKind;
  read(lines: readonly string[]): Reading | undefined;
}

const digest = (tools: string[], kind: CheckKind, rules: Rule[], more?: Partial<Output>): Digest => ({
  tools,
  kind,
  read: outputReader({ rules, summarySpan: Infinity, ...more }),
});

/** A test's own message is indented, and may hold a numbered list too. */
const atMargin: Decide = (_match, { lines, at }) => (/^\d/.test(lines[at]!) ? 'finding' : undefined);

/** A failure is headed by the test's bare name, and its file opens the line below. */
function pytestIds(lines: readonly string[]): { tests: FailedTest[] } {
  const tests = lines.flatMap((line, at) => {
    const name = /^\d+\. (?:\[FAIL\]|❌) ([^:]+)$/.exec(visible(line))?.[1];
    const home = name && /^([^\s:]+\.py):\d+: in /.exec(visible(lines[at + 1] ?? ''))?.[1];
    return home ? { test: `${home}::${name.replace(/^(\w+)\./, '$1::')}`, home } : [];
  });
  return { tests };
}

const BY_FILE = [also('detail', /^(?<file>\S+\.\w+) \(\d+ (?:errors|issues)\)$/), also('finding', /^L\d+: /)];
const GO_FINDING = also('finding', /^(?:\d+\. )?(?:vet: )?(?<file>[^\s:]+\.go):\d+:\d+: /);
const RUST_FINDING = also('finding', /^error(?:\[E\d+\])?: /);

/**
 * rtk words an all-clear whenever it finds no failure of a shape that it knows. So an all-clear is a rule only if no
 * failed run is known to print it without `KEPT_LOG`. The versions that begin a pass with a tick keep no log, and
 * print one for Go's and Cargo's tests after a crash.
 */
export const DIGESTS: readonly Digest[] = [
  digest(
    ['go-test'],
    'test',
    [
      also('failed', /^Go test: \d+ passed, [1-9]\d* failed/),
      also('passed', /^Go test: [1-9]\d* passed in /),
      also('finding', /^(?:\[FAIL\]|❌) (?<test>(?:Test|Example|Fuzz)\S*)$/),
      GO_FINDING,
    ],
    { homeOf: homeAbove(/^(?:📦 )?(?<home>\S+) \(\d+ passed, \d+ failed\)$/) },
  ),
  digest(['go-build'], 'build', [also('failed', /^Go build: [1-9]\d* errors$/), GO_FINDING]),
  digest(['go-vet'], 'lint', [also('failed', /^Go vet: [1-9]\d* issues$/), GO_FINDING]),
  // Its list of files leaves out their folders, which are what a later run would name.
  digest(['golangci-lint'], 'lint', [
    also('failed', /^golangci-lint: [1-9]\d* issues in /),
    also('passed', /^(?:✓ )?golangci-lint: No issues found$/),
  ]),
  digest(['cargo-test'], 'test', [
    also('failed', /^cargo test: [1-9]\d* errors, /),
    also('passed', /^cargo test: [1-9]\d* passed/),
    also('empty', /^(?:✓ )?cargo test: 0 passed/),
  ]),
  digest(['cargo-build', 'cargo-check'], 'build', [
    also(byErrors, /^cargo build: (?<count>\d+) errors, /),
    also('passed', /^(?:✓ )?cargo build \(\d+ crates compiled\)$/),
  ]),
  digest(['cargo-clippy'], 'lint', [
    also(byErrors, /^cargo clippy: (?<count>\d+) errors, /),
    also('passed', /^(?:✓ )?cargo clippy: No issues found$/),
    RUST_FINDING,
  ]),
  digest(['pytest'], 'test', [also('failed', /^Pytest: \d+ passed, [1-9]\d* failed/)], { nameFailures: pytestIds }),
  digest(['ruff-check'], 'lint', [
    also('failed', /^Ruff: [1-9]\d* issues in /),
    also('passed', /^(?:✓ )?Ruff: No issues found$/),
    ...BY_FILE,
  ]),
  digest(['mypy'], 'typecheck', [
    also('failed', /^[Mm]ypy: [1-9]\d* (?:errors|issues) in /),
    also('passed', /^(?:✓ )?[Mm]ypy: No issues found$/),
    ...BY_FILE,
  ]),
  digest(['tsc'], 'typecheck', [also('failed', /^TypeScript: [1-9]\d* errors in /), ...BY_FILE]),
  digest(['eslint'], 'lint', [
    also(byErrors, /^ESLint: (?<count>\d+) errors, \d+ warnings in /),
    also('passed', /^(?:✓ )?ESLint: No issues found$/),
    ...BY_FILE,
  ]),
  digest(
    ['vitest', 'jest', 'playwright'],
    'test',
    [also('failed', /^PASS \(\d+\) FAIL \([1-9]\d*\)/), also(atMargin, /^\d+\. (?<test>.+)/)],
    { homeOf: frameBelow(/^\d+\. /) },
  ),
];

/** rtk keeps the log of a run that failed, unless it is short. It can be set to keep every log. */
export const KEPT_LOG = /^\[full output: .{0,200}\brtk\b/;

const HEADING =
  /^(?:✓ )?(?:(?:Go (?:test|build|vet)|golangci-lint|cargo (?:test|build|clippy)|Pytest|Ruff|[Mm]ypy|TypeScript|ESLint|Prettier|Lint): (?:\d+ (?:passed|errors|issues|files)\b|No (?:tests|issues|errors) (?:found|collected)$|Success$|All files formatted correctly$)|cargo build \(\d|TypeScript compilation completed$|PASS \(\d+\) FAIL \(\d|\S+ (?:output )?\(JSON parse failed: )/;

export const isFromRtk = (line: string): boolean => HEADING.test(line) || KEPT_LOG.test(line);
