'use client';

import dynamic from 'next/dynamic';
import type { ReactElement, ReactNode } from 'react';
import { endsOf, type Study } from '@/lib/labels';
import { plural } from '@/lib/model/text';
import { useWorkspace } from '@/lib/workspace';
import { Callout, Empty, Field, Page, Segmented } from '../components/kit';
import { NoTranscripts } from '../components/no-transcripts';
import { SteadyRows } from '../components/steady-rows';
import { PartialFigures, Unfinished, useUnfinished } from '../components/unfinished';
import { useAnyModelLabel } from '../hooks/use-labels';
import { setQuery, useQuery } from '../hooks/use-query';
import { useStudy } from '../hooks/use-study';
import { BackupReminder } from '../settings/backup';
import { Agreement } from './agreement';
import { Answers } from './answers';
import { ChecksRead } from './checks-read';
import { HiddenTests } from './hidden-tests';
import { Concentration, Noise } from './make-up';
import { Precision } from './precision';
import { Recall } from './recall';
import styles from './results.module.css';

function Overview({ study }: { study: Study }): ReactElement {
  const byModels = useAnyModelLabel();
  return (
    <>
      <BackupReminder />
      {study.labels.size === 0 && (
        <Callout>Nothing is labelled yet, so there are counts but no precision. Label some fires in Review.</Callout>
      )}
      {byModels && (
        <Field inline label="Count model-labelled fires where no person has given a verdict">
          <input
            type="checkbox"
            checked={study.withModels}
            onChange={({ target }) => setQuery({ models: target.checked ? '1' : undefined })}
          />
        </Field>
      )}
      <Precision study={study} />
      <div className={styles.pairs}>
        <Recall study={study} />
        <Agreement study={study} />
        <Noise study={study} />
        <Concentration study={study} />
        <HiddenTests study={study} />
        <Answers study={study} />
        <ChecksRead />
      </div>
    </>
  );
}

const VIEWS = [
  { value: '', label: 'Overview', View: Overview },
  { value: 'what-if', label: 'What if', View: dynamic(() => import('./what-if').then((loaded) => loaded.WhatIf)) },
  {
    value: 'calibration',
    label: 'Calibrator',
    View: dynamic(() => import('./calibration').then((loaded) => loaded.CalibrationResults)),
  },
  {
    value: 'diagnosis',
    label: 'Diagnosis',
    View: dynamic(() => import('./diagnosis').then((loaded) => loaded.DiagnosisResults)),
  },
  { value: 'ab', label: 'A/B replay', View: dynamic(() => import('./ab').then((loaded) => loaded.AbResults)) },
  { value: 'live', label: 'Live hook', View: dynamic(() => import('./live').then((loaded) => loaded.LiveResults)) },
];

const NEED_NO_TRANSCRIPTS = ['ab', 'live'];

function OnceThereAreResults({ children }: { children: ReactNode }): ReactElement {
  const unfinished = useUnfinished();
  const noTranscripts = useWorkspace((state) => state.transcripts.length === 0);
  const noFires = useWorkspace((state) => state.fires.length === 0);
  if (noTranscripts && unfinished) return <Unfinished />;
  if (noTranscripts && noFires) return <NoTranscripts title="No results yet" />;
  return (
    <>
      <PartialFigures />
      {children}
    </>
  );
}

function Views(): ReactElement {
  const query = useQuery();
  const study = useStudy(query.has('models'));
  const { value, View } = VIEWS.find((view) => view.value === query.get('view')) ?? VIEWS[0]!;

  return (
    <Page
      title="Results"
      description={`${plural(study.infos.size, 'transcript')}, ${plural(endsOf(study).stops, 'stop')}. A figure opens the fires behind it.`}
      actions={<Segmented label="View" value={value} options={VIEWS} onChange={(view) => setQuery({ view }, 'push')} />}
    >
      {NEED_NO_TRANSCRIPTS.includes(value) ? (
        <View study={study} />
      ) : (
        <OnceThereAreResults>
          <View study={study} />
        </OnceThereAreResults>
      )}
    </Page>
  );
}

export function ResultsScreen(): ReactElement {
  const ready = useWorkspace((state) => state.status === 'ready');
  if (!ready) return <Empty title="Opening the workspace…" />;
  return (
    <SteadyRows>
      <Views />
    </SteadyRows>
  );
}
