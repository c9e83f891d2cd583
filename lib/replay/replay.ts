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
import type { Fire, Scene, Stop } from '../model/fire';
import { hash } from '../model/hash';
import type { Json } from '../model/json';
import type { Ask, Question } from '../model/question';
import { nativeCallId, targetId } from '../model/target';
import type { TranscriptHead, TranscriptInfo } from '../model/transcript';
import type { MechanismId } from '../model/words';
import { correctionsByCall } from './corrections';
import { NO_SCENE, sceneAfter, sceneClipper, sceneWith } from './scene';
import { citeTurn, stratumOf } from './stops';
import { summarise } from './summarise';
import type { Carried, ReplayOptions, ReplayResult } from './types';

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

export interface Replay {
  /** Returns the fires on this event. */
  push(event: TranscriptEvent): Fire[];
  /** As `push` for each in turn, and faster. */
  pushAll(events: readonly TranscriptEvent[]): void;
  /** Call it between turns: what `options.carried` needs to replay the next turn alone. */
  carried(): Carried;
  finish(info: TranscriptInfo): ReplayResult;
  state: ReplayState;
}

/** A step, with the transcript's opening as it then stood. */
type Placed = Step & Pick<ReplayState, 'opening'>;

/** Each stage takes this many events before the next one starts, so that its code stays in the processor's cache. */
const BATCH = 1024;

const NOTHING_SAID: Step['said'] = [];

const byIndex = (a: { index: number }, b: { index: number }): number => a.index - b.index;

/** Feeds events and what they show to every mechanism, in order. None of them can see ahead. */
export function startReplay(head: TranscriptHead, options: ReplayOptions = {}, resumed?: ReplayState): Replay {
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
  const fires = new Map<string, Fire>();
  const questions = new Map<string, { index: number; question: Question }>();
  const findings: Finding[] = [];
  const stops: Stop[] = [];
  let turnStart = 0;
  let toolCalls = 0;
  let step: Placed;
  let fresh: Fire[] = [];
  const clipScene = options.lean ? (): Scene => NO_SCENE : sceneClipper();

  function record(mechanism: MechanismId, draft: FireDraft): string {
    const { event } = step;
    const call = event.type === 'call' ? event : step.call;
    const target = { moment: draft.moment ?? (call ?? event).moment, mechanism, subject: draft.subject ?? '' };
    const id = targetId(target);
    if (fires.has(id)) return id;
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
    fires.set(id, fire);
    fresh.push(fire);
    return id;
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
        const answer = options.answers?.get(id);
        return answer?.type === ask.type ? answer : undefined;
      },
      fire: (draft) => record(mechanism, draft),
      addHindsight(fireId, hindsight) {
        const fire = fires.get(fireId);
        if (fire) Object.assign((fire.hindsight ??= {}), hindsight);
      },
    };
  }

  const running = MECHANISMS.filter(({ id }) => !settings.off.includes(id)).map((mechanism: Mechanism) => {
    const context = contextFor(mechanism.id);
    state.mechanisms[mechanism.id] ??= mechanism.start(context, options.carried?.mechanisms[mechanism.id]);
    return { mechanism, context, own: state.mechanisms[mechanism.id] };
  });

  function stepAt(event: TranscriptEvent, at: number, events: readonly TranscriptEvent[]): Placed {
    const index = state.index++;
    const newTurn = event.turn !== state.turn;
    state.turn = event.turn;
    if (newTurn) turnStart = findings.length;
    state.scene = sceneAfter(state.scene, event, newTurn);

    const answered = event.type === 'result' ? state.awaiting.get(event.callId) : undefined;
    if (answered) state.awaiting.delete(answered.call.callId);
    const said = answered && event.type === 'result' ? saidIn(answered.call, event) : NOTHING_SAID;
    if (said.length > 0) state.scene = sceneWith(state.scene, said);
    const learned = readEvidence(events, at, index, answered?.call);
    for (const finding of learned.findings) findings.push(finding);
    if (event.type === 'call') {
      if (nativeCallId(event.callId) === event.callId) toolCalls++;
      state.opening ||= event.moment;
      state.awaiting.set(event.callId, { call: event, intent: learned.intent });
      if (state.awaiting.size > MOST_AWAITING) state.awaiting.delete(state.awaiting.keys().next().value!);
    }
    if (event.type === 'stop') {
      const ofTurn = findings.slice(turnStart);
      stops.push({
        moment: event.moment,
        turn: event.turn,
        index,
        inferred: event.inferred ?? false,
        stratum: stratumOf(ofTurn),
        scene: clipScene(state.scene),
        ...(options.lean ? { evidence: [] } : citeTurn(ofTurn)),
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

  function pushBatch(events: readonly TranscriptEvent[]): Fire[] {
    const steps = events.map(stepAt);
    fresh = [];
    for (const { mechanism, own, context } of running) for (step of steps) mechanism.step(own, step, context);
    const interruption = fresh.sort(byIndex).find((fire) => fire.interrupts);
    if (interruption) {
      for (const fire of fresh) fire.followsFire ||= fire.index > interruption.index;
      state.interrupted = true;
    }
    return fresh;
  }

  function pushAll(events: readonly TranscriptEvent[]): void {
    for (let at = 0; at < events.length; at += BATCH) pushBatch(events.slice(at, at + BATCH));
  }

  function carried(): Carried {
    const mechanisms: Carried['mechanisms'] = {};
    for (const { mechanism, own } of running) if (mechanism.carry) mechanisms[mechanism.id] = mechanism.carry(own);
    return structuredClone({ evidence: carryEvidence(state.evidence), mechanisms });
  }

  function finish(info: TranscriptInfo): ReplayResult {
    const reports = new Map<MechanismId, Report>();
    for (const { mechanism, own, context } of running) {
      reports.set(mechanism.id, mechanism.finish?.(own, info, context) ?? {});
    }
    const tally = { events: state.index, turns: state.turn, toolCalls };
    return summarise({
      info,
      tally,
      findings,
      stops,
      fires: [...fires.values()].sort(byIndex),
      questions: [...questions.values()].sort(byIndex).map(({ question }) => question),
      reports,
    });
  }

  return { push: (event) => pushBatch([event]), pushAll, carried, finish, state };
}

/** Replays events that are at hand. It holds one batch of them at a time, so `events` may be a long generator. */
export function replay(info: TranscriptInfo, events: Iterable<TranscriptEvent>, options?: ReplayOptions): ReplayResult {
  const run = startReplay(info, options);
  const batch: TranscriptEvent[] = [];
  for (const event of events) if (batch.push(event) === BATCH) run.pushAll(batch.splice(0));
  run.pushAll(batch);
  return run.finish(info);
}
