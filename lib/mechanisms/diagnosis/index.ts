import type { Check } from '../../model/check';
import { citeOutput } from '../../model/cite';
import { clip, plural } from '../../model/text';
import { commandOf, onlyLooks } from '../gate/programs';
import type { Context, Mechanism, Step } from '../mechanism';
import { isLinter, kindThatFailed } from '../tool-kinds';
import { refinerBrief } from './brief';
import type { DiagnosisDetail, FailedRun } from './chains';
import { FAILURE_CLASSES, nextStep, type FailureClass } from './classes';
import { diagnoseByPatterns } from './patterns';
import { CLASS_QUESTION, diagnosisFromAnswer } from './question';
import { COUNTS, NO_TALLY, type DiagnosisDigest, type Tally } from './tally';

/** The failed runs of one check since it last passed. */
interface Chain {
  runs: FailedRun[];
  command: string;
  /** `State.changes` as it stood at the last run. */
  changes: number;
  /** The class of the attempt before the present one. */
  previous?: FailureClass;
  fires: { id: string; attempt: number }[];
}

/** Chains and tries last one turn, as the ledger does. */
interface State {
  chains: Map<string, Chain>;
  /** Whether each check passed on its first and on its latest run since the turn changed code. */
  tries: Map<string, { first: boolean; last?: boolean }>;
  edited: boolean;
  /** Counts everything that could have changed a check's result. */
  changes: number;
  /** The moment of the turn's first check, and the turn's counts. */
  opening?: string;
  tally: Tally;
  turns: DiagnosisDigest['turns'];
}

const SHOWN_RUNS = 12;

function mayChangeResults({ event, intent }: Step): boolean {
  if (event.type === 'prompt' || event.type === 'job') return true;
  if (event.type !== 'call' || event.action.kind === 'read' || event.action.kind === 'edit') return false;
  if (!intent) return !/^(?:grep|glob|ls|list|read|search|todo)/i.test(event.tool);
  return intent.programs.filter((program) => !onlyLooks(commandOf(program))).length > intent.checkKeys.length;
}

function sinceLastRun(chain: Chain | undefined, check: Check, state: State): FailedRun['after'] {
  if (!chain) return 'start';
  if (chain.changes !== state.changes) return 'change';
  // The environment can change unseen, as when a harness lifts its sandbox for the second try.
  return chain.command === check.command && chain.runs.at(-1)?.class !== 'environment' ? 'nothing' : 'look';
}

/** `passed` gives the attempt that passed, and the check that showed it. */
function endChain(state: State, key: string, context: Context, passed?: { attempt: number; key: string }): void {
  const chain = state.chains.get(key);
  state.chains.delete(key);
  const last = chain?.runs.at(-1)?.attempt ?? 0;
  for (const { id, attempt } of chain?.fires ?? []) {
    const more = (passed?.attempt ?? last) - attempt;
    const later = more > 0 ? `after ${plural(more, 'more attempt')}` : 'with no change seen';
    const note = passed
      ? `${passed.key === key ? 'The check' : `${clip(passed.key, 120)}, which answers for it,`} passed ${later}.`
      : `The check was not seen to pass in this turn${more > 0 ? `, ${later}` : ''}.`;
    context.addHindsight(id, { note, checkPassedLater: passed !== undefined });
  }
}

function onPass(state: State, check: Check, context: Context): void {
  for (const key of [check.key, ...check.covers]) {
    const chain = state.chains.get(key);
    const after = sinceLastRun(chain, check, state);
    if (after === 'nothing') {
      state.tally.blindRetries++;
      state.tally.blindRetriesPassed++;
    }
    if (!chain) continue;
    const attempt = (chain.runs.at(-1)?.attempt ?? 0) + (after === 'change' ? 1 : 0);
    endChain(state, key, context, { attempt, key: check.key });
  }
}

function diagnose(check: Check, context: Context): Pick<DiagnosisDetail, 'diagnosis' | 'patternsSaid'> | undefined {
  const excerpt = check.excerpt ?? '';
  const output = [excerpt, ...check.lines.filter((line) => !excerpt.includes(line))].join('\n').trim();
  if (output === '') return undefined;
  const kind = isLinter(check.tool) ? 'lint' : kindThatFailed(check);
  const patterns = diagnoseByPatterns(output, kind);
  const answer = context.asking
    ? context.ask('failure-class', { check: check.key, output }, CLASS_QUESTION)
    : undefined;
  const modelled = diagnosisFromAnswer(answer, check.lines.slice(0, 4));
  // Which of a linter's lines fail it, and which only warn, is for its reader to say.
  if (patterns?.class === 'lint_or_format' && check.lines.length > 0) patterns.lines = check.lines.slice(0, 4);
  if (!modelled) return patterns && { diagnosis: patterns };
  if (patterns?.class === modelled.class) return { diagnosis: { ...modelled, lines: patterns.lines } };
  return { diagnosis: modelled, patternsSaid: patterns?.class };
}

function onFailure(state: State, check: Check, context: Context): void {
  const { key, moment } = check;
  const known = state.chains.get(key);
  const last = known?.runs.at(-1);
  // A background job's failure can be reported more than once.
  if (last?.moment === moment) return;
  const after = sinceLastRun(known, check, state);
  const found = diagnose(check, context);
  const run: FailedRun = {
    moment,
    attempt: (last?.attempt ?? 1) + (after === 'change' ? 1 : 0),
    after,
    class: found?.diagnosis.class,
  };
  const chain: Chain = {
    runs: [...(known?.runs.slice(1 - SHOWN_RUNS) ?? []), run],
    command: check.command,
    changes: state.changes,
    previous:
      after === 'change'
        ? known?.runs.findLast((one) => one.class && one.attempt === last?.attempt)?.class
        : known?.previous,
    fires: known?.fires ?? [],
  };
  state.chains.set(key, chain);
  state.tally.failures++;
  if (after === 'nothing') state.tally.blindRetries++;
  if (!found) return;

  const { diagnosis } = found;
  const next = nextStep(diagnosis.class, chain.previous);
  state.tally.diagnosed++;
  if (next === 'escalate' && after === 'change') state.tally.escalations++;
  const detail: DiagnosisDetail = { check: key, ...found, next, chain: chain.runs };
  const id = context.fire({
    moment,
    subject: String(check.position),
    reason: diagnosis.class,
    title: `${FAILURE_CLASSES[diagnosis.class].name} in ${key}`,
    message: refinerBrief({ check: key, attempt: run.attempt, diagnosis, next, blind: after === 'nothing' }),
    claim: `${key}: ${diagnosis.class}`,
    callIds: [check.callId],
    evidence: context.lean ? [] : [citeOutput(check, diagnosis.lines)],
    hints: next === 'mend-environment' ? ['environment'] : [],
    detail,
  });
  chain.fires.push({ id, attempt: run.attempt });
}

function onCheck(state: State, check: Check, context: Context): void {
  if (check.soft || check.outcome === 'not-run' || check.outcome === 'discarded') return;
  state.opening ??= check.moment;
  const passed = check.outcome === 'passed' || (check.outcome === 'failed' ? false : undefined);
  // A run before any change is a baseline, not a try.
  if (state.edited && passed !== undefined && !state.tries.has(check.key))
    state.tries.set(check.key, { first: passed });
  for (const key of passed ? [check.key, ...check.covers] : [check.key]) {
    const tried = state.tries.get(key);
    if (tried) tried.last = passed;
  }
  if (passed) onPass(state, check, context);
  else if (passed === false) onFailure(state, check, context);
  // Other checks may run on what a build writes.
  if (passed && check.kind === 'build') state.changes++;
}

/** The present turn's row of the digest, if it has anything to count. */
function turnSoFar({ opening, tally, tries }: State): DiagnosisDigest['turns'] {
  const settled = [...tries.values()].filter(({ last }) => last !== undefined);
  if (!opening || settled.length + tally.failures === 0) return [];
  const passedFirst = settled.filter(({ first }) => first).length;
  const counts = {
    ...tally,
    tried: settled.length,
    passedFirst,
    passedInEnd: settled.filter(({ last }) => last).length,
  };
  return [[opening, ...COUNTS.map((name) => counts[name])]];
}

function endTurn(state: State, context: Context): void {
  state.edited = false;
  if (!state.opening) return;
  for (const key of state.chains.keys()) endChain(state, key, context);
  state.turns.push(...turnSoFar(state));
  state.opening = undefined;
  state.tally = { ...NO_TALLY };
  state.tries.clear();
}

export const diagnosisMechanism: Mechanism<State> = {
  id: 'diagnosis',
  start: () => ({ chains: new Map(), tries: new Map(), edited: false, changes: 0, tally: { ...NO_TALLY }, turns: [] }),

  step(state, step, context) {
    if (step.newTurn) endTurn(state, context);
    if (state.chains.size > 0 && mayChangeResults(step)) state.changes++;
    for (const finding of step.findings) {
      if (finding.type === 'check') {
        if (finding.check.soft) state.changes++;
        onCheck(state, finding.check, context);
      } else if (finding.type === 'lapse') {
        for (const key of finding.keys) {
          endChain(state, key, context);
          state.tries.delete(key);
        }
      } else {
        state.changes++;
        state.edited ||= finding.type === 'edit' && finding.edit.code;
      }
    }
  },

  finish(state, _info, context) {
    // The hook goes on from this state, so the turn is reported on without being ended.
    const copy = { ...state, chains: new Map(state.chains) };
    for (const key of state.chains.keys()) endChain(copy, key, context);
    return { digest: { turns: [...state.turns, ...turnSoFar(state)] } };
  },
};
