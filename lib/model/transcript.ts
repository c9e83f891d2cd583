import type { TranscriptEvent } from './event';

/** What a format can record. A mechanism that needs something absent says that it cannot run. */
export interface Carries {
  exitCodes: boolean;
  thinking: boolean;
  times: boolean;
  prompts: boolean;
  stops: boolean;
  /** Set where the format keeps the calls of tools but not their results. */
  results?: false;
}

export interface Problem {
  line?: number;
  /** Set when it is in a subagent's file or another companion. */
  path?: string;
  message: string;
}

/** The benchmark's own verdict on the run. It is hindsight. */
export interface HiddenTests {
  passed: boolean;
  score?: number;
  source: string;
}

/** What is known of a transcript when its first event is read. */
export interface TranscriptHead {
  /** The file, with the member's name after it for an archive. */
  path: string;
  format: string;
  carries: Carries;
  /** The project's folder. */
  cwd?: string;
  /** A `cd` in one call still holds in the next. */
  persistentShell?: boolean;
}

/** The agent of the runs in which Codex has a second model judge requests for approval. They hold no coding. */
export const APPROVAL_REVIEWER = 'Codex auto-review';

export interface TranscriptInfo extends TranscriptHead {
  /** Decided by the run's opening, so it survives renaming and growing. */
  id: string;
  /** The moment of its last prompt or call. A file that has grown from this one holds that moment too. */
  tip: string;
  /** Which run of its file this is, from 0. */
  ordinal: number;
  nativeId?: string;
  /** A hash of the benchmark task, else of the first message: forks, copies and reruns share it. */
  family: string;
  task?: string;
  title: string;
  project?: string;
  agent: string;
  model?: string;
  startedAt?: string;
  endedAt?: string;
  hiddenTests?: HiddenTests;
  /** One of the runs that ship with the app. */
  example?: boolean;
  /** How many records of each type the reader did not know. */
  unknownRecords: Record<string, number>;
  problems: Problem[];
}

/** Takes one transcript, an event at a time, so that nothing need hold all of it. */
export interface TranscriptSink {
  event(event: TranscriptEvent): void;
  close(info: TranscriptInfo): void | Promise<void>;
}

/** As `TranscriptSink`, but takes at once all the events that are ready. */
export interface BatchSink extends Pick<TranscriptSink, 'close'> {
  events(events: readonly TranscriptEvent[]): void;
}
