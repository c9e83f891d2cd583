'use client';

import type { ReactElement } from 'react';
import { useWorkspace } from '@/lib/workspace';
import { Empty, Page } from '../components/kit';
import { SteadyRows } from '../components/steady-rows';
import { BackupPanel } from '../settings/backup';
import { EvalSet } from './eval-set';
import { ImportSet } from './import-set';
import { MakePack } from './make-pack';
import { MergeLabels } from './merge-labels';
import { ReceivedPacks } from './received-packs';
import styles from './export.module.css';

export function ExportScreen(): ReactElement {
  const ready = useWorkspace((state) => state.status === 'ready');
  if (!ready) return <Empty title="Opening the workspace…" />;
  return (
    <Page title="Export" description="Files are made in this browser and saved to your downloads. Nothing is uploaded.">
      <SteadyRows>
        <ReceivedPacks />
        <EvalSet />
        <div className={styles.pair}>
          <MakePack />
          <div className={styles.column}>
            <MergeLabels />
            <ImportSet />
          </div>
        </div>
      </SteadyRows>
      <BackupPanel />
    </Page>
  );
}
