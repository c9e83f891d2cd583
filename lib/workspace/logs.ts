import { proxy } from 'comlink';
import type { LogEntry, LogName } from '../model/logs';
import { plural } from '../model/text';
import { hideEntries, isShown, LOG_NAMES, showEntries, type Entry } from './entries';
import { inOwnWorker } from './pool';
import { refresh } from './refresh';
import { notify, whileSaving } from './state';
import { explainFailure } from './storage/failure';
import { journal, logRange, readLog, writeEntries, type SoundLog } from './storage/journal';
import { askToPersist } from './storage/persistence';
import { tellOtherTabs } from './tabs';

/**
 * Shows the entries at once and resolves when they are on disk, to whether any was new. If storage fails they are taken
 * back, the user is told, and it rejects. An id that the log already has is passed over.
 */
export async function addEntries<Name extends LogName>(log: Name, entries: LogEntry<Name>[]): Promise<boolean> {
  const fresh = entries.filter((entry) => !isShown(log, entry));
  if (!fresh.length) return false;
  try {
    await whileSaving(() => {
      const written = writeEntries(log, fresh);
      showEntries(log, fresh);
      return written;
    });
  } catch (error) {
    hideEntries(
      log,
      fresh.map(({ id }) => id),
    );
    notify(`${log === 'labels' ? 'The label' : 'That'} was not saved. ${explainFailure(error)}`, 'error');
    throw error;
  }
  tellOtherTabs({ kind: 'entries', log, entries: fresh });
  if (log === 'labels') askToPersist();
  return true;
}

/** As `addEntries`, and corrections and answers then start a new replay. */
export async function append<Name extends LogName>(log: Name, entries: LogEntry<Name>[]): Promise<void> {
  if (!(await addEntries(log, entries))) return;
  if (log === 'corrections') await refresh();
  if (log === 'answers') void refresh();
}

function oldestFirst(a: Entry & { at?: string }, b: Entry & { at?: string }): number {
  return a.at === b.at ? 0 : a.at! < b.at! ? -1 : 1;
}

async function readSound(log: LogName): Promise<SoundLog<Entry>> {
  if (log !== 'examples') return readLog(log, (entry) => entry);
  const any = await (await journal()).getKey('entries', logRange(log));
  const sound: Entry[] = [];
  const take = proxy((some: Entry[]) => void sound.push(...some));
  return { sound, damaged: any ? await inOwnWorker((engine) => engine.listExamples(take)) : 0 };
}

/** Adds what storage holds of one log to what is shown. */
export async function loadLog(log: LogName): Promise<void> {
  const { sound, damaged } = await readSound(log);
  showEntries(log, sound.sort(oldestFirst));
  if (!damaged) return;
  const what = `${plural(damaged, 'damaged entry', 'damaged entries')} among the stored ${log}`;
  notify(`Left out ${what}. Nothing was deleted, and backups hold all of it.`, 'error');
}

export async function loadLogs(): Promise<void> {
  await Promise.all(LOG_NAMES.map(loadLog));
}
