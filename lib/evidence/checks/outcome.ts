import type { Basis } from '../../model/check';
import type { Outcome } from '../../model/words';
import { blindSpot } from '../output/views';
import { isTimed, KILLED, MISSING, NONZERO, SKIPPED, ZERO } from '../shell/ways';
import type { Heard } from './attribute';
import type { Fate } from './fates';
import { lineOfAbsence } from './not-started';
import { mayShowFailure, REPORTS_FAILURE } from './own-script';
import { matchedNoPackage } from './pnpm';
import { zeroMeansPass } from './remote-ci';
import { statusMisleads } from './rtk';
import type { Said } from './said';
import { doubtAboutSilence } from './silence';
import { STOPPED_SHORT, stoppedShort } from './stopped-short';

export interface Decision {
  outcome: Outcome;
  basis: Basis;
  why: string;
  /** The deciding lines, where they are not those of `said`. */
  lines?: string[];
  said?: Said;
  /** It was only meant to build or list the tests, and did. */
  built?: boolean;
  /** The shell reached it, and it failed to start. */
  absent?: boolean;
}

export interface Circumstances {
  fate: Fate;
  /** `open`: it may still be running, or the transcript does not say that it ended. */
  ending: 'ended' | 'open' | 'cut-off';
  hasExitCode: boolean;
  /** The call's whole output. */
  lines: readonly string[];
  /** The first line of `complaintsIn` that is about its step. */
  complaint?: string;
  /** The lines on which the command line echoed something about this check. */
  echoed: string[];
  /** A `cd` ahead of it failed. */
  lost: boolean;
  /** It is a script that the agent wrote, or one named as a reproduction. */
  ownScript: boolean;
}

function byStatus({ may, basis }: Fate, passed: boolean): Pick<Decision, 'basis' | 'why'> {
  const way = passed ? 'succeeded' : 'failed';
  if (basis === 'echoed-status') return { basis, why: `What the command echoed shows that it ${way}.` };
  if (basis === 'later-step') return { basis, why: `The output of the steps around it shows that it ${way}.` };
  return {
    basis,
    why: may === ZERO ? 'Exit code 0 can only mean that it succeeded.' : 'The failing exit code can only be its own.',
  };
}

function byWords(said: Said, outcome: Outcome, despite = ''): Decision {
  const { basis } = said.reading!;
  if (said.crashed) return { outcome, basis, why: `Its output ends in a crash${despite}.`, said };
  const who = said.tool ?? 'It';
  const verdict = outcome === 'passed' ? 'a pass' : 'a failure';
  const why =
    basis === 'pattern'
      ? `Your pattern for ${verdict} matched`
      : basis === 'summary'
        ? `${said.tool ? `The summary from ${who}` : 'Its own summary'} reports ${verdict}`
        : `${who} printed errors`;
  return { outcome, basis, why: `${why}${despite}.`, said };
}

const notRun = (said: Said | undefined, basis: Basis, why: string, lines?: string[]): Decision => ({
  outcome: 'not-run',
  basis,
  why,
  lines,
  said,
});
const unknown = (said: Said | undefined, why: string, basis: Basis = 'none'): Decision => ({
  outcome: 'unknown',
  basis,
  why,
  lines: [],
  said,
});

/** A check that never started, or never finished. */
function decideUnfinished({ planned, views }: Heard, said: Said | undefined, at: Circumstances): Decision | undefined {
  const { may } = at.fate;
  if (may === SKIPPED)
    return notRun(
      said,
      'shell',
      at.lost ? 'The `cd` before it failed.' : 'The shell skipped it, because of how an earlier step ended.',
      [],
    );
  const reading = said?.reading;
  const ranTests = reading?.failedTests || (reading?.verdict === 'passed' && may !== NONZERO && may !== MISSING);
  const unmatched = !reading && may !== NONZERO && said && matchedNoPackage(planned, said.view);
  if (unmatched)
    return unmatched.surely
      ? notRun(said, 'shell', 'Its filter matched no package.', [unmatched.line])
      : unknown(said, 'One of the filters here matched no package, and the output does not say which.');
  if (!ranTests && may !== ZERO && (!said?.shared || said.shared.verdict === 'failed')) {
    // A runner does not always name the script that it could not find, so only its own lines can speak for a task.
    const pools = views.map(({ view }): readonly string[] => view.lines);
    if (at.complaint) pools.push([at.complaint]);
    if (planned.via !== 'task' || pools.length === 0) pools.push(at.lines);
    const line = pools.map((lines) => lines[lineOfAbsence(planned, lines, said?.view.others ?? [])]).find(Boolean);
    if (line)
      return { ...notRun(said, 'shell', 'Its program, script or task could not be started.', [line]), absent: true };
  }
  // fish exits 127 on a syntax error.
  const foundFault = planned.tool && reading?.verdict === 'failed' && reading.files;
  if (may === MISSING && !ranTests && !foundFault)
    return notRun(said, 'exit-code', 'Exit code 126 or 127: a program was not found or could not be run.');
  if (at.lost && !ranTests)
    return notRun(said, 'shell', 'The `cd` before it failed, so it started in the wrong folder.', []);
  if (said?.shared && said.shared.verdict !== 'passed' && said.shared.verdict !== 'failed') {
    return unknown(
      said,
      'One of the checks here could not start or found nothing to check, and the output does not say which.',
    );
  }
  if (may === KILLED) return unknown(said, 'It was stopped by a timeout or a signal.', 'exit-code');
  if (at.ending === 'cut-off' && may !== ZERO && may !== NONZERO)
    return unknown(said, 'The call was cut off before it finished.', 'harness');
  return undefined;
}

type Status = 'passed' | 'failed' | undefined;

function statusOf({ planned, views }: Heard, { may }: Fate): Status {
  if (planned.via === 'ci') return may === ZERO && zeroMeansPass(planned.step) ? 'passed' : undefined;
  const status = may === ZERO ? 'passed' : may === NONZERO ? 'failed' : undefined;
  if (status === 'failed' && planned.tool?.invocation.exitsNonzeroOnPass) return undefined;
  return status && statusMisleads(planned.step, views, status) ? undefined : status;
}

/** What the check's own words settle, whatever else is known. */
function decideByReading({ planned }: Heard, said: Said, status: Status, ended: boolean): Decision | undefined {
  const { verdict, basis, partial } = said.reading!;
  const invocation = planned.tool?.invocation;
  if (basis === 'pattern') return byWords(said, verdict === 'passed' ? 'passed' : 'failed');
  if (verdict === 'not-run' && status !== 'passed') return notRun(said, 'summary', 'It could not start.');
  if (verdict === 'not-reached') return { outcome: 'not-reached', basis, why: STOPPED_SHORT, said };
  if (verdict === 'empty') {
    const wholly = !partial || (ended && !blindSpot(said.view, {}));
    const ofThisCheck = status !== 'failed' || (!partial && (planned.reach.kind === 'test' || invocation));
    if (wholly && ofThisCheck) return notRun(said, 'summary', 'It found nothing to check, or skipped it all.');
    return status === 'passed' ? unknown(said, 'It succeeded, but the part on view ran no tests.') : undefined;
  }
  if (verdict !== 'failed') return undefined;
  if (said.rewrote) return { outcome: 'failed', basis, why: 'The hooks that failed only rewrote files.', said };
  if (status !== 'passed') return byWords(said, 'failed');
  // Among other checks, a task owns only the summary of a tool of its kind.
  const isOwn = !said.amongChecks || said.kind === planned.reach.kind;
  // A tool's own exit code is its verdict, and what looks like a failure is then a log or a neighbour's.
  const despiteZero = invocation
    ? invocation.exitsZeroOnFailure || (basis === 'summary' && said.view.others.length === 0)
    : (basis === 'summary' && isOwn) || planned.via !== 'task';
  return despiteZero ? byWords(said, 'failed', ', although it exited 0') : undefined;
}

function decideOwnScript(said: Said, status: Status): Decision | undefined {
  const suspects = said.view.lines.filter(mayShowFailure);
  const lines = said.view.others.length > 0 ? [] : suspects.filter((line) => REPORTS_FAILURE.test(line)).slice(0, 4);
  if (lines.length > 0)
    return {
      outcome: 'failed',
      basis: 'diagnostics',
      why: 'It printed a failure, whatever its exit code.',
      said,
      lines,
    };
  return status === 'passed' && suspects.length > 0
    ? unknown(said, 'It exited 0, but printed what may be a failure, as such scripts do.')
    : undefined;
}

function decideByStatus(
  said: Said | undefined,
  status: 'passed' | 'failed',
  { fate, echoed }: Circumstances,
): Decision {
  if (status === 'failed' && said?.excused) {
    const why = 'Only a guard against committing to this branch failed';
    return blindSpot(said.view, {})
      ? unknown(said, `${why}, as far as can be seen.`)
      : { outcome: 'passed', basis: 'summary', why: `${why}.`, said };
  }
  // What was learned from the steps' output includes its own.
  if (fate.basis === 'later-step' && said?.reading?.verdict === status && !said.reading.partial)
    return byWords(said, status);
  const { basis, why } = byStatus(fate, status === 'passed');
  return { outcome: status, basis, why, said, lines: said?.reading?.verdict === status ? undefined : echoed };
}

/** With no status and no verdict, a pass rests on the absence of a failure that would have been seen. */
function decideByAbsence({ planned, views }: Heard, { fate, ending, hasExitCode }: Circumstances): Decision {
  const timed = isTimed(planned.step) && fate.may !== ZERO;
  let doubt: string | undefined;
  if (fate.may & SKIPPED && !views.some(({ reading, general }) => reading && !general))
    doubt = 'nothing shows that it ran';
  else if (ending !== 'ended') doubt = 'nothing shows that it finished';
  else if (timed) doubt = '`timeout` may have stopped it';
  const said = doubt ? undefined : views.find((one) => !doubtAboutSilence(planned, one));
  if (said?.reading?.verdict === 'passed')
    return {
      outcome: 'passed',
      basis: 'summary',
      why: 'Every part on view passed, and a failure would have shown.',
      said,
    };
  if (said)
    return {
      outcome: 'passed',
      basis: 'silence',
      why: 'It printed no error, and one would have shown.',
      said,
      lines: [],
    };
  doubt ??= views[0] ? doubtAboutSilence(planned, views[0]) : 'its output is not on view';
  return unknown(
    views[0],
    `${hasExitCode ? 'The exit code need not be its own' : 'There is no exit code'}, and ${doubt}.`,
  );
}

/** Weighs a check's exit status against its output. */
export function decide(heard: Heard, at: Circumstances): Decision {
  const { planned, views } = heard;
  const said =
    views.find(({ reading }) => reading?.verdict === 'failed') ?? views.find(({ reading }) => reading) ?? views[0];
  const status = statusOf(heard, at.fate);
  const invocation = planned.tool?.invocation;
  let decision = decideUnfinished(heard, said, at);
  if (said?.reading) decision ??= decideByReading(heard, said, status, at.ending === 'ended');
  else if (said && at.ownScript) decision ??= decideOwnScript(said, status);
  if (status === 'failed' || (status && !invocation?.exitsZeroOnFailure)) decision ??= decideByStatus(said, status, at);
  if (said?.reading?.verdict === 'passed' && !said.reading.partial) decision ??= byWords(said, 'passed');
  decision ??= decideByAbsence(heard, at);
  const short = decision.outcome === 'failed' && decision.basis !== 'pattern' && said && stoppedShort(said);
  if (short) return { outcome: 'not-reached', basis: decision.basis, ...short, said };
  const wentThrough =
    decision.outcome === 'passed' || (decision.outcome === 'not-run' && said?.reading?.verdict === 'empty');
  return wentThrough && invocation?.runsNoTests
    ? { ...notRun(said, decision.basis, 'It only built or listed the tests.'), built: true }
    : decision;
}
