import { jobVerdict, verdict } from '../../loop';
import type { Check } from '../../model/check';
import { citeCheck } from '../../model/cite';
import type { EventOf } from '../../model/event';
import { clipMiddle, oneLine } from '../../model/text';
import type { Context, Mechanism, Step } from '../mechanism';

/** The result as the agent saw it, and with its verdict first. */
export type VerdictDetail = { before: string; after: string };

interface State {
  /** Fires of this turn. Whether one was a catch depends on what the agent goes on to say. */
  open: { fireId: string; jobId?: string }[];
}

interface Ruling {
  reason: 'job-pending' | 'not-checked' | 'refused' | 'change-saved';
  title: string;
  text: string;
  checks?: Check[];
}

/** A verdict quotes no brackets, and without its `>` a redirect would read as an argument. */
const REDIRECT = / [\d&]?>{1,2}(?:&\d| ?[^\s;|&]+)/g;

/** A verdict quotes 240 characters, and what became of the checks comes last. */
const LONGEST_KEYS = 200;

function nameOf({ action, tool }: EventOf<'call'>): string {
  if (action.kind === 'shell') return oneLine(action.command, 80);
  return action.kind === 'edit' ? oneLine(`${tool} ${action.changes.map(({ path }) => path).join(', ')}`, 120) : tool;
}

function rule(
  result: EventOf<'result'>,
  call: EventOf<'call'>,
  { findings }: Step,
  { settings }: Context,
): Ruling | undefined {
  const { kind } = call.action;
  // A refused question or plan is an answer, not a missing result.
  if (result.status === 'denied' && (kind === 'shell' || kind === 'edit')) {
    const text = verdict.notChecked('the call was refused, so nothing ran and nothing changed');
    return { reason: 'refused', title: `Refused: ${nameOf(call)}`, text };
  }
  if (result.status === 'running' && kind === 'shell') {
    const text = jobVerdict({ status: 'still running' }, { what: `"${nameOf(call).replace(REDIRECT, '')}"` }).verdict;
    return { reason: 'job-pending', title: `Only started: ${nameOf(call)}`, text };
  }
  if (findings.length === 0) return undefined;
  const cutOff = result.status === 'timeout' || result.status === 'interrupted';
  const checks = findings
    .filter((finding) => finding.type === 'check')
    .map(({ check }) => check)
    .filter(({ outcome }) => outcome === 'not-run' || outcome === 'not-reached' || (cutOff && outcome === 'unknown'));
  const [first] = checks;
  if (first) {
    const what = first.outcome === 'not-run' ? 'did not run' : cutOff ? 'was cut off' : 'stopped before what it tests';
    const keys = new Set(checks.filter(({ outcome }) => outcome === first.outcome).map(({ key }) => key));
    const title = `${oneLine([...keys].join(', '), LONGEST_KEYS)} ${what}`;
    return { reason: 'not-checked', title, text: verdict.notChecked(title), checks };
  }
  if (
    settings.verdict.changeSaved &&
    kind === 'edit' &&
    findings.some((found) => found.type === 'edit' && found.edit.code)
  ) {
    return { reason: 'change-saved', title: `Saved, not checked: ${nameOf(call)}`, text: verdict.changeSaved() };
  }
  return undefined;
}

function fire(state: State, result: EventOf<'result'>, call: EventOf<'call'>, ruling: Ruling, context: Context): void {
  const before = clipMiddle(result.output.trim(), 600);
  const detail: VerdictDetail = { before, after: `${ruling.text}\n\n${before}`.trim() };
  const fireId = context.fire({
    reason: ruling.reason,
    title: ruling.title,
    message: ruling.text,
    claim: `${ruling.reason}: ${nameOf(call)}`,
    evidence: ruling.checks?.map(citeCheck) ?? [{ kind: 'call', moment: call.moment, label: nameOf(call) }],
    detail,
  });
  const jobId = ruling.reason === 'job-pending' ? result.jobId : undefined;
  if (jobId) context.addHindsight(fireId, { jobEndSeen: false });
  state.open.push({ fireId, jobId });
}

export const verdictMechanism: Mechanism<State> = {
  id: 'verdict',
  start: () => ({ open: [] }),
  step(state, step, context) {
    const { event, call } = step;
    if (event.type === 'stop' && state.open.length > 0) {
      const nextReply = clipMiddle(step.scene.reply, 1500);
      for (const { fireId } of state.open) context.addHindsight(fireId, { nextReply });
    }
    if (event.type === 'stop' || step.newTurn) state.open = [];
    if (event.type !== 'result' && event.type !== 'job') return;

    if (event.jobId && event.status !== 'running') {
      const started = state.open.findLast(({ jobId }) => jobId === event.jobId);
      if (started) context.addHindsight(started.fireId, { jobEndSeen: true });
    }
    if (event.type !== 'result' || !call) return;
    const ruling = rule(event, call, step, context);
    if (ruling) fire(state, event, call, ruling, context);
  },
};
