import { deleteDB } from 'idb';
import { haltWorkers } from './pool';
import { useWorkspace } from './state';
import { explainFailure } from './storage/failure';
import { JOURNAL } from './storage/journal';
import { LIBRARY } from './storage/library';
import { exclusively, workersGone } from './storage/locks';
import { tellOtherTabs } from './tabs';

/** Only a reload undoes this. */
function halt(): void {
  haltWorkers();
  useWorkspace.setState({ erasing: {} });
}

/**
 * Deletes both databases and forgets model keys, and every open tab then starts afresh. Merely emptied, a database would
 * keep its text in Chromium's files. Workers end first, or an import would store more behind it. The labels go last, so
 * an erase that is cut short leaves them all.
 */
export function eraseWorkspace(): void {
  void exclusively('erase', async () => {
    tellOtherTabs({ kind: 'erasing' });
    halt();
    await workersGone();
    await deleteDB(LIBRARY);
    await deleteDB(JOURNAL);
    tellOtherTabs({ kind: 'erased' });
    startAfresh();
    // The lock goes with the page, so that other tabs have the news first.
    await new Promise(() => {});
  }).catch((error: unknown) => useWorkspace.setState({ erasing: { failure: explainFailure(error) } }));
}

/** While another tab erases. If that one fails or is closed, this page reloads to get its workers and storage back. */
export function standAside(): void {
  halt();
  if (navigator.locks) void exclusively('erase', async () => location.reload());
}

export function startAfresh(): void {
  // Other pages may share this address, so only our own keys go.
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (key.startsWith('doubletake')) storage.removeItem(key);
  }
  location.reload();
}
