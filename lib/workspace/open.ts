import { settleStaged } from './backup/staged';
import { catalogue, loadCatalogue, reloadListings } from './catalogue';
import { hideEntries, showEntries } from './entries';
import { standAside, startAfresh } from './erase';
import { loadLogs } from './logs';
import { refresh } from './refresh';
import { loadValues } from './settings';
import { notify, useWorkspace } from './state';
import { onStorageFault } from './storage/connect';
import { explainFailure } from './storage/failure';
import { claimSpareName } from './storage/journal';
import { library } from './storage/library';
import { exclusively } from './storage/locks';
import { listenToOtherTabs, type News } from './tabs';

async function loadEverything(): Promise<void> {
  await Promise.all([loadValues(), loadLogs(), loadCatalogue()]);
}

async function hear(news: News): Promise<void> {
  if (news.kind === 'entries') showEntries(news.log, news.entries);
  else if (news.kind === 'transcripts') await reloadListings(news.ids);
  else if (news.kind === 'examples-deleted') hideEntries('examples', news.ids);
  else if (news.kind === 'values') await loadValues();
  else if (news.kind === 'everything') await loadEverything();
  else if (news.kind === 'erasing') standAside();
  else startAfresh();
}

function tellFailure(error: unknown): void {
  if (!useWorkspace.getState().fault) notify(`The workspace could not be read. ${explainFailure(error)}`, 'error');
}

async function open(): Promise<void> {
  onStorageFault((fault) => useWorkspace.setState({ fault }));
  listenToOtherTabs((news) => void hear(news).catch(tellFailure));
  try {
    // A full disk must not keep the workspace from opening.
    const [spareName] = await Promise.all([claimSpareName().catch(() => undefined), loadEverything()]);
    const relisting = (await (await library()).count('holdings')) > catalogue().size;
    useWorkspace.setState({ spareName, relisting });
    void exclusively('restore', () => settleStaged())
      .catch(tellFailure)
      .then(refresh);
  } catch (error) {
    tellFailure(error);
  }
  useWorkspace.setState({ status: 'ready' });
}

let opening: Promise<void> | undefined;

/** Loads the workspace, once. It never rejects: what went wrong is in `fault` or `notices`. */
export function openWorkspace(): Promise<void> {
  return (opening ??= open());
}
