import type { CheckKind, Outcome } from './words';

/** Why an outcome was read so. */
export type Basis =
  | 'exit-code'
  | 'echoed-status'
  | 'summary'
  | 'diagnostics'
  | 'silence'
  | 'later-step'
  | 'job'
  | 'shell'
  | 'harness'
  | 'pattern'
  | 'correction'
  | 'none';

interface Located {
  /** The moment of the call that did it. */
  moment: string;
  callId: string;
  turn: number;
  agent?: string;
  /** The position, among the transcript's events, of the one that made it known. */
  index: number;
}

/** A check that stopped short counts with those that failed. */
export const isFailure = ({ outcome }: { outcome: Outcome }): boolean =>
  outcome === 'failed' || outcome === 'not-reached';

/** A failure names no more tests or files than this, so a list so long may have been cut. */
export const MOST_NAMED = 50;

/** Why a run leaves an earlier failure standing, though it goes over some of the same ground. */
export interface Shortfall {
  /** The failure's. */
  key: string;
  /** The run lacks the flag or the step that brought the failure out, such as `-race`. */
  dropped?: string;
  /** It passed some of the tests or files that failed, and these are left. */
  left?: string[];
  /** The step of a script that failed has passed, and these later ones have not. */
  steps?: string[];
}

export interface Check extends Located {
  /** Its place among the checks of its call, from 0. */
  position: number;
  /** The same for the same check, whatever its wrappers, filters and reporter flags. */
  key: string;
  kind: CheckKind;
  /** The program whose output was read, such as `vitest`. */
  tool?: string;
  /** The whole command line, clipped. */
  command: string;
  outcome: Outcome;
  basis: Basis;
  /** One sentence on why the outcome was read so. */
  why: string;
  /** The deciding lines, without colours. */
  lines: string[];
  /** More of its output, clipped: around the errors of a failure, or the end of a run whose outcome is unknown. */
  excerpt?: string;
  /** The words of its output that best say why it failed, if any do. */
  gist?: string;
  failedTests?: string[];
  /** Files that its diagnostics name. */
  files?: string[];
  /** A fixer or a one-off probe: it clears staleness and never stands as a failure. */
  soft?: boolean;
  /** For a discarded run: what it showed of the code that it ran on. */
  baseline?: 'passed' | 'failed';
  /** It settled after its call had returned, so it says nothing of edits made since. */
  late?: boolean;
  /** Keys of earlier checks, besides its own, that this run answers for. */
  covers: string[];
  shortOf?: Shortfall[];
}

export interface Edit extends Located {
  path: string;
  /** False for docs, notes, logs and files outside the project. */
  code: boolean;
  via: 'tool' | 'shell';
  /** Keys of earlier checks that could see this file. */
  stales: string[];
}

/** One program that a command line runs, out of its wrappers. */
export interface Program {
  argv: string[];
  cwd?: string;
  /** `NAME=value` pairs set for it. */
  env?: string[];
  /** Files that its output is redirected into. */
  writes: string[];
  /** The text of its heredoc or here-string. */
  stdin?: string;
}

/** What a shell call is about to do, known before it runs. */
export interface Intent {
  programs: Program[];
  checkKeys: string[];
}

export type Finding =
  /** A check that settles late (a background job, a log read afterwards) comes again with the same moment and position. */
  | { type: 'check'; check: Check }
  | { type: 'edit'; edit: Edit }
  /** What is known of these checks, and the edits to these paths, no longer hold: files were deleted or put back. */
  | { type: 'lapse'; index: number; turn: number; keys: string[]; paths?: string[]; why: string }
  /** Work went to a subagent whose events are absent. `moment` is the call's. */
  | { type: 'unseen-work'; index: number; turn: number; moment?: string };

/** Where a finding belongs: the turn of its call, and the event that made it known. */
export function placeOf(finding: Finding): Pick<Located, 'turn' | 'index'> {
  return finding.type === 'check' ? finding.check : finding.type === 'edit' ? finding.edit : finding;
}

/** The ledger as it stood at some point of a turn. */
export interface LedgerView {
  failures: Check[];
  /** By a failure's key: the run since then that comes closest to answering for it. */
  since: ReadonlyMap<string, Check>;
  stale: { check: Check; edits: Edit[] }[];
  unchecked: Edit[];
  /** The latest run of every check in the turn. */
  latest: Check[];
}
