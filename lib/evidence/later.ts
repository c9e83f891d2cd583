// Checks that settle after their call has returned: background jobs, polled terminals, and logs read afterwards.

import type { Finding } from '../model/check';
import { detach } from '../model/text';
import { judge, screenOf, type Call, type Judged } from './checks/judge';
import { report } from './checks/report';
import { cleanOutput, shorten } from './output/clean';
import { blindSpot, filesShownBy, viewOfLog, viewThrough, type View } from './output/views';
import { baseName } from './paths';
import { surroundingsOf, understand, type Understood } from './shell-call';
import type { Ending, EvidenceContext, EvidenceState, Unsettled } from './state';

const MOST_UNSETTLED = 12;

function kept({ status, output, exitCode, ended, truncated }: Ending): Ending {
  return { status, output: detach(shorten(output)), exitCode, ended, truncated };
}

export function awaitLater(state: EvidenceState, unsettled: Unsettled): void {
  // A log that is written again no longer tells of the earlier run.
  const others = state.unsettled.filter(
    ({ logs, jobId }) => !logs.some((log) => unsettled.logs.includes(log)) && (!jobId || jobId !== unsettled.jobId),
  );
  const call = { ...unsettled.call, command: detach(unsettled.call.command) };
  state.unsettled = [...others.slice(1 - MOST_UNSETTLED), { ...unsettled, call, ending: kept(unsettled.ending) }];
}

/** Whether a fresh judgement says more than what was last reported. */
function isNews({ outcome, why, said }: Judged, last: Unsettled['reported'][number], running: boolean): boolean {
  if (last.outcome === 'discarded') return false;
  if (outcome !== 'unknown')
    return outcome !== last.outcome || (outcome === 'failed' && !last.detailed && Boolean(said?.reading));
  // A job that has ended is no longer unknown for having been left running.
  return !running && (last.outcome === 'passed' || (last.outcome === 'unknown' && why !== last.why));
}

/** Reads a call again with what has since come in, and reports the checks that this changes. */
function readAgain(
  state: EvidenceState,
  context: EvidenceContext,
  waiting: Unsettled,
  index: number,
  later?: Call['later'],
): Finding[] {
  const { call, ending, reported } = waiting;
  const { plan, checks } = understand(state, context, call);
  const findings: Finding[] = [];
  for (const one of judge(checks.slice(0, reported.length), { plan, ending, missing: [], later }, surroundingsOf(state))
    .judged) {
    const position = reported.findIndex(({ step, key }) => step === one.planned.step.id && key === one.planned.key);
    const last = reported[position];
    if (!last || !isNews(one, last, ending.status === 'running')) continue;
    Object.assign(last, { outcome: one.outcome, detailed: Boolean(one.said?.reading), why: one.why });
    const source = later ? 'Its log was read later.' : 'Its job was heard from later.';
    const judged = {
      ...one,
      basis: one.basis === 'exit-code' ? ('job' as const) : one.basis,
      why: `${source} ${one.why}`,
    };
    const { moment, callId, turn, agent, command } = call;
    const occasion = {
      at: { moment, callId, turn, agent, index },
      position,
      command,
      standing: last.standing,
      started: waiting.index,
      key: last.filedAs,
      corrected: last.corrected,
    };
    findings.push({ type: 'check', check: report(state, judged, occasion) });
  }
  const open = reported.some(({ outcome, detailed }) => outcome === 'unknown' || (outcome === 'failed' && !detailed));
  if (!open && ending.status !== 'running') state.unsettled = state.unsettled.filter((other) => other !== waiting);
  return findings;
}

/** News of a job. `unasked` news gives its exit code, and its words are the harness's rather than the job's. */
export function readJob(
  state: EvidenceState,
  context: EvidenceContext,
  jobId: string,
  news: Ending,
  index: number,
  unasked: boolean,
): Finding[] {
  const waiting = state.unsettled.find((one) => one.jobId === jobId);
  // A poll that itself failed says nothing of the job.
  if (!waiting || news.status === 'denied' || (news.status === 'error' && news.exitCode === undefined)) return [];
  const before = waiting.ending;
  // Some harnesses give all the output each time, others only what is new.
  const output = news.output.startsWith(before.output)
    ? news.output
    : `${before.output}${before.output.endsWith('\n') ? '' : '\n'}${news.output}`;
  const ended = before.status !== 'running' && news.exitCode === undefined;
  const truncated =
    news.truncated || (unasked && news.output === '') || (before.truncated && !news.output.startsWith(before.output));
  waiting.ending = kept({ ...(ended ? before : news), output, truncated });
  // Most polls of a long build bring nothing new, and its output may run to thousands of lines.
  const idle = before.status === 'running' && news.status === 'running' && output.length <= before.output.length + 1;
  return idle ? [] : readAgain(state, context, waiting, index);
}

function readLog(
  state: EvidenceState,
  context: EvidenceContext,
  path: string,
  index: number,
  show: () => View | undefined,
): Finding[] {
  const name = baseName(path);
  const waiting = state.unsettled.findLast(
    ({ logs, jobId }) => logs.includes(path) || (jobId && `-${name}`.endsWith(`-${jobId}.output`)),
  );
  const shown = waiting && show();
  if (!shown) return [];
  if (waiting.logs.includes(path))
    return readAgain(state, context, waiting, index, ({ step }) => [viewOfLog(step, path, shown) ?? []].flat());
  // The file in which the harness keeps a job's whole output.
  waiting.ending = kept({
    ...waiting.ending,
    output: shown.lines.join('\n'),
    truncated: Boolean(blindSpot(shown, {})),
  });
  return readAgain(state, context, waiting, index);
}

/** What a command such as `tail out.log` shows of earlier checks. */
export function readShownLogs(
  state: EvidenceState,
  context: EvidenceContext,
  { plan }: Understood,
  ending: Ending,
  index: number,
): Finding[] {
  if (state.unsettled.length === 0 || ending.status === 'denied') return [];
  const findings: Finding[] = [];
  for (const step of plan.steps) {
    state.unsettled = state.unsettled.filter(({ logs }) => !step.writes.some((path) => logs.includes(path)));
    for (const path of filesShownBy(step))
      findings.push(...readLog(state, context, path, index, () => viewThrough(step, screenOf(plan, ending))));
  }
  return findings;
}

/** The same for a tool that reads files. It numbers the lines, and may have been asked for only some. */
export function readOpenedLog(
  state: EvidenceState,
  context: EvidenceContext,
  path: string,
  { output }: Ending,
  index: number,
): Finding[] {
  return readLog(state, context, path, index, () => {
    const lines = cleanOutput(output).lines.map((line) => line.replace(/^ {0,8}\d{1,8}(?:→|\t)/, ''));
    return { lines, from: 0, filters: [], cut: true, others: [], errors: 'here' };
  });
}
