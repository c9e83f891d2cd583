import type { DBSchema } from 'idb';
import type { Prediction } from '../../model/calibration';
import type { LogEntry, LogName } from '../../model/logs';
import { atomically, connector } from './connect';
import { randomId } from './locks';
import { readInPages, type Page } from './paging';

/** Values are `unknown` because storage is read like any outside file: see guard.ts. */
export interface JournalSchema extends DBSchema {
  entries: { key: [log: string, id: string]; value: unknown };
  /** `restored` is the id of the last restore that was committed. */
  values: { key: 'settings' | 'damagedSettings' | 'backedUp' | 'restored' | 'spareName'; value: unknown };
}

export const JOURNAL = 'doubletake-journal';

/** What the user decided. It is a database of its own, so that a label never waits behind an import's writes. */
export const journal = connector<JournalSchema>(JOURNAL, [
  (database) => {
    database.createObjectStore('entries');
    database.createObjectStore('values');
  },
]);

export function logRange(log: LogName): IDBKeyRange {
  // An array sorts after every string.
  return IDBKeyRange.bound([log], [log, []]);
}

export async function* pagesOfLog(log: LogName): AsyncIterable<Page<JournalSchema['entries']['key'], unknown>> {
  // An example holds a whole turn, and is about a hundred times the size of any other entry.
  yield* readInPages(await journal(), 'entries', log === 'examples' ? 20 : 1000, logRange(log));
}

export interface SoundLog<Entry> {
  sound: Entry[];
  /** How many entries were left out. */
  damaged: number;
}

/** Reads few enough entries at a time that checking them never holds up the page. `kept` gives what to hold of each. */
export async function readLog<Name extends LogName, Entry>(
  log: Name,
  kept: (entry: LogEntry<Name>) => Entry,
): Promise<SoundLog<Entry>> {
  const sound: Entry[] = [];
  let damaged = 0;
  for await (const { values } of pagesOfLog(log)) {
    const whole = (await import('./guard')).soundEntries(log, values);
    sound.push(...whole.map(kept));
    damaged += values.length - whole.length;
  }
  return { sound, damaged };
}

/** With `strict`, it resolves only when the disk has them. */
export async function writeEntries(
  log: LogName,
  entries: readonly { id: string }[],
  durability: IDBTransactionDurability = 'strict',
): Promise<void> {
  const transaction = (await journal()).transaction('entries', 'readwrite', { durability });
  await atomically(transaction, async () => {
    const writes = entries.map((entry) => transaction.store.put(entry, [log, entry.id]));
    // Without this the commit waits for one more turn of the page, which may be busy or gone by then.
    transaction.commit();
    await Promise.all(writes);
  });
}

const PREDICTIONS_A_WRITE = 50;

/** An import can bring a hundred thousand. In small writes they never hold up a label. */
export async function storePredictions(entries: readonly Prediction[]): Promise<void> {
  for (let at = 0; at < entries.length; at += PREDICTIONS_A_WRITE) {
    await writeEntries('predictions', entries.slice(at, at + PREDICTIONS_A_WRITE), 'relaxed');
  }
}

/** The one log that can shrink, since an example stands in for a transcript. */
export async function removeExamples(ids: readonly string[]): Promise<void> {
  const transaction = (await journal()).transaction('entries', 'readwrite');
  await atomically(transaction, () => Promise.all(ids.map((id) => transaction.store.delete(['examples', id]))));
}

/** Makes the name if there is none. Of two tabs that try at once, both get the first one's. */
export async function claimSpareName(): Promise<string> {
  const transaction = (await journal()).transaction('values', 'readwrite');
  return atomically(transaction, async () => {
    const held = await transaction.store.get('spareName');
    if (typeof held === 'string') return held;
    const name = `reviewer-${randomId().slice(0, 4)}`;
    await transaction.store.put(name, 'spareName');
    return name;
  });
}

export async function writeValue(key: JournalSchema['values']['key'], value: unknown): Promise<void> {
  const transaction = (await journal()).transaction('values', 'readwrite', { durability: 'strict' });
  await atomically(transaction, () => transaction.store.put(value, key));
}
