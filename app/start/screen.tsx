'use client';

import { FileUp, FolderOpen, Lock, Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { importFiles, useWorkspace } from '@/lib/workspace';
import { Button } from '../components/kit';
import { BackupReminder } from '../settings/backup';
import { ImportProgress } from './import-progress';
import { Locations } from './locations';
import { NextSteps } from './next-steps';
import { Offered } from './offered';
import { PickButton } from './pick-button';
import { Report } from './report';
import styles from './screen.module.css';
import { exampleFiles } from './served';

function DropZone({ disabled }: { disabled: boolean }): ReactElement {
  return (
    <div className={styles.zone}>
      <h2>Drop transcripts anywhere in this window</h2>
      <p className="muted">Files, folders, zip or gzip. You can also paste one.</p>
      <div className="row">
        <PickButton
          size="large"
          variant="primary"
          label="Folder to import"
          pick="folder"
          disabled={disabled}
          onPick={importFiles}
        >
          <FolderOpen /> Choose a folder
        </PickButton>
        <PickButton size="large" label="Files to import" pick="files" disabled={disabled} onPick={importFiles}>
          <FileUp /> Choose files
        </PickButton>
        <Button size="large" disabled={disabled} onClick={() => void importFiles(exampleFiles)}>
          <Sparkles /> Try the examples
        </Button>
      </div>
    </div>
  );
}

export function StartScreen(): ReactElement {
  const ready = useWorkspace((state) => state.status === 'ready' && !state.fault);
  const empty = useWorkspace((state) => !state.transcripts.length);
  const relisting = useWorkspace((state) => Boolean(state.relisting || state.restoring));
  const importing = useWorkspace((state) => Boolean(state.importing));
  const report = useWorkspace((state) => state.report);
  return (
    <div className={styles.start}>
      <div className={styles.hero}>
        <h1>See where a coding agent should have taken a second look.</h1>
        <p className="muted">
          <Lock /> Nothing is uploaded: your transcripts are read and kept in this browser.
        </p>
      </div>
      {importing ? (
        <div className={styles.zone} data-busy>
          <ImportProgress />
        </div>
      ) : (
        <DropZone disabled={!ready} />
      )}
      <Offered disabled={!ready || importing} />
      {!empty && <NextSteps />}
      {report && <Report report={report} />}
      <BackupReminder />
      <Locations />
      {ready && empty && !relisting && (
        <p className={`muted ${styles.address}`}>
          Expected to find your labels here? A workspace belongs to one browser and one address, and this one is{' '}
          <code>{location.origin}</code>. Open the address that you used before, or drop a backup.
        </p>
      )}
    </div>
  );
}
