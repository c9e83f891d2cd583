import type { EventOf, TranscriptEvent } from '../model/event';
import { normalise, resolve } from './paths';
import { parseCommand } from './shell/parse';
import { understand, type Understood } from './shell-call';
import { folderOf, type EvidenceContext, type EvidenceState } from './state';

type Call = EventOf<'call'>;

/** Calls that never get a result must not pile up in a huge file. */
export const MOST_AWAITING = 256;

/** Parses each command line of a transcript once. It is outside the state, which must stay plain data. */
export class CommandLines {
  private readonly ahead = new Map<Call, Understood>();
  private readonly awaiting = new Map<Call, Understood>();

  constructor(
    private readonly state: EvidenceState,
    private readonly context: EvidenceContext,
  ) {}

  private folderFor({ action, agent }: Call): string {
    const followed = folderOf(this.state, agent);
    if (action.kind !== 'shell' || !action.cwd) return followed;
    const given = resolve(this.state.root ?? '.', normalise(action.cwd));
    if (given === followed || !this.context.head.persistentShell) return given;
    // Claude Code now and then notes a call's folder only when the call has moved the shell there.
    const { command, dialect } = action;
    const endsThere = (cwd: string): boolean =>
      parseCommand(command, { cwd, root: this.state.root, dialect }).cwd === given;
    return endsThere(followed) && !endsThere(given) ? followed : given;
  }

  private parse(call: Call, command: string): Understood {
    const { moment, callId, turn, agent, action } = call;
    const [cwd, dialect] = [this.folderFor(call), action.kind === 'shell' ? action.dialect : undefined];
    return understand(this.state, this.context, { moment, callId, turn, agent, command, cwd, dialect });
  }

  /**
   * One command straight after another parses twice as fast, so this parses those from `events[from]` on, as far as one
   * that may move the shell. It waits until the project's folder is known, since until then any command may set that.
   */
  lookAhead(events: readonly TranscriptEvent[], from: number): void {
    if (this.ahead.size > 0 || this.state.root === undefined) return;
    for (let at = from; at < events.length; at++) {
      const event = events[at]!;
      if (event.type !== 'call' || event.action.kind !== 'shell') continue;
      const understood = this.parse(event, event.action.command);
      this.ahead.set(event, understood);
      if (this.context.head.persistentShell && understood.plan.cwd !== folderOf(this.state, event.agent)) return;
    }
  }

  atCall(call: Call, command: string): Understood {
    const early = this.ahead.get(call);
    this.ahead.delete(call);
    // The result of a still earlier call may have moved the shell since.
    const understood = early?.call.cwd === this.folderFor(call) ? early : this.parse(call, command);
    this.awaiting.set(call, understood);
    if (this.awaiting.size > MOST_AWAITING) this.awaiting.delete(this.awaiting.keys().next().value!);
    return understood;
  }

  atResult(call: Call, command: string): Understood {
    const understood = this.awaiting.get(call) ?? this.parse(call, command);
    this.awaiting.delete(call);
    return understood;
  }
}
