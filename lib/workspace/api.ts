import type { Kept } from '../datasets/eval-set/plan';
import type { Skipped } from '../formats/format';
import type { TranscriptEvent } from '../model/event';
import type { Logs } from '../model/logs';
import type { Settings } from '../model/settings';
import type { FireRow, StopRow, TranscriptSummary } from '../model/summary';
import type { Problem } from '../model/transcript';
import type { ReplayEnd } from '../replay/types';
import type { Outline } from './outline';

/** What screens see of the workspace: summaries only. Bodies load on demand. */
export interface WorkspaceState {
  status: 'opening' | 'ready';
  settings: Settings;
  transcripts: TranscriptSummary[];
  /** Each fire and stop once, however many forks hold it. */
  fires: FireRow[];
  stops: StopRow[];
  logs: Omit<Logs, 'examples'> & { examples: ShownExample[] };
  /** Writes that storage has not confirmed yet. Show something as saved only at zero. */
  saving: number;
  /** How many of the transcripts have been replayed, while a changed setting or engine takes effect. */
  refreshing?: Progress;
  /** From the call for a refresh to its end, so also before and between the steps that show progress. */
  catchingUp?: boolean;
  /** Stored transcripts are missing from the lists until they have been replayed, as after an update. */
  relisting?: boolean;
  /** How far a backup's transcripts have come, once its labels are in. */
  restoring?: Progress;
  deleting?: Progress;
  /** Everything is being erased, from this tab or another. It lasts until the page is reloaded. */
  erasing?: { failure?: string };
  importing?: ImportProgress;
  /** What the last import did, until the user puts it away. */
  report?: ImportReport;
  /** The name for a reviewer who chooses none. It is stored, so that all tabs give the same one. */
  spareName?: string;
  notices: Notice[];
  /** Set while nothing can be saved. */
  fault?: Fault;
  /** When the last backup was made, and how many labels it held. */
  backedUp?: BackedUp;
}

/** The rows that an imported example gives. */
export interface StandIn {
  summary: TranscriptSummary;
  fire?: FireRow;
  stop?: StopRow;
}

/** The example itself stays in storage. One of another schema has only its id. */
export interface ShownExample {
  id: string;
  kept?: Kept;
  standIn?: StandIn;
}

export interface Progress {
  done: number;
  total: number;
}

export interface JobOptions {
  /** From 0 to 1. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

export interface Notice {
  id: number;
  tone: 'info' | 'success' | 'error';
  text: string;
}

export type Fault = 'refused' | 'newer' | 'blocked' | 'closed';

export interface BackedUp {
  at: string;
  labels: number;
}

/** A file with its place in what was dropped. Unlike an `InputFile`, it can be stored and sent to a worker. */
export interface PathedFile {
  path: string;
  blob: Blob;
}

/** A file that the app's own server holds. It is fetched only if it has changed. */
export interface ServedFile {
  path: string;
  url: string;
  size?: number;
  modified?: number;
}

export type IncomingFile = PathedFile | ServedFile;

export interface ImportProgress {
  bytes: number;
  /** Zero until the files have been listed. */
  totalBytes: number;
  transcripts: number;
  /** While one of Doubletake's own files is opened, such as a backup. */
  opening?: { path: string; percent: number };
}

/** Files at hand, or a way to list them that names what it had to leave out. */
export type Listed = IncomingFile[] | ((signal: AbortSignal, skip: (file: Skipped) => void) => Promise<IncomingFile[]>);

export interface ImportReport {
  /** Ids of new transcripts. */
  read: string[];
  grown: string[];
  /** The paths of runs that the workspace held, or that this import brought twice. */
  alreadyHere: string[];
  skipped: Skipped[];
  /** Lines that could not be read, in transcripts that were imported all the same. */
  problems: (Problem & { path: string })[];
  /** How many records of each type no reader knew. */
  unknownRecords: Map<string, number>;
  /** Doubletake's own files, each with a sentence on what was done with it. */
  opened: { path: string; message: string }[];
  stopped?: 'cancelled' | 'failed';
}

/** One transcript, held open in a worker for the replay screen. */
export interface OpenTranscript extends Pick<ReplayEnd, 'summary' | 'traces'> {
  outline: Outline;
  /** The log as it stood for this replay. */
  corrections: Logs['corrections'];
  events(indices: number[]): Promise<TranscriptEvent[]>;
  /** Positions of the events that hold this text, in any letter case, folded text included. */
  find(text: string): Promise<number[]>;
}

export interface Followed {
  /** It stays while the transcript is replayed again. */
  transcript?: OpenTranscript;
  /** How far a replay has come, from 0 to 1, where that takes a while. */
  share?: number;
  error?: string;
}
