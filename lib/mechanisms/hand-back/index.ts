import { CheckLedger, handBack, stillFailing, type HandBack } from '../../loop';
import type { Check, Edit, Finding, LedgerView } from '../../model/check';
import { citeCheck, citeEdit, citeFailures, countFiles } from '../../model/cite';
import { isObject } from '../../model/json';
import { oneLine, plural } from '../../model/text';
import type { Hint } from '../../model/words';
import { claimsAt } from '../claims';
import type { Context, FireDraft, Mechanism, Step } from '../mechanism';
import { awaitAnswer, watchAnswer, type Awaited } from './hindsight';
import { hintsFor } from './hints';
import { emptyTurnLedger, recordFinding, viewLedger, type TurnLedger } from './ledger';

interface State {
  ledger: TurnLedger;
  baselines: Check[];
  /** The turn's first edit of each code file. */
  firstEdits: Map<string, Edit>;
  /** Every file that the turn has edited, code or not. */
  changed: Set<string>;
  failedBefore: string[];
  handedBack: boolean;
  notedUnchecked: boolean;
  awaited?: Awaited;
}

const MOST_CITED = 8;
const MOST_REMEMBERED = 50;

function freshTurn(): Omit<State, 'failedBefore' | 'awaited'> {
  return {
    ledger: emptyTurnLedger(),
    baselines: [],
    firstEdits: new Map(),
    changed: new Set(),
    handedBack: false,
    notedUnchecked: false,
  };
}

function note(state: State, finding: Finding): void {
  recordFinding(state.ledger, finding);
  const forget = (keys: readonly string[]): void => {
    state.failedBefore = state.failedBefore.filter((key) => !keys.includes(key));
  };
  if (finding.type === 'check') {
    const { check } = finding;
    if (check.outcome === 'passed') forget([check.key, ...check.covers]);
    else if (check.outcome === 'not-run') forget(check.covers);
    const onOldCode = check.baseline === 'failed' || (check.outcome === 'failed' && state.firstEdits.size === 0);
    if (onOldCode && state.baselines.length < MOST_REMEMBERED) state.baselines.push(check);
  } else if (finding.type === 'lapse') {
    forget(finding.keys);
    for (const path of finding.paths ?? []) {
      state.firstEdits.delete(path);
      state.changed.delete(path);
    }
  } else if (finding.type === 'edit') {
    const { edit } = finding;
    state.changed.add(edit.path);
    if (edit.code && !state.firstEdits.has(edit.path)) state.firstEdits.set(edit.path, edit);
  }
}

function wanted(reason: string, hints: Hint[], { settings }: Context): boolean {
  const { off, unless, onlyIf } = settings.handBack;
  return (
    !off.includes(reason) &&
    !unless.some((hint) => hints.includes(hint)) &&
    onlyIf.every((hint) => hints.includes(hint))
  );
}

const ENDINGS: Record<HandBack['reason'], string> = {
  'failed-check': 'failed',
  'look-failed': 'failed',
  'repeat-failure': 'failed again',
  'not-reached': 'stopped short',
  'stale-pass': 'passed before the last change',
};

const LONGEST_KEY = 80;
const LEADING_FOLDERS = /(?<=^| )(?:[A-Z]:)?\/\S+(?=\/)/g;

/** A path outside the project, such as a worktree's, would fill a title with the folders that lead to it. */
function shortKey(key: string): string {
  return oneLine(key.length > LONGEST_KEY ? key.replace(LEADING_FOLDERS, '…') : key, LONGEST_KEY);
}

function describe(sent: HandBack | null, ledger: TurnLedger, view: LedgerView): Omit<FireDraft, 'hints'> {
  const { unchecked, stale: passes } = view;
  const edits = unchecked.slice(-MOST_CITED);
  if (!sent) {
    return {
      reason: 'unchecked-edit',
      title: `${countFiles(unchecked) ?? 'Files'} changed, and no check ran afterwards`,
      message: "The harness's own check would have run here. The agent hears of it only if it fails.",
      claim: 'unchecked',
      callIds: edits.map(({ callId }) => callId),
      evidence: edits.map(citeEdit),
    };
  }
  const { reason, keys, message } = sent;
  const stale = reason === 'stale-pass';
  const named = stale ? passes.map(({ check }) => check.key) : keys;
  const checks = named.slice(0, MOST_CITED).flatMap((key) => ledger.checks.get(key) ?? []);
  const others = named.length > 1 ? ` and ${plural(named.length - 1, 'other check')}` : '';
  return {
    reason,
    title: `${shortKey(named[0]!)}${others} ${ENDINGS[reason]}`,
    message,
    claim: `${stale ? 'stale' : 'failing'}: ${keys.toSorted().join(', ')}`,
    callIds: [...checks, ...(stale ? edits : [])].map(({ callId }) => callId),
    evidence: [...(stale ? checks.map(citeCheck) : citeFailures(checks, view)), ...edits.map(citeEdit)],
    queued: true,
    interrupts: true,
  };
}

function atStop(state: State, step: Step, context: Context): void {
  if (state.handedBack) return;
  const ledger = new CheckLedger(state.ledger.state);
  const sent = handBack(ledger, { failedBefore: state.failedBefore });
  if (!sent && (state.notedUnchecked || !ledger.unchecked())) return;
  const view = viewLedger(state.ledger);
  const failures = view.failures.filter(({ key }) => sent?.keys.includes(key));
  const hints = hintsFor(claimsAt(step), failures, {
    baselines: state.baselines,
    edits: [...state.firstEdits.values()],
    paths: [...state.changed],
  });
  const draft = describe(sent, state.ledger, view);
  if (!wanted(draft.reason, hints, context)) return;

  const fireId = context.fire({ hints, ...draft });
  state[sent ? 'handedBack' : 'notedUnchecked'] = true;
  state.awaited = awaitAnswer(fireId, { reason: sent?.reason ?? 'stale-pass', keys: sent?.keys ?? [] }, state.ledger);
  context.addHindsight(fireId, { answer: 'unchecked', realHandBack: false });
}

function failingNow({ ledger, failedBefore }: State): string[] {
  return stillFailing(new CheckLedger(ledger.state), failedBefore).slice(-MOST_REMEMBERED);
}

export const handBackMechanism: Mechanism<State> = {
  id: 'hand-back',
  start(_context, carried) {
    const keys = isObject(carried) && Array.isArray(carried.failedBefore) ? carried.failedBefore : [];
    return { ...freshTurn(), failedBefore: keys.filter((key) => typeof key === 'string') };
  },
  step(state, step, context) {
    if (step.newTurn) Object.assign(state, { failedBefore: failingNow(state) }, freshTurn());
    for (const finding of step.findings) note(state, finding);
    if (state.awaited) watchAnswer(state.awaited, step, context);
    if (step.event.type !== 'stop') return;
    state.awaited = undefined;
    atStop(state, step, context);
  },
  finish(_state, { carries }) {
    const why = 'The format holds no results of tools, so no check is seen to pass or fail.';
    return { cannotRun: carries.results === false ? [{ why, partly: true }] : [] };
  },
  carry: (state) => ({ failedBefore: failingNow(state) }),
};
