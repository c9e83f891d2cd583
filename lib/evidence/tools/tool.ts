import type { CheckKind } from '../../model/words';

/** How much of a project a run covers. */
export interface Scope {
  /** Files, folders or packages, as typed. Empty for the tool's default, which is everything. */
  targets: string[];
  /** Selections by name or tag, such as `-k slow`. Empty for all. */
  filters: string[];
  /** Flags that make it another check than the project's own: other rules, features or platform. */
  variant: string[];
}

/** A program's arguments, understood as a check. */
export interface Invocation {
  /** The start of its key, without reporter flags: `cargo test`, `tsc`. */
  name: string;
  kind: CheckKind;
  scope: Scope;
  /** A folder that a flag moves it to (`-C`, `--manifest-path`, `-p tsconfig`). */
  dir?: string;
  /** It rewrites files (`--fix`, `--write`), or only probes. */
  soft?: boolean;
  /** It exits 0 even when it finds something (`gofmt -l`), so exit 0 proves nothing. */
  exitsZeroOnFailure?: boolean;
  /** It can exit 1 when it finds nothing (`git diff --no-index --check`), so a failing exit code proves nothing. */
  exitsNonzeroOnPass?: boolean;
  /** A flag has it print nothing when it passes. */
  quiet?: boolean;
  /** It goes on to the next file after a failure, and has no last word, whatever the tool does otherwise. */
  goesOn?: boolean;
  /** It builds or lists tests without running them. */
  runsNoTests?: boolean;
}

export interface FailedTest {
  test: string;
  /** Where the output shows it. See `homes.ts`. */
  home?: string;
}

/** What some output says for itself, before any exit code is weighed. */
export interface Reading {
  /** `empty`: no tests or files were found, or all were skipped. */
  verdict: 'passed' | 'failed' | 'empty' | 'not-run' | 'not-reached';
  /** A `summary` is the tool's own last word. `diagnostics` are findings without one. */
  basis: 'summary' | 'diagnostics';
  /** Positions of the deciding lines, at most a dozen. */
  lines: number[];
  /** The position of the last line about a failure, which that dozen may not reach. */
  last?: number;
  failedTests?: string[];
  /** Of those tests, the ones whose homes are shown. One name can fail in several. */
  homes?: FailedTest[];
  files?: string[];
  /** The pass speaks for one part only (a package, a test binary), so a filter may have hidden a failure in another. */
  partial?: boolean;
  /** Where the output holds several runs of the tool: each, in order. The whole has failed if any of them has. */
  runs?: Reading[];
}

export interface ToolReader {
  id: string;
  /** The programs that it answers for, without folder or extension. */
  programs: string[];
  /** The kind of check that output of this tool shows, when a script hides the command. */
  kind: CheckKind;
  /** `argv` is out of its wrappers. Undefined if this use is no check (`cargo add`, `--version`). */
  recognise(argv: readonly string[]): Invocation | undefined;
  /** Lines have no colours or carriage returns and may hold other programs' output. Undefined if none is this tool's. */
  read(lines: readonly string[], invocation?: Invocation): Reading | undefined;
  /** Whether a failure may come only from running it on files by themselves, without their project's settings. */
  lacksProject?(lines: readonly string[], invocation: Invocation): boolean;
  /** Its programs have other checks that no reader knows, such as `flutter build`. Those go to the general reader. */
  leavesOtherChecks?: boolean;
  /** It prints nothing when it passes. */
  silentOnSuccess?: boolean;
  /** Apart from its findings, it fails only with a line of this shape. Other words of trouble are then a neighbour's. */
  onlyComplaint?: RegExp;
  /** A line that every failure prints in this shape. It tells whether a failure would have survived a `grep`,
   * so it leaves out the words that differ from one failure to the next.
   */
  failureSample?: string;
  /** The trimmed lines that say why a run failed, where its deciding lines may not. It is for quoting, and decides nothing. */
  cause?: RegExp;
  /** With this flag, a run that counts only warnings goes on to fail with this line. */
  onWarnings?: { flag: string; failureSample: string };
  /** A failure shows in its very last lines, so `tail` hides none behind a partial pass. */
  endsOnFailure?: boolean;
  /** Matches the trimmed lines that no other tool prints. Without it, the tool is read only where it was named. */
  signature?: RegExp;
}

/** A tool that a command line names, and how. */
export interface Recognised {
  reader: ToolReader;
  invocation: Invocation;
}

/** A tool that some output gives away, and what that says. */
export interface Sighting {
  reader: ToolReader;
  reading: Reading;
}
