import type { EventDraft, EventOf, TranscriptEvent } from '../../model/event';
import { hash } from '../../model/hash';
import { clip, detach } from '../../model/text';
import { assignmentIn } from '../claude-code/teammates';
import type { RunFacts, RunWriter } from '../format';
import { LIMITS } from '../limits';
import { servedCall, servedEnding } from '../toolsets';
import { callMoment, foldResult, isDistinctive, promptMoment, sideMoment, startChain } from './moments';
import { extendOpening } from './opening';
import type { Lane, ResultDraft, RunState } from './state';
import { tidy } from './tidy';
import { extendTitle, titleOf } from './title';

type Draft<Type extends EventDraft['type']> = Extract<EventDraft, { type: Type }>;

/** Bounds on what a huge or hostile file can make the writer hold. */
const MOST_WAITING = 512;
const MOST_UNKNOWN_TYPES = 100;
const MOST_REMEMBERED_IDS = 20_000;

const NAMES_A_CALL = /(?:tool|function)[-_. ]?(?:call|use|request|result|response)/i;

const isAside = (event: TranscriptEvent): boolean =>
  event.type === 'notice' ? event.source !== 'stop-hook' && event.source !== 'task' : event.type === 'compaction';

/** Turns a reader's drafts into events. They gather in `events`, so that a sink's error is never taken for a reader's. */
export class Writer implements RunWriter {
  events: TranscriptEvent[] = [];
  /** Where the record being read stands, and the subagent whose file that is. */
  source: { line?: number; path?: string; agent?: string } = {};

  constructor(readonly state: RunState) {}

  get line(): number | undefined {
    return this.source.line;
  }

  describe(facts: RunFacts): void {
    if (this.source.agent) return;
    const known: Record<string, unknown> = this.state.facts;
    for (const [name, value] of Object.entries(facts)) {
      if (value === undefined || value === '') continue;
      if (name === 'carries') known.carries = { ...this.state.facts.carries, ...facts.carries };
      else known[name] = typeof value === 'string' ? clip(value, 1000).toWellFormed() : value;
    }
  }

  unknown(type: string): void {
    const { unknown } = this.state;
    const name = unknown.has(type) || unknown.size < MOST_UNKNOWN_TYPES ? clip(type, 80).toWellFormed() : '(others)';
    unknown.set(name, (unknown.get(name) ?? 0) + 1);
  }

  problem(message: string): void {
    const { problems } = this.state;
    const { line, path } = this.source;
    // Line 0 is a fault of the whole file, which is listed however many came before it.
    if (problems.length >= LIMITS.problems + (line === 0 ? 1 : 0)) this.state.furtherProblems++;
    else problems.push({ line: line || undefined, path, message: clip(message, 500).toWellFormed() });
  }

  emit(draft: EventDraft): void {
    if (this.source.agent) draft.agent ??= this.source.agent;
    if (this.source.line) draft.line ??= this.source.line;
    const lane = this.laneOf(draft.agent);
    if (draft.type === 'call') return this.call(draft, lane);
    tidy(draft);
    switch (draft.type) {
      case 'prompt':
        return this.prompt(draft, lane);
      case 'result':
        return this.result(draft, lane);
      case 'stop':
        return this.stop(draft, lane);
      case 'notice':
        return this.notice(draft, lane);
      case 'reply':
      case 'thinking':
        return this.words(draft, lane);
      default:
        this.place(draft, sideMoment(lane.chain, draft.type));
    }
  }

  startTurn(): void {
    const { state } = this;
    if (this.source.agent) return;
    this.inferStop();
    if (state.turnBegun) state.turn++;
    state.turnBegun = state.working = false;
  }

  /** `whole` is false for a file that is cut off or damaged at its end, which is never a stop. */
  end(whole: boolean): void {
    const { facts, format, callIds, unknown } = this.state;
    this.source = {};
    // With none of its work read, a run would look clean.
    const unread = callIds.size === 0 && [...unknown.keys()].find((type) => NAMES_A_CALL.test(type));
    if (unread)
      this.problem(
        `Its calls of tools are in a form that no reader knows (${unread}), so it shows no checks or edits.`,
      );
    if (whole && !(facts.carries?.stops ?? format.carries.stops)) this.inferStop();
  }

  private laneOf(agent = ''): Lane {
    let lane = this.state.lanes.get(agent);
    if (!lane) this.state.lanes.set(agent, (lane = { chain: startChain(agent), open: [], early: [] }));
    return lane;
  }

  private place(draft: EventDraft, moment: string): void {
    const { state } = this;
    const event = draft as TranscriptEvent;
    event.moment = moment;
    event.turn = state.turn;
    const { at } = event;
    if (at && !event.agent) {
      if (!state.startedAt || at < state.startedAt) state.startedAt = at;
      if (!state.endedAt || at > state.endedAt) state.endedAt = at;
    }
    extendOpening(state.opening, event, state.facts.nativeId ?? '', state.format.shape === 'records');
    if (!event.agent) state.stopped = event.type === 'stop' || (state.stopped && isAside(event));
    state.events++;
    this.events.push(event);
  }

  private noteFirst(text: string, isPrompt: boolean): void {
    const { first, callIds } = this.state;
    if (first && !isPrompt) return;
    if (!first?.isPrompt) this.state.first = { title: titleOf(text), family: hash('first', text.trim()), isPrompt };
    // Once there is work to judge, a later prompt is hindsight, and an audit's card shows the title.
    else if (callIds.size === 0) first.title = extendTitle(first.title, text);
  }

  private prompt(draft: Draft<'prompt'>, lane: Lane): void {
    const { state } = this;
    const { text, agent, at, line } = draft;
    if (agent) return this.notice({ type: 'notice', source: 'brief', text, agent, at, line }, lane);
    if (!draft.midTurn) this.startTurn();
    state.turnBegun = true;
    this.noteFirst(text, true);
    this.place(draft, (state.tip = promptMoment(lane.chain, text)));
  }

  private notice(draft: Draft<'notice'>, lane: Lane): void {
    if (!draft.agent) {
      if (draft.source === 'stop-hook') this.inferStop();
      if (draft.source === 'interrupt' || draft.source === 'error') this.state.lastReply = undefined;
      if (draft.source === 'brief') this.noteFirst(draft.text, true);
      if (draft.source === 'task' && !this.state.first) this.state.assignment ||= titleOf(assignmentIn(draft.text));
    }
    if (!draft.linksAsPrompt) return this.place(draft, sideMoment(lane.chain, 'notice'));
    delete draft.linksAsPrompt;
    this.place(draft, promptMoment(lane.chain, draft.text));
  }

  private words(draft: Draft<'reply' | 'thinking'>, lane: Lane): void {
    if (!/\S/.test(draft.text)) return;
    if (!draft.agent) {
      this.state.turnBegun = true;
      if (draft.type === 'reply') {
        this.state.working = true;
        this.state.lastReply = { gist: draft.text.slice(0, 200), at: draft.at, line: draft.line };
        this.noteFirst(draft.text, false);
      }
    }
    this.place(draft, sideMoment(lane.chain, draft.type));
  }

  private distinctId(ownId: string): string {
    const { callIds } = this.state;
    // Random ids repeat only by fault, so a huge run need not remember them all.
    if (isDistinctive(ownId) && callIds.size > MOST_REMEMBERED_IDS) return ownId;
    const count = (callIds.get(ownId) ?? 0) + 1;
    callIds.set(ownId, count);
    if (ownId && count === 1) return ownId;
    // The suffix of a call's later commands stays last.
    return this.distinctId(ownId ? ownId.replace(/(#\d+)?$/, `~${count}$1`) : `call-${count}`);
  }

  private call(draft: Draft<'call'>, lane: Lane): void {
    const { state } = this;
    const ownId = detach(draft.callId).toWellFormed();
    draft.callId = this.distinctId(ownId);
    const known = servedCall(draft, state.facts.cwd);
    if (known) draft.action = known.action;
    tidy(draft);
    const { linksAsOther, linksAsId, unlinked } = draft;
    const linkedId = linksAsId?.toWellFormed() ?? ownId;
    // What a toolset's call does is no part of its moment, so that learning another set moves none.
    const moment = unlinked
      ? sideMoment(lane.chain, 'call', ownId)
      : callMoment(lane.chain, linkedId, draft.tool, known || linksAsOther ? undefined : draft.action);
    if (linksAsOther) delete draft.linksAsOther;
    if (linksAsId) delete draft.linksAsId;
    if (unlinked) delete draft.unlinked;
    if (!draft.agent) {
      state.turnBegun = state.working = true;
      state.lastReply = undefined;
      if (!unlinked) state.tip = moment;
    }
    this.place(draft, moment);
    const folds = !unlinked && !isDistinctive(linkedId);
    const open = { callId: draft.callId, ownId, served: known?.served, unlinked, folds };
    if (lane.open.push(open) > MOST_WAITING) lane.open.shift();
    const early = lane.early.findIndex((result) => result.callId === ownId);
    if (early >= 0) this.result(lane.early.splice(early, 1)[0]!, lane);
  }

  private result(draft: ResultDraft, lane: Lane): void {
    const wanted = draft.callId.toWellFormed();
    const index = wanted ? lane.open.findLastIndex((call) => call.ownId === wanted) : 0;
    const call = index < 0 ? undefined : lane.open.splice(index, 1)[0];
    if (!call) {
      const answered = this.state.callIds.has(wanted) && isDistinctive(wanted);
      if (wanted && !answered && lane.early.push(draft) > MOST_WAITING / 16) lane.early.shift();
      return;
    }
    draft.callId = call.callId;
    if (draft.subagent?.id && this.state.lanes.has(draft.subagent.id)) draft.subagent.present = true;
    this.place(draft, sideMoment(lane.chain, call.unlinked ? 'call' : 'result'));
    if (call.folds) foldResult(lane.chain, draft.output, draft.exitCode);
    if (draft.amended) {
      tidy(Object.assign(draft, draft.amended));
      delete draft.amended;
    }
    if (call.served) Object.assign(draft, servedEnding(call.served, draft), draft.truncated && { truncated: true });
  }

  private stop(draft: Draft<'stop'>, lane: Lane): void {
    const { state } = this;
    if (draft.agent || !state.working) return;
    const moment = sideMoment(lane.chain, 'stop', state.lastReply?.gist);
    state.working = false;
    state.lastReply = undefined;
    if (!draft.withdrawn) this.place(draft, moment);
  }

  private inferStop(): void {
    const reply = this.state.lastReply;
    if (!reply) return;
    const stop: Omit<EventOf<'stop'>, 'moment' | 'turn'> = { type: 'stop', inferred: true };
    this.stop({ ...stop, at: reply.at, line: reply.line }, this.laneOf());
  }
}
