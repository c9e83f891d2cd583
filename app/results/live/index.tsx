'use client';

import { Upload } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { plural } from '@/lib/model/text';
import { importFiles, useWorkspace } from '@/lib/workspace';
import { Panel, Segmented } from '../../components/kit';
import { useSteadyRows } from '../../components/steady-rows';
import { useMore } from '../../hooks/use-more';
import { setQuery, useQuery } from '../../hooks/use-query';
import { PickButton } from '../../start/pick-button';
import { Entry } from './entry';
import styles from './live.module.css';
import { callsIn, placeFinder, rowsOf, type Row } from './rows';

const PAGE = 50;

const FILTERS: { value: string; name: string; keeps(row: Row): boolean }[] = [
  { value: '', name: 'All', keeps: () => true },
  { value: 'hand-backs', name: 'Hand-backs', keeps: ({ fire }) => fire?.effect === 'hand-back' },
  { value: 'refusals', name: 'Refusals', keeps: ({ fire }) => fire?.effect === 'deny' },
  { value: 'remarks', name: 'Remarks', keeps: ({ fire }) => Boolean(fire?.effect.startsWith('tell-')) },
  { value: 'withheld', name: 'Withheld', keeps: ({ fire }) => fire?.effect === 'nothing' },
  { value: 'faults', name: 'Faults', keeps: ({ fault }) => fault !== undefined },
];

export function LiveResults(): ReactElement {
  const log = useWorkspace(({ logs }) => logs.hookLog);
  const { transcripts, fires } = useSteadyRows();
  const calls = useMemo(() => callsIn(log), [log]);
  const rows = useMemo(() => calls.flatMap(rowsOf), [calls]);
  const placeOf = useMemo(() => placeFinder(transcripts, fires), [transcripts, fires]);
  const wanted = useQuery().get('show');
  const filter = FILTERS.find(({ value }) => value === wanted) ?? FILTERS[0]!;
  const [shown, more] = useMore(rows.filter(filter.keeps), PAGE);
  const stops = calls.filter(({ occasion }) => occasion === 'stop');
  const sessions = new Set(calls.flatMap(({ session }) => session || []));

  return (
    <Panel
      id="live"
      title="Live hook"
      description="What the hook said to a running agent or, in shadow mode, would have said."
      actions={
        <PickButton label="Hook log to open" pick="file" onPick={(files) => void importFiles(files)}>
          <Upload /> Open a log
        </PickButton>
      }
    >
      {calls.length === 0 ? (
        <p className="muted">
          No log yet. Run <code>doubletake hook install</code> in a project and work as usual: the hook only records.
          Then drop <code>~/.local/state/doubletake/hook-log.jsonl</code> on this window.
        </p>
      ) : (
        <div className="stack">
          <p data-testid="hook-summary">
            It saw {plural(stops.length, 'stop')} in {plural(sessions.size, 'session')},{' '}
            {stops.filter(({ enforce }) => !enforce).length} of them in shadow mode.
          </p>
          <div className="row">
            <Segmented
              label="Show"
              value={filter.value}
              options={FILTERS.map(({ value, name, keeps }) => ({
                value,
                label: `${name} ${rows.filter(keeps).length}`,
              }))}
              onChange={(show) => setQuery({ show })}
            />
          </div>
          {shown.length === 0 && <p className="muted">The log holds none.</p>}
          <ol className={styles.list} aria-label="Hook log">
            {shown.map((row) => (
              <Entry key={row.key} row={row} place={placeOf(row)} />
            ))}
          </ol>
          {more}
        </div>
      )}
    </Panel>
  );
}
