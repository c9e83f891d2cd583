import { proxy } from 'comlink';
import { plural } from '../../model/text';
import type { JobOptions } from '../api';
import { loadLogs } from '../logs';
import { inOwnWorker } from '../pool';
import { refresh } from '../refresh';
import { loadValues } from '../settings';
import { notify, useWorkspace } from '../state';
import { explainFailure } from '../storage/failure';
import { journal, writeValue } from '../storage/journal';
import { exclusively } from '../storage/locks';
import { tellOtherTabs } from '../tabs';
import { askToPersist } from '../storage/persistence';
import type { Restored } from './stage';
import { settleStaged } from './staged';

/** The whole workspace in one file. It counts as made from here, since a page cannot see a download end. */
export async function backUp({ onProgress = () => {}, signal }: JobOptions = {}): Promise<File> {
  const at = new Date().toISOString();
  const { blob, unreadable } = await exclusively('restore', async () => {
    await settleStaged();
    const labels = useWorkspace.getState().logs.labels.length;
    const backup = await inOwnWorker((engine) => engine.writeBackup(at, proxy(onProgress)), signal);
    useWorkspace.setState({ backedUp: { at, labels } });
    return backup;
  });
  // A full disk must not cost the user the one thing that helps.
  await writeValue('backedUp', useWorkspace.getState().backedUp).catch(() => {});
  tellOtherTabs({ kind: 'values' });
  if (unreadable[0]) {
    const lacks = `The backup lacks ${plural(unreadable.length, 'stored file')} that cannot be read, such as ${unreadable[0]}.`;
    notify(`${lacks} All labels are in it. Import the files once more, and back up again.`, 'error');
  }
  return new File([blob], `doubletake-${at.slice(0, 10)}.doubletake`);
}

async function lastCommitted(): Promise<unknown> {
  return (await journal()).get('values', 'restored');
}

function describe({ transcripts, labels, settings }: Restored): string {
  const counts = `${plural(transcripts, 'transcript')} and ${plural(labels, 'new label')}`;
  return `Restored ${counts}. ${settings ? 'Its settings are in use.' : 'Your settings are unchanged.'}`;
}

/** Merges a backup into the workspace, all of it or none, and says what it did. Errors are fit to show. */
export function restore(blob: Blob, { onProgress = () => {}, signal }: JobOptions = {}): Promise<string> {
  askToPersist();
  return exclusively('restore', async () => {
    await settleStaged();
    const before = await lastCommitted();
    let outcome = 'Restored the backup.';
    try {
      const halfway = proxy((share: number) => onProgress(share / 2));
      outcome = describe(await inOwnWorker((engine) => engine.stageBackup(blob, halfway), signal));
    } catch (error) {
      // A cancel or a dying worker can come just after the commit, and then the restore goes on.
      if ((await lastCommitted()) === before) {
        await settleStaged().catch(() => {});
        throw new Error(`Nothing was restored. ${signal?.aborted ? '' : explainFailure(error)}`.trim());
      }
    }
    await Promise.all([loadValues(), loadLogs()]);
    tellOtherTabs({ kind: 'everything' });
    await settleStaged((share) => onProgress(0.5 + share / 2)).catch((error: unknown) => {
      throw new Error(
        `The labels are restored, and the transcripts will follow at the next reload. ${explainFailure(error)}`,
      );
    });
    await refresh();
    return outcome;
  });
}
