import { announceListings, showCatalogue } from './catalogue';
import { hideEntries } from './entries';
import { exampleIdOf } from './examples';
import { refresh } from './refresh';
import { notify, useWorkspace } from './state';
import { explainFailure } from './storage/failure';
import { journal, removeExamples } from './storage/journal';
import { library } from './storage/library';
import { removeTranscripts } from './storage/removal';
import { tellOtherTabs } from './tabs';

/** While a transaction deletes, no card can be read. */
const DELETED_AT_A_TIME = 100;

async function deleteBatch(ids: string[]): Promise<void> {
  const examples = ids.flatMap((id) => exampleIdOf(id) ?? []);
  await removeTranscripts(ids);
  await announceListings(ids);
  if (!examples.length) return;
  await removeExamples(examples);
  hideEntries('examples', examples);
  tellOtherTabs({ kind: 'examples-deleted', ids: examples });
}

/** Labels stay: they belong to moments, and show again if the transcript is imported again. */
export async function deleteTranscripts(ids: string[]): Promise<void> {
  let done = 0;
  try {
    for (; done < ids.length; done += DELETED_AT_A_TIME) {
      useWorkspace.setState({ deleting: { done, total: ids.length } });
      await deleteBatch(ids.slice(done, done + DELETED_AT_A_TIME));
    }
  } catch (error) {
    notify(`They could not ${done ? 'all ' : ''}be deleted. ${explainFailure(error)}`, 'error');
    throw error;
  } finally {
    showCatalogue();
    // Other transcripts may have recalled passages of these.
    void refresh();
    useWorkspace.setState({ deleting: undefined });
  }
}

/** Empties both databases and forgets model keys. Every open tab then starts afresh. */
export async function eraseWorkspace(): Promise<void> {
  const [files, decisions] = await Promise.all([library(), journal()]);
  await Promise.all([
    ...[...files.objectStoreNames].map((name) => files.clear(name)),
    ...[...decisions.objectStoreNames].map((name) => decisions.clear(name)),
  ]);
  tellOtherTabs({ kind: 'erased' });
  startAfresh();
}

export function startAfresh(): void {
  // Other pages may share this address, so only our own keys go.
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (key.startsWith('doubletake')) storage.removeItem(key);
  }
  location.reload();
}
