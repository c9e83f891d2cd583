import type { Action, EventOf } from '../../model/event';
import type { RunWriter } from '../format';
import { CURRENT_JOB, purposeOf } from './actions';
import { amendedEnding, endingOf, type Known } from './endings';
import { enclosed } from './fields';
import type { Ending, Harness } from './markers';

/** What a reader remembers of the exchange so far. Plain data, so that it can be saved between records. */
export interface DialogueState {
  /** Whose notes to look for in output. Left out, any harness's count. */
  harnesses?: Harness[];
  /** Calls that have no result yet, oldest first. One with no action gets no result event. */
  open: Map<string, Action | undefined>;
  calls: number;
  /** The main agent has had a result and not yet answered it, so a prompt now arrives mid-turn. */
  working: boolean;
  /** The main agent has asked to finish, and nothing has turned that down so far. */
  finishing?: { callId: string; at?: string };
  /** The command that is still running in the one terminal. */
  job?: string;
  /** See `linksAsOther` in a call's draft. */
  linksAsOther?: true;
}

export type Subagent = NonNullable<EventOf<'result'>['subagent']>;

export interface Place {
  at?: string;
  agent?: string;
  /** For events that were held back. */
  line?: number;
}

export function startDialogue(harnesses?: Harness[]): DialogueState {
  return { harnesses, open: new Map(), calls: 0, working: false };
}

export const SUBMIT_WORD = /COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT/;
const SUBMIT_COMMAND = new RegExp(`\\b(?:echo|printf) {1,4}["']?(?:${SUBMIT_WORD.source})`);
const NOT_YET = /Thank you for your work on this issue\. Please carefully|Are you sure you want to mark the task/;
const MOST_OPEN = 512;

/** A call that holds several commands becomes several, with `#2`, `#3` after the id. */
export const commandId = (callId: string, index: number): string => (index === 0 ? callId : `${callId}#${index + 1}`);

/** Writes an agent's words, calls and results, and settles what they mean in the same way for every format. */
export class Dialogue {
  constructor(
    readonly state: DialogueState,
    readonly run: RunWriter,
    readonly place: Place = {},
  ) {}

  /** The same dialogue, at a time or in a subagent. */
  from(place: Place): Dialogue {
    return new Dialogue(this.state, this.run, { ...this.place, ...place });
  }

  prompt(text: string, midTurn: boolean = this.state.working): void {
    if (this.place.agent) return this.notice('brief', text);
    const during = midTurn && !this.state.finishing;
    this.settle();
    if (!during) this.state.open.clear();
    this.run.emit({ type: 'prompt', ...this.place, text, midTurn: during || undefined });
  }

  notice(source: EventOf<'notice'>['source'], text: string): void {
    if (source === 'interrupt' || source === 'error') this.pause();
    if (text.trim() !== '') this.run.emit({ type: 'notice', ...this.place, source, text });
  }

  rewound(): void {
    this.notice('interrupt', 'The conversation was rewound to an earlier message.');
  }

  compaction(text: string): void {
    this.run.emit({ type: 'compaction', ...this.place, text });
  }

  think(text: string | undefined): void {
    if (text?.trim()) this.run.emit({ type: 'thinking', ...this.place, text: text.trim() });
  }

  /** Open models write their thinking into the reply, between tags. */
  reply(text: string): void {
    const tag = /^\s*<(think|thinking)>/.exec(text)?.[1];
    const { inside, outside } = tag ? enclosed(text, `<${tag}>`, `</${tag}>`) : { inside: [], outside: text };
    this.think(inside.join('\n\n'));
    if (outside.trim() === '') return;
    this.pause();
    this.run.emit({ type: 'reply', ...this.place, text: outside.trim() });
  }

  /** A call by its tool's name. */
  call(id: string | undefined, tool: string, input: unknown, linksAsId?: string): void {
    const purpose = purposeOf(tool, input);
    const callId = id ?? `call-${this.state.calls + 1}`;
    if (Array.isArray(purpose)) {
      return purpose.forEach((action, index) =>
        this.act(commandId(callId, index), tool, action, linksAsId && commandId(linksAsId, index)),
      );
    }
    this.awaitResult(callId, undefined);
    if ('thought' in purpose) return this.think(purpose.thought);
    this.reply(purpose.finish);
    this.finish(callId);
  }

  /** A call whose action the reader may know better than its tool's name tells. */
  callAs(action: Action | false | undefined, id: string | undefined, tool: string, input: unknown): void {
    if (action) this.act(id ?? '', tool, action);
    else this.call(id, tool, input);
  }

  act(callId: string, tool: string, given: Action, linksAsId?: string): void {
    const typed = given.kind === 'poll' && given.jobId === CURRENT_JOB;
    const action = typed ? { ...given, jobId: this.state.job ?? 'terminal' } : given;
    this.awaitResult(callId, action);
    this.pause();
    const call = { type: 'call' as const, ...this.place, callId, tool, action, ...(linksAsId && { linksAsId }) };
    this.run.emit(this.state.linksAsOther ? { linksAsOther: true, ...call } : call);
    if (this.place.agent) return;
    this.state.finishing = undefined;
    if (action.kind === 'shell' && SUBMIT_COMMAND.test(action.command)) this.finish(callId);
  }

  /** With no id, it answers the oldest open call. */
  result(id: string | undefined, text: string, known: Known = {}, subagent?: Subagent): void {
    const { state } = this;
    const callId = id ?? this.oldestOpen();
    if (callId === undefined) return this.notice('system', text);
    const isOpen = state.open.has(callId);
    const action = isOpen ? state.open.get(callId) : ({ kind: 'other', input: '' } as const);
    state.open.delete(callId);
    const first = endingOf(action ?? { kind: 'other', input: '' }, text, known, state.harnesses);
    const amended = action && !state.harnesses ? amendedEnding(action, text, known) : undefined;
    const ending = amended ?? first;
    const finishing = state.finishing?.callId === callId;
    // A submit command that was accepted ends the run before any exit code is reported.
    if (finishing && (ending.status !== 'ok' || ending.exitCode !== undefined || NOT_YET.test(text))) {
      state.finishing = undefined;
      if (!action) this.notice('system', text);
    }
    if (action) {
      const left = ending.status === 'running' ? callId : undefined;
      const jobId = action.kind === 'poll' ? action.jobId : (ending.jobId ?? left);
      if (ending.status === 'running') state.job = jobId;
      const child = subagent ?? (action.kind === 'delegate' ? { present: false } : undefined);
      const result = { type: 'result' as const, ...this.place, callId, ...first, jobId, subagent: child };
      this.run.emit(amended ? { ...result, amended: { ...amended, jobId } } : result);
    }
    if (!this.place.agent) state.working = ending.status !== 'denied' && ending.status !== 'interrupted';
    if (finishing) this.settle();
  }

  /** News of a job that no call asked for. */
  job(jobId: string, { status, output, exitCode, truncated }: Ending): void {
    const ended = status ?? (exitCode ? 'error' : 'ok');
    this.run.emit({ type: 'job', ...this.place, jobId, status: ended, output, exitCode, truncated });
  }

  /** The kind of a call that has no result yet. */
  kindOf(id: string | undefined): Action['kind'] | undefined {
    return this.state.open.get(id ?? '')?.kind;
  }

  oldestOpen(): string | undefined {
    return this.state.open.keys().next().value;
  }

  /** The agent asks to finish. It becomes the stop once it is accepted, or once nothing else follows. */
  finish(callId = ''): void {
    if (!this.place.agent) this.state.finishing = { callId, at: this.place.at };
  }

  /** Call it at the end of a run, so that a finish with no answer counts. */
  settle(): void {
    if (this.state.finishing) this.from({ at: this.place.at ?? this.state.finishing.at }).stop();
  }

  stop(inferred?: true): void {
    if (this.place.agent) return;
    this.state.finishing = undefined;
    this.pause();
    this.run.emit({ type: 'stop', ...this.place, inferred });
  }

  /** Whatever the user says next starts a turn. */
  pause(): void {
    if (!this.place.agent) this.state.working = false;
  }

  private awaitResult(callId: string, action: Action | undefined): void {
    const { open } = this.state;
    this.state.calls++;
    // An edit's text can be huge, and its result needs only its kind.
    open.set(callId, action?.kind === 'edit' ? { kind: 'edit', changes: [] } : action);
    if (open.size > MOST_OPEN) open.delete(this.oldestOpen()!);
  }
}
