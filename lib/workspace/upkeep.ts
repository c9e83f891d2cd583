import { announceListings, showCatalogue } from './catalogue';
import { hideEntries } from './entries';
import { exampleIdOf } from './examples';
import { refresh } from './refresh';
import { notify, useWorkspace } from './state';
import { explainFailure } from './storage/failure';
import { removeExamples } from './storage/journal';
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
