'use client';

import { Download, Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { plural } from '@/lib/model/text';
import { backUp, explainFailure, restore, useWorkspace, type JobOptions, type PathedFile } from '@/lib/workspace';
import { download } from '../components/download';
import { Button, Callout, Panel } from '../components/kit';
import { runTask, useBusy, useTask } from '../components/tasks';
import { PickButton } from '../start/pick-button';
import { ERASED_WHEN_UNUSED, useErasedWhenUnused } from './eviction';

async function downloadBackup(options: JobOptions): Promise<string> {
  const file = await backUp(options).catch((error: unknown) => {
    throw new Error(`No backup was made. ${options.signal?.aborted ? '' : explainFailure(error)}`);
  });
  download(file.name, file);
  return `Saved ${file.name} to your downloads.`;
}

const BACKUP = 'backup';

const startBackup = (): void => void runTask(BACKUP, { name: 'Backing up', work: downloadBackup });

function startRestore({ path, blob }: PathedFile): void {
  void runTask(BACKUP, {
    name: 'Restoring',
    about: path,
    work: (options) => restore(blob, options),
    pastCancelling: ({ restoring }) => Boolean(restoring),
  });
}

function useLabelsSinceBackup(): number {
  return useWorkspace(({ logs, backedUp }) => Math.max(0, logs.labels.length - (backedUp?.labels ?? 0)));
}

/** After a first backup, it keeps quiet until about ten minutes of work is at stake. */
const WORTH_ANOTHER = 100;

export function BackupReminder(): ReactElement | null {
  const unsafe = useLabelsSinceBackup();
  const ever = useWorkspace((state) => Boolean(state.backedUp));
  const busy = useBusy(BACKUP);
  const erasable = useErasedWhenUnused();
  if (unsafe < (ever && !erasable ? WORTH_ANOTHER : 1)) return null;
  return (
    <Callout tone="warn">
      <div className="row">
        {ever
          ? `${plural(unsafe, 'label')} ${unsafe === 1 ? 'is' : 'are'} newer than your last backup.`
          : 'Your labels have never been backed up.'}{' '}
        {erasable ? ERASED_WHEN_UNUSED : "Clearing this browser's data would erase them."}
        <Button size="small" className="push" disabled={busy} onClick={startBackup}>
          Back up now
        </Button>
      </div>
    </Callout>
  );
}

export function BackupPanel(): ReactElement {
  const backedUp = useWorkspace((state) => state.backedUp);
  const unsafe = useLabelsSinceBackup();
  const { busy, status } = useTask(BACKUP);
  return (
    <Panel
      id="backup"
      title="Backup"
      description="One file with your transcripts, labels, settings and model answers. It holds no model key, and is not redacted. Restoring adds to what is here and removes nothing."
    >
      <div className="row">
        <Button disabled={busy} onClick={startBackup}>
          <Download /> Back up the workspace
        </Button>
        <PickButton label="Backup to restore" pick="file" disabled={busy} onPick={([file]) => startRestore(file!)}>
          <Upload /> Restore a backup
        </PickButton>
        <span className="muted">
          {backedUp
            ? `Last backed up ${new Date(backedUp.at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}${unsafe ? `, ${plural(unsafe, 'label')} ago` : ''}.`
            : unsafe
              ? 'Your labels have never been backed up.'
              : 'No backup yet.'}
        </span>
      </div>
      {status}
    </Panel>
  );
}
