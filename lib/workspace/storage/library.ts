import type { DBSchema, IDBPTransaction, StoreNames } from 'idb';
import type { Skipped } from '../../formats/format';
import type { Passage, Recalled } from '../../mechanisms/mechanism';
import type { EventOf } from '../../model/event';
import type { Fire, Stop } from '../../model/fire';
import type { FireRow, StopRow, TranscriptSummary } from '../../model/summary';
import type { ReplayState } from '../../replay/stream';
import type { PathedFile } from '../api';
import type { Asked } from '../asked';
import { atomically, connector } from './connect';

/** A transcript that the workspace keeps: which run of which source it is. */
export interface Holding {
  id: string;
  /** The id that the reader gave. It differs from `id` where two different runs were given the same one. */
  runId: string;
  sourceId: string;
  path: string;
  ordinal: number;
}

/** All that the page holds of a transcript. */
export interface Listing {
  summary: TranscriptSummary;
  fires: FireRow[];
  stops: StopRow[];
  /** See `stampFor`. */
  stamp: string;
  /** Tells which corrections bear on it. */
  checkMoments: string[];
  /** Tells which model answers bear on it. A workspace without any asks nothing. */
  asked?: Asked;
  /** The project that its `Memory` belongs to. */
  project?: string;
  /** The signature of the `Recalls` that it was replayed with; empty for none. */
  recalled: string;
}

/** Where it has `pieces`, its own lists of rows are empty. See `packing.ts`. */
export type StoredListing = Listing & { pieces?: string[] };

/** Enough of a run to tell whether another file holds less of it, more of it, or something else. */
export interface Extent {
  tip: string;
  /** The mark of the last reply, where that comes after the tip. */
  ending?: string;
  /** The moments of the main agent's prompts and calls, and a mark for each of its replies, joined by spaces. */
  moments: string;
  events: number;
  tested: boolean;
}

/** A prompt, with the state of the replay that a fire on it would take up. */
export interface PlacedPrompt extends Pick<ReplayState, 'index' | 'opening' | 'interrupted'> {
  event: EventOf<'prompt'>;
  earlierReply?: string;
}

/** What a transcript gives to the gate's memory, and asks of it. */
export interface Memory {
  project: string;
  since: string;
  /** The two parts of a packed list. Read them with `promptsOf`. */
  earlierPrompts?: Uint8Array[];
  prompts: PlacedPrompt[];
  passages: Passage[];
}

/** What a transcript's prompts recall. Most recall nothing, and have no record. */
export interface Recalls {
  signature: string;
  byPrompt: [moment: string, Recalled[]][];
}

/** The state of a project when its recalls were last worked out, and their signatures by transcript. */
export interface Shelf {
  project: string;
  stamp: string;
  signatures: Map<string, string>;
}

/** What came of a file the last time that it was dropped. */
export interface Seen {
  transcriptIds: string[];
  skipped: Skipped[];
}

/** A source from a backup, waiting for the restore to be committed. */
export interface Staged {
  restoreId: string;
  sourceId: string;
  holdings: Holding[];
}

/** The fires and stops on one stretch of events. Those that share a scene object store it only once. */
export interface Bodies {
  fires: Fire[];
  stops: Stop[];
}

/** `recalled` is for fires of the gate's memory that were found after the replay. */
export type BodiesKind = 'replayed' | 'recalled';

interface LibrarySchema extends DBSchema {
  sources: { key: string; value: PathedFile[] };
  holdings: { key: string; value: Holding; indexes: { runId: string; sourceId: string } };
  staged: { key: string; value: Staged };
  // The rest is a cache.
  listings: { key: string; value: StoredListing };
  extents: { key: string; value: Extent };
  bodies: { key: [transcriptId: string, kind: BodiesKind, page: number]; value: Bodies };
  memories: { key: string; value: Memory; indexes: { project: string } };
  recalls: { key: string; value: Recalls };
  shelves: { key: string; value: Shelf };
  seen: { key: string; value: Seen; indexes: { transcriptIds: string } };
}

export const LIBRARY = 'doubletake-library';

/** The user's files, and what was worked out from them. */
export const library = connector<LibrarySchema>(LIBRARY, [
  (database) => {
    database.createObjectStore('sources');
    const holdings = database.createObjectStore('holdings', { keyPath: 'id' });
    holdings.createIndex('runId', 'runId');
    holdings.createIndex('sourceId', 'sourceId');
    database.createObjectStore('staged', { keyPath: 'sourceId' });
    database.createObjectStore('listings');
    database.createObjectStore('extents');
    database.createObjectStore('bodies');
    database.createObjectStore('memories').createIndex('project', 'project');
    database.createObjectStore('recalls');
    database.createObjectStore('shelves', { keyPath: 'project' });
    database.createObjectStore('seen').createIndex('transcriptIds', 'transcriptIds', { multiEntry: true });
  },
]);

export type LibraryWrite = IDBPTransaction<LibrarySchema, StoreNames<LibrarySchema>[], 'readwrite'>;

/** One transaction over the whole library, so that a killed tab leaves each transcript whole or absent. */
export async function writeLibrary<Result>(work: (write: LibraryWrite) => Promise<Result>): Promise<Result> {
  const database = await library();
  const write = database.transaction([...database.objectStoreNames], 'readwrite');
  return atomically(write, () => work(write));
}

/** All of a transcript's pages, or those of one kind. An array sorts after every string and number. */
export function bodiesRange(...start: [transcriptId: string, kind?: BodiesKind]): IDBKeyRange {
  return IDBKeyRange.bound(start, [...start, []]);
}
