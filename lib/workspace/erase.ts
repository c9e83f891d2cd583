import { haltWorkers } from './pool';
import { useWorkspace } from './state';
import { journal } from './storage/journal';
import { library } from './storage/library';
import { exclusively, workersGone } from './storage/locks';
import { tellOtherTabs } from './tabs';

/**
 * Empties both databases and forgets model keys. Every open tab then starts afresh, so this settles only if it fails,
 * and the page must be reloaded then too. Workers end first, or an import would store more behind it.
 */
export function eraseWorkspace(): Promise<void> {
  return exclusively('erase', async () => {
    const [files, decisions] = await Promise.all([library(), journal()]);
    tellOtherTabs({ kind: 'erasing' });
    haltWorkers();
    await workersGone();
    await Promise.all([
      ...[...files.objectStoreNames].map((name) => files.clear(name)),
      ...[...decisions.objectStoreNames].map((name) => decisions.clear(name)),
    ]);
    tellOtherTabs({ kind: 'erased' });
    startAfresh();
    // The lock goes with the page, so that other tabs have the news first.
    await new Promise(() => {});
  });
}

/** While another tab erases. If that one fails or is closed, this page reloads to get its workers back. */
export function standAside(): void {
  haltWorkers();
  if (navigator.locks) void exclusively('erase', async () => reload());
}

export function startAfresh(): void {
  // Other pages may share this address, so only our own keys go.
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (key.startsWith('doubletake')) storage.removeItem(key);
  }
  reload();
}

function reload(): void {
  // The browser would otherwise ask whether to leave an import that has already been stopped.
  useWorkspace.setState({ importing: undefined });
  location.reload();
}
