import {
  carryEvidence,
  evidenceReader,
  MOST_AWAITING,
  startEvidence,
  type EvidenceContext,
  type EvidenceState,
} from '../evidence';
import { saidIn } from '../formats/said';
import { MECHANISMS } from '../mechanisms';
import type { Context, FireDraft, Mechanism, Report, Step } from '../mechanisms/mechanism';
import type { Finding, Intent } from '../model/check';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import type { EventOf, TranscriptEvent } from '../model/event';
import { withHindsight, type Fire, type Hindsight, type Scene } from '../model/fire';
import { hash } from '../model/hash';
import type { Json } from '../model/json';
import type { Ask, Question } from '../model/question';
import { nativeCallId, targetId } from '../model/target';
import type { TranscriptHead, TranscriptInfo } from '../model/transcript';
import type { MechanismId } from '../model/words';
import { correctionsByCall } from './corrections';
import { NO_SCENE, sceneAfter, sceneClipper, sceneWith } from './scene';
import { watchTurn } from './stops';
import { Tally } from './tally';
import type { Carried, Keeper, ReplayEnd, ReplayOptions, ReplayResult } from './types';

/** All that a replay needs to go on. It is plain data, so the hook can save it and resume. */
export interface ReplayState {
  index: number;
  turn: number;
  /** Tells this transcript's groups of fires from those of others. */
  opening: string;
  scene: Scene;
  interrupted: boolean;
  awaiting: Map<string, { call: EventOf<'call'>; intent?: Intent }>;
  evidence: EvidenceState;
  mechanisms: Partial<Record<MechanismId, unknown>>;
}

export interface Replay<Result = ReplayResult> {
  /** Returns the fires on this event. */
  push(event: TranscriptEvent): Fire[];
  /** As `push` for each in turn, and faster. */
  pushAll(events: readonly TranscriptEvent[]): void;
  /** Call it between turns: what `options.carried` needs to replay the next turn alone. */
  carried(): Carried;
  finish(info: TranscriptInfo): Result;
  state: ReplayState;
}

/** A step, with the transcript's opening as it then stood. */
type Placed = Step & Pick<ReplayState, 'opening'>;

/** Each stage takes this many events before the next one starts, so that its code stays in the processor's cache. */
export const BATCH = 1024;

const NOTHING_SAID: Step['said'] = [];

const byIndex = (a: { index: number }, b: { index: number }): number => a.index - b.index;

/**
 * Feeds events and what they show to every mechanism, in order. None of them can see ahead. What is found goes to
 * `keeper`, and only its count stays here.
 */
export function streamReplay(
  head: TranscriptHead,
  options: ReplayOptions,
  keeper: Keeper,
  resumed?: ReplayState,
): Replay<ReplayEnd> {
  const settings = options.settings ?? DEFAULT_SETTINGS;
  const reading: EvidenceContext = { head, settings, corrections: correctionsByCall(options.corrections ?? []) };
  const state: ReplayState = resumed ?? {
    index: 0,
    turn: 0,
    opening: '',
    scene: NO_SCENE,
    interrupted: false,
    awaiting: new Map(),
    evidence: startEvidence(reading, options.carried?.evidence),
    mechanisms: {},
  };
  const readEvidence = evidenceReader(state.evidence, reading);
  const tally = new Tally();
  const questions = new Map<string, { index: number; question: Question }>();
  let turn = watchTurn(options.lean);
  let step: Placed;
  /** The fires of the batch under way, by id. The keeper gets them when it ends, as only then is their order known. */
  const fresh = new Map<string, Fire>();
  const clipScene = options.lean ? (): Scene => NO_SCENE : sceneClipper();

  function record(mechanism: MechanismId, draft: FireDraft): string {
    const { event } = step;
    const call = event.type === 'call' ? event : step.call;
    const target = { moment: draft.moment ?? (call ?? event).moment, mechanism, subject: draft.subject ?? '' };
    const id = targetId(target);
    if (fresh.has(id) || tally.firePlaces.has(id)) return id;
    const fire: Fire = {
      id,
      moment: target.moment,
      mechanism,
      subject: target.subject,
      reason: draft.reason,
      turn: event.turn,
      index: step.index,
      agent: event.agent,
      title: draft.title,
      message: draft.message,
      claim: draft.claim,
      callIds: [...new Set((draft.callIds ?? (call ? [call.callId] : [])).map(nativeCallId))],
      evidence: options.lean ? [] : draft.evidence,
      hints: draft.hints ?? [],
      groupId: hash(step.opening, mechanism, draft.cause ?? draft.claim),
      queued: draft.queued ?? false,
      interrupts: draft.interrupts ?? false,
      followsFire: state.interrupted,
      scene: clipScene(step.scene),
      detail: options.lean ? undefined : draft.detail,
    };
    fresh.set(id, fire);
    return id;
  }

  function addHindsight(fireId: string, hindsight: Hindsight): void {
    const fire = fresh.get(fireId);
    if (fire) return void withHindsight(fire, hindsight);
    const place = tally.firePlaces.get(fireId);
    if (place !== undefined) keeper.hindsight?.(place, hindsight);
  }

  function contextFor(mechanism: MechanismId): Context {
    return {
      head,
      settings,
      history: options.history,
      asking: Boolean(options.questions || options.answers?.size),
      lean: options.lean ?? false,
      ask(topic: string, about: Json, ask: Ask) {
        const id = hash(JSON.stringify(about), JSON.stringify(ask));
        if (options.questions) {
          const question = { id, mechanism, topic, moment: step.event.moment, state: about, ask };
          questions.set(id, { index: questions.get(id)?.index ?? step.index, question });
        }
        keeper.asked?.(id);
        const answer = options.answers?.get(id);
        return answer?.type === ask.type ? answer : undefined;
      },
      fire: (draft) => record(mechanism, draft),
      addHindsight,
    };
  }

  const running = MECHANISMS.filter(({ id }) => !settings.off.includes(id)).map((mechanism: Mechanism) => {
    const context = contextFor(mechanism.id);
    state.mechanisms[mechanism.id] ??= mechanism.start(context, options.carried?.mechanisms[mechanism.id]);
    return { mechanism, context, own: state.mechanisms[mechanism.id] };
  });

  function keepFinding(finding: Finding): void {
    turn.note(finding);
    keeper.finding?.(finding);
    if (finding.type === 'check') {
      const place = tally.addCheck(finding.check);
      keeper.check?.(finding.check, place);
    } else if (finding.type === 'edit') {
      tally.edits++;
      keeper.edit?.(finding.edit);
    }
  }

  function stepAt(event: TranscriptEvent, at: number, events: readonly TranscriptEvent[]): Placed {
    const index = state.index++;
    const newTurn = event.turn !== state.turn;
    state.turn = event.turn;
    if (newTurn) turn = watchTurn(options.lean);
    state.scene = sceneAfter(state.scene, event, newTurn);

    const answered = event.type === 'result' ? state.awaiting.get(event.callId) : undefined;
    if (answered) state.awaiting.delete(answered.call.callId);
    const said = answered && event.type === 'result' ? saidIn(answered.call, event) : NOTHING_SAID;
    if (said.length > 0) state.scene = sceneWith(state.scene, said);
    const learned = readEvidence(events, at, index, answered?.call);
    for (const finding of learned.findings) keepFinding(finding);
    if (event.type === 'call') {
      if (nativeCallId(event.callId) === event.callId) tally.toolCalls++;
      state.opening ||= event.moment;
      state.awaiting.set(event.callId, { call: event, intent: learned.intent });
      if (state.awaiting.size > MOST_AWAITING) state.awaiting.delete(state.awaiting.keys().next().value!);
    }
    if (event.type === 'stop') {
      tally.stops++;
      keeper.stop?.({
        moment: event.moment,
        turn: event.turn,
        index,
        inferred: event.inferred ?? false,
        stratum: turn.stratum(),
        scene: clipScene(state.scene),
        ...turn.cite(),
      });
    }

    return {
      event,
      index,
      newTurn,
      call: answered?.call,
      intent: learned.intent ?? answered?.intent,
      findings: learned.findings,
      said,
      scene: state.scene,
      opening: state.opening,
      proposal: undefined,
      claims: undefined,
    };
  }

  const askedSoFar = (): Question[] => [...questions.values()].sort(byIndex).map(({ question }) => question);

  function handOverQuestions(): void {
    if (!keeper.questions) return;
    keeper.questions(askedSoFar());
    questions.clear();
  }

  function pushBatch(events: readonly TranscriptEvent[]): Fire[] {
    const steps = events.map(stepAt);
    for (const { mechanism, own, context } of running) for (step of steps) mechanism.step(own, step, context);
    const fires = [...fresh.values()].sort(byIndex);
    fresh.clear();
    const interruption = fires.find((fire) => fire.interrupts);
    if (interruption) {
      for (const fire of fires) fire.followsFire ||= fire.index > interruption.index;
      state.interrupted = true;
    }
    for (const fire of fires) {
      const place = tally.addFire(fire);
      keeper.fire?.(fire, place);
    }
    handOverQuestions();
    return fires;
  }

  function pushAll(events: readonly TranscriptEvent[]): void {
    for (let at = 0; at < events.length; at += BATCH) pushBatch(events.slice(at, at + BATCH));
  }

  function carried(): Carried {
    const mechanisms: Carried['mechanisms'] = {};
    for (const { mechanism, own } of running) if (mechanism.carry) mechanisms[mechanism.id] = mechanism.carry(own);
    return structuredClone({ evidence: carryEvidence(state.evidence), mechanisms });
  }

  function finish(info: TranscriptInfo): ReplayEnd {
    const reports = new Map<MechanismId, Report>();
    for (const { mechanism, own, context } of running) {
      reports.set(mechanism.id, mechanism.finish?.(own, info, context) ?? {});
    }
    if (info.hiddenTests) {
      for (const id of tally.firePlaces.keys()) addHindsight(id, { hiddenTestsPassed: info.hiddenTests.passed });
    }
    handOverQuestions();
    const traces: ReplayEnd['traces'] = {};
    for (const [mechanism, { trace }] of reports) if (trace) traces[mechanism] = trace;
    return {
      summary: tally.summary(info, { events: state.index, turns: state.turn }, reports),
      traces,
      questions: askedSoFar(),
    };
  }

  return { push: (event) => pushBatch([event]), pushAll, carried, finish, state };
}
