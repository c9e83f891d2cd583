import { eventsAtStop, follow, infoSoFar, type Followed } from '../../formats/follow';
import type { RecordFormat } from '../../formats/format';
import { FORMATS } from '../../formats/readers';
import { RecordRun } from '../../formats/run/records';
import { headOf } from '../../formats/run/state';
import { Writer } from '../../formats/run/writer';
import type { Recalled } from '../../mechanisms/mechanism';
import type { TranscriptEvent } from '../../model/event';
import { hash } from '../../model/hash';
import type { Question } from '../../model/question';
import type { Settings } from '../../model/settings';
import type { TranscriptHead } from '../../model/transcript';
import { startReplay } from '../../replay/replay';
import type { Replay } from '../../replay/stream';
import type { HookInput } from './input';
import { noteEvent, unwrittenDrafts } from './recent';
import type { Session } from './session';
import type { TranscriptFile } from './transcript';

export interface EngineOptions {
  settings: Settings;
  asksModel: boolean;
  remembers: boolean;
}

/** A file that ends longer ago is a recording being played, and the time since then is no wait of the agent's. */
const LONGEST_PAUSE_MS = 24 * 3_600_000;

/** The replay, taken up where a session left it. It changes the session in place. */
export class Engine {
  private replay?: Replay;
  private followed?: Followed;
  private readonly history = new Map<string, Recalled[]>();

  constructor(
    private readonly session: Session,
    private readonly input: HookInput,
    private readonly options: EngineOptions,
  ) {}

  async catchUp(file: TranscriptFile): Promise<void> {
    const { session } = this;
    session.followed = await follow(file, session.followed, (event, head) => this.push(event, head));
    session.fingerprint = session.followed && file.fingerprint(session.followed.offset);
  }

  /** Goes on to the host's event, through whatever the file lacks. Save the session first: the file will bring it all. */
  runAhead(): void {
    const { session, input } = this;
    const followed = (this.followed = session.followed ?? this.nothingRead());
    const { run, reader } = followed.progress;
    const writer = new Writer(run);
    const drafts = unwrittenDrafts(session.recent);
    if (drafts.length > 0) {
      (FORMATS.find(({ id }) => id === run.format.id) as RecordFormat).finish?.(reader, writer, false);
      const isRecording = Date.now() - Date.parse(run.endedAt ?? '') > LONGEST_PAUSE_MS;
      for (const draft of drafts) writer.emit(isRecording ? { ...draft, at: undefined } : draft);
    }
    const ending = input.occasion === 'stop' ? eventsAtStop(followed, input.reply) : [];
    for (const event of [...writer.events, ...ending]) this.push(event, headOf(run));
  }

  /** What the mechanisms would have asked a model about the events of this call. */
  questions(): Question[] {
    return this.replay && this.followed ? this.replay.finish(infoSoFar(this.followed)).questions : [];
  }

  private nothingRead(): Followed {
    const { host, transcript = '', cwd } = this.input;
    const run = new RecordRun(host.format, { path: transcript, companions: [] }, () => {});
    run.writer.describe({ cwd });
    return { offset: 0, line: 1, progress: run.progress };
  }

  private push(event: TranscriptEvent, head: TranscriptHead): void {
    const { session, options } = this;
    if (!this.replay) {
      const { settings, asksModel, remembers } = options;
      const history = remembers ? this.history : undefined;
      const given = { settings, history, answers: session.answers, questions: asksModel };
      this.replay = startReplay((session.head ??= head), given, session.replay);
      session.replay = this.replay.state;
    }
    const recalled = event.type === 'prompt' && session.recalled.get(hash(event.text));
    if (recalled) this.history.set(event.moment, recalled);
    noteEvent(session.recent, event, this.replay.push(event), this.input.host.namesCalls);
  }
}
