import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { whatIf, type Precision, type Study, type Tally } from '@/lib/labels';
import { settingsStamp } from '@/lib/model/default-settings';
import type { Settings } from '@/lib/model/settings';
import type { FireRow } from '@/lib/model/summary';
import { messageOf, plural } from '@/lib/model/text';
import { previewSettings, saveSettings, useWorkspace } from '@/lib/workspace';
import Link from 'next/link';
import { MechanismBadge, VerdictBadge } from '../components/badges';
import { Button, Callout, Field, Panel, Progress } from '../components/kit';
import { useMore } from '../hooks/use-more';
import { href } from '../hooks/use-query';
import { FireSettings } from '../settings/fire-settings';
import { Interval, Table, TableRow } from './figures';
import styles from './results.module.css';

const FIRST_LISTED = 12;
const VERDICTS = ['catch', 'harmless', 'noise'] as const;

type Preview = { of: Settings } & ({ fires: FireRow[] } | { error: string } | { done: number; total: number });

function usePreview(draft: Settings | undefined): Preview | undefined {
  const [preview, setPreview] = useState<Preview>();
  useEffect(() => {
    if (!draft) return;
    const cancel = new AbortController();
    const show = (next: Preview): void => void (cancel.signal.aborted || setPreview(next));
    const timer = setTimeout(() => {
      previewSettings(draft, {
        signal: cancel.signal,
        onProgress: (done, total) => show({ of: draft, done, total }),
      }).then(
        (fires) => show({ of: draft, fires }),
        (error: unknown) => show({ of: draft, error: messageOf(error) }),
      );
    }, 300);
    return () => {
      clearTimeout(timer);
      cancel.abort();
    };
  }, [draft]);
  return preview?.of === draft ? preview : draft && { of: draft, done: 0, total: 1 };
}

function Moved({ title, tally }: { title: string; tally: Tally }): ReactElement | null {
  const fires = Object.entries(tally).flatMap(([state, rows]) =>
    rows.map((fire) => ({ fire, verdict: VERDICTS.find((verdict) => verdict === state) })),
  );
  const [shown, more] = useMore(fires, FIRST_LISTED);
  if (fires.length === 0) return null;
  return (
    <section className={styles.moved} aria-label={title}>
      <h3 className="eyebrow">{title}</h3>
      {shown.map(({ fire, verdict }) => (
        <p key={fire.id}>
          <MechanismBadge mechanism={fire.mechanism} />
          {/* In a new tab, so that the settings being tried are not lost. */}
          <Link
            className="truncate"
            href={href('/replay/', { t: fire.transcriptId, m: fire.moment })}
            target="_blank"
            prefetch={false}
          >
            {fire.title}
          </Link>
          {verdict && <VerdictBadge verdict={verdict} />}
        </p>
      ))}
      {more}
    </section>
  );
}

function Effect({ study, fires }: { study: Study; fires: FireRow[] }): ReactElement {
  const [everything, setEverything] = useState(false);
  const { gone, added, addedOnMissed, addedOnClean, changed, before, after } = useMemo(() => {
    const counted = (rows: readonly FireRow[]): FireRow[] => rows.filter((fire) => everything || fire.queued);
    return whatIf(study, counted(study.fires), counted(fires));
  }, [study, fires, everything]);
  const counts = (tally: Tally): number[] => [
    Object.values(tally).flat().length,
    ...VERDICTS.map((verdict) => tally[verdict].length),
  ];
  const shares = ({ right, useful }: Precision): ReactElement[] =>
    [right, useful].map((share, at) => <Interval key={at} estimate={share} targets={[]} of="" />);
  return (
    <>
      <Field inline label="Count fires outside the default queue too">
        <input type="checkbox" checked={everything} onChange={(event) => setEverything(event.target.checked)} />
      </Field>
      <Table label="Fires that would change" heads={['Fires', 'In all', 'Catch', 'Harmless', 'Noise']}>
        <TableRow head="Would go" cells={counts(gone)} />
        <TableRow head="Would come" cells={counts(added)} />
      </Table>
      <Table label="Precision before and after" heads={['Precision', 'Right', 'Useful']}>
        <TableRow head="Now" cells={shares(before)} />
        <TableRow head="With the change" cells={shares(after)} />
      </Table>
      {addedOnMissed.length + addedOnClean.length > 0 && (
        <p>
          Of those that would come, {addedOnMissed.length} are at moments labelled missed, and {addedOnClean.length} at
          moments labelled clean.
        </p>
      )}
      {changed.length > 0 && (
        <p>{plural(changed.length, 'fire')} would claim something else, and return to the queue.</p>
      )}
      <Moved title="Would go" tally={gone} />
      <Moved title="Would come" tally={added} />
    </>
  );
}

export function WhatIf({ study }: { study: Study }): ReactElement {
  const settings = useWorkspace((state) => state.settings);
  const [edited, setEdited] = useState<Settings>();
  const draft = edited && settingsStamp(edited) !== settingsStamp(settings) ? edited : undefined;
  const preview = usePreview(draft);
  const apply = (): void =>
    void saveSettings({ ...draft!, reviewer: settings.reviewer }).then(
      () => setEdited(undefined),
      () => {},
    );
  return (
    <div className={styles.whatIf}>
      <div className="stack">
        <FireSettings value={edited ?? settings} onChange={setEdited} />
      </div>
      <Panel
        title="What would change"
        description={
          draft
            ? 'Nothing is stored until you apply it. Labels are kept either way.'
            : 'Change a setting to see which fires come and go, and what that does to your labelled catches and noise.'
        }
        actions={
          draft && (
            <>
              <Button onClick={() => setEdited(undefined)}>Reset</Button>
              <Button variant="primary" onClick={apply}>
                Apply
              </Button>
            </>
          )
        }
      >
        {preview && 'done' in preview && <Progress label="Replaying" value={preview.done} max={preview.total} />}
        {preview && 'error' in preview && <Callout tone="bad">{preview.error}</Callout>}
        {preview && 'fires' in preview && <Effect study={study} fires={preview.fires} />}
      </Panel>
    </div>
  );
}
