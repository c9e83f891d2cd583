import type { EventDraft } from '../model/event';
import type { Carries, TranscriptInfo } from '../model/transcript';
import type { JsonValue } from './text/splitter';

/** A file from anywhere: a drop, a disk, an archive, storage. A browser's `File` and Node's files both fit. */
export interface InputFile {
  /** With forward slashes. */
  path: string;
  size: number;
  chunks(): AsyncIterable<Uint8Array>;
  blob(): Promise<Blob>;
  /** For containers, which are read here and there. Without it they are read through `blob`. */
  ranges?(): Ranges;
}

/** Any part of a file, as it stood when this was made. */
export interface Ranges {
  size: number;
  /** Gives fewer bytes only at the end of the file. */
  read(at: number, length: number): Promise<Uint8Array>;
}

export type RunFacts = Partial<
  Pick<TranscriptInfo, 'nativeId' | 'task' | 'title' | 'project' | 'agent' | 'model' | 'cwd' | 'hiddenTests'> &
    Pick<TranscriptInfo, 'persistentShell' | 'example'> & { carries: Partial<Carries> }
>;

/**
 * Where a reader puts one run. The writer numbers turns, gives moments, mends ill-formed text, drops empty replies,
 * makes repeated call ids distinct, holds a result back until its call has come, and infers a stop wherever a reply
 * with no call after it is followed by a prompt, or by the end of a file whose format marks no stops.
 */
export interface RunWriter {
  /** Give `cwd`, `persistentShell` and `carries` before the first event. */
  describe(facts: RunFacts): void;
  /** An empty `callId` on a call gets one made up; on a result it means the oldest call still without one. */
  emit(event: EventDraft): void;
  /** For a turn whose prompt the transcript does not hold. A prompt starts one by itself. */
  startTurn(): void;
  /** Where the record being read stands. For an event that is held back: any other gets its line by itself. */
  readonly line?: number;
  /** Counts a record of a type that the reader does not know. */
  unknown(type: string): void;
  problem(message: string): void;
}

interface FormatBase {
  /** As `scan --json` prints it. */
  id: string;
  /** The default for a transcript's `agent`. */
  name: string;
  carries: Carries;
}

/** One run, spread over JSON Lines or the items of an array. */
export interface RecordFormat<State = unknown> extends FormatBase {
  shape: 'records';
  /** Sees the file's first few dozen values, which can be any JSON. */
  recognise(records: readonly unknown[]): boolean;
  /** Plain data (no closures or class instances), because the hook saves it between calls. */
  start(): State;
  /** If it throws, that costs this record only. */
  read(state: State, record: Record<string, unknown>, run: RunWriter): void;
  /** `whole` is false when the file ends in a record that is cut off or broken. */
  finish?(state: State, run: RunWriter, whole: boolean): void;
  /** Makes the state quicker to save and load, without changing what it means. */
  pack?(state: State): void;
  /** For a format that may write a subagent's records late. It is not used where the subagents have files. */
  order?(): RecordOrder;
  /** For a format that keeps each subagent in a file of its own. */
  subagents?: SubagentRules<State>;
}

/** Puts a whole file's records in the order that they happened. */
export interface RecordOrder {
  /** Takes the file's next records, and gives those whose place is settled. */
  take(items: readonly JsonValue[]): JsonValue[];
  /** Gives those that it still holds. */
  rest(): JsonValue[];
}

/** Names a subagent by its id or, where the parent never learnt that, by the brief that it was given. */
export interface SubagentCue {
  id?: string;
  brief?: string;
  /** Names all those whose files are in a folder of this name instead. They are read in the order that they began. */
  folder?: string;
  /** Its file is read as far as this time: a later call may wake it again. */
  until?: string;
}

/** The subagents that have a file, and the names of the folders that hold those files. */
export interface SubagentFiles {
  ids: readonly string[];
  folders: readonly string[];
}

export interface SubagentRules<State> {
  /** The subagents whose work comes before this record of their parent. */
  due(state: State, record: Record<string, unknown>, run: RunWriter): SubagentCue[] | undefined;
  /** Says which subagent a cue's brief led to. */
  found?(state: State, cue: SubagentCue & { id: string }): void;
  /** What a record at the top of a subagent's file says of it. */
  origin(record: Record<string, unknown>): { parentId?: string; brief?: string } | undefined;
  timeOf(record: Record<string, unknown>): string | undefined;
  /** Says which subagents have a file, so that copies of their records are left out, and which one `state` reads. */
  setFiles?(state: State, files: SubagentFiles, own?: string): void;
}

/** Whole runs in one JSON value. A file holds one such value, one a line, or an array of them. */
export interface DocumentFormat extends FormatBase {
  shape: 'document';
  recognise(value: unknown): boolean;
  /** Call `startRun` once for each run. That ends the one before. */
  read(value: Record<string, unknown>, startRun: () => RunWriter): void;
}

export type Format = RecordFormat | DocumentFormat;

/** A file that gave no transcript. */
export interface Skipped {
  path: string;
  /** `unreadable` is a transcript or a container that is damaged or past a limit. */
  cause: 'empty' | 'not-a-transcript' | 'unreadable';
  /** A sentence on the cause, without the path. */
  message: string;
  /** Set for Doubletake's own files (`doubletake.eval/1`, `doubletake.settings/1`…), which other layers open. */
  schema?: string;
}
