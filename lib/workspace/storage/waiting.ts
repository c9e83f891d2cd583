import type { IDBPObjectStore } from 'idb';
import { pack, unpack } from '../../model/packed-list';
import type { JournalSchema } from './journal';

/** An entry of the journal, with its key. */
export interface Filed {
  log: string;
  id: string;
  entry: unknown;
}

type Entries = Pick<IDBPObjectStore<JournalSchema, ['entries'], 'entries', 'readwrite'>, 'put'>;

const CHARACTERS_A_PIECE = 1_000_000;

/**
 * Entries that must be stored all or none. A transaction ends as soon as it waits for a file, so they are read first.
 * They can run to hundreds of megabytes, so they wait compressed.
 */
export class WaitingEntries {
  private readonly pieces: Uint8Array[] = [];
  private loose: Filed[] = [];
  private characters = 0;

  /** `characters` is about how long it is as JSON. */
  add(filed: Filed, characters: number): void {
    this.loose.push(filed);
    if ((this.characters += characters) < CHARACTERS_A_PIECE) return;
    this.pieces.push(pack(this.loose));
    [this.loose, this.characters] = [[], 0];
  }

  /** Puts those that are `wanted`, a piece at a time. */
  async putIn(store: Entries, wanted: (filed: Filed) => boolean = () => true): Promise<void> {
    const put = (run: Filed[]): Promise<unknown> =>
      Promise.all(run.filter(wanted).map(async ({ log, id, entry }) => store.put(entry, [log, id])));
    for (const piece of this.pieces) await put(unpack<Filed[]>(piece));
    await put(this.loose);
  }
}
