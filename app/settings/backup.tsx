'use client';

import { Download, Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { plural } from '@/lib/model/text';
import { backUp, explainFailure, restore, useWorkspace, type BackupOptions } from '@/lib/workspace';
import { download } from '../components/download';
import { Button, Callout, Panel } from '../components/kit';
import { PickButton } from '../start/pick-button';
import { BackupProgress, runBackupTask, useBackupInPanel, useBackupTask } from './backup-task';
import { ERASED_WHEN_UNUSED, useErasedWhenUnused } from './eviction';

async function downloadBackup(options: BackupOptions): Promise<string> {
  const file = await backUp(options).catch((error: unknown) => {
    throw new Error(`No backup was made. ${options.signal?.aborted ? '' : explainFailure(error)}`);
  });
  download(file.name, file);
  return `Saved ${file.name} to your downloads.`;
}

const startBackup = (): void => void runBackupTask('Backing up', downloadBackup);

function useLabelsSinceBackup(): number {
  return useWorkspace(({ logs, backedUp }) => Math.max(0, logs.labels.length - (backedUp?.labels ?? 0)));
}

/** After a first backup, it keeps quiet until about ten minutes of work is at stake. */
const WORTH_ANOTHER = 100;

export function BackupReminder(): ReactElement | null {
  const unsafe = useLabelsSinceBackup();
  const ever = useWorkspace((state) => Boolean(state.backedUp));
  const busy = useBackupTask((state) => Boolean(state.task));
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
  const { task, outcome } = useBackupInPanel();
  return (
    <Panel
      id="backup"
      title="Backup"
      description="One file with your transcripts, labels, settings and model answers. It holds no model key, and is not redacted. Restoring adds to what is here and removes nothing."
    >
      <div className="row">
        <Button disabled={Boolean(task)} onClick={startBackup}>
          <Download /> Back up the workspace
        </Button>
        <PickButton
          label="Backup to restore"
          pick="file"
          disabled={Boolean(task)}
          onPick={([file]) =>
            void runBackupTask('Restoring', (options) => restore(file!.blob, options), `${file!.path}: `)
          }
        >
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
      <BackupProgress />
      {outcome && <Callout tone={outcome.tone}>{outcome.text}</Callout>}
    </Panel>
  );
}
