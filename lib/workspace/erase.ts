import { haltWorkers } from './pool';
import { useWorkspace } from './state';
import { atomically } from './storage/connect';
import { explainFailure } from './storage/failure';
import { journal } from './storage/journal';
import { writeLibrary } from './storage/library';
import { exclusively, workersGone } from './storage/locks';
import { tellOtherTabs } from './tabs';

/** Only a reload undoes this. */
function halt(): void {
  haltWorkers();
  useWorkspace.setState({ erasing: {} });
}

function clearLibrary(): Promise<unknown> {
  return writeLibrary((write) =>
    Promise.all(Array.from(write.objectStoreNames, (name) => write.objectStore(name).clear())),
  );
}

async function clearJournal(): Promise<unknown> {
  const database = await journal();
  const write = database.transaction(['entries', 'values'], 'readwrite', { durability: 'strict' });
  // A model's answer may still be on its way, and would be written behind this.
  database.close();
  return atomically(write, () =>
    Promise.all([write.objectStore('entries').clear(), write.objectStore('values').clear()]),
  );
}

/**
 * Empties both databases and forgets model keys, and every open tab then starts afresh. Workers end first, or an import
 * would store more behind it. The labels go last, so an erase that is cut short leaves them all.
 */
export function eraseWorkspace(): void {
  void exclusively('erase', async () => {
    tellOtherTabs({ kind: 'erasing' });
    halt();
    await workersGone();
    await clearLibrary();
    await clearJournal();
    tellOtherTabs({ kind: 'erased' });
    startAfresh();
    // The lock goes with the page, so that other tabs have the news first.
    await new Promise(() => {});
  }).catch((error: unknown) => useWorkspace.setState({ erasing: { failure: explainFailure(error) } }));
}

/** While another tab erases. If that one fails or is closed, this page reloads to get its workers and storage back. */
export async function standAside(): Promise<void> {
  halt();
  if (navigator.locks) void exclusively('erase', async () => location.reload());
  (await journal()).close();
}

export function startAfresh(): void {
  // Other pages may share this address, so only our own keys go.
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (key.startsWith('doubletake')) storage.removeItem(key);
  }
  location.reload();
}
