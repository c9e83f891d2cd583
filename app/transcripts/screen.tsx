'use client';

import { Plus } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { grouped, plural } from '@/lib/model/text';
import { useWorkspace } from '@/lib/workspace';
import { Button, Empty, LinkButton, Page } from '../components/kit';
import { NoTranscripts } from '../components/no-transcripts';
import { Unfinished, useUnfinished } from '../components/unfinished';
import { useEagerQuery } from '../hooks/use-query';
import { BackupReminder } from '../settings/backup';
import { COLUMNS } from './columns';
import { DeleteButton } from './delete-button';
import { FILTER_NAMES, matcher, type Filter } from './filters';
import type { Sort } from './order';
import { transcriptRows, type TranscriptRow } from './rows';
import { Table } from './table';
import { NO_FILTER, Toolbar } from './toolbar';
import { useSearchInside } from './use-search-inside';

/** `sort=edits` is ascending and `sort=-edits` descending. */
function sortOf(param: string | null): Sort {
  const id = param?.replace(/^-/, '');
  return COLUMNS.some((column) => column.id === id)
    ? { id: id!, desc: param!.startsWith('-') }
    : { id: 'date', desc: true };
}

function useRows(): TranscriptRow[] {
  const transcripts = useWorkspace((state) => state.transcripts);
  const fires = useWorkspace((state) => state.fires);
  const labels = useWorkspace((state) => state.logs.labels);
  return useMemo(() => transcriptRows(transcripts, fires, labels), [transcripts, fires, labels]);
}

function Listing(): ReactElement {
  const [query, setQuery] = useEagerQuery();
  const transcripts = useWorkspace((state) => state.transcripts);
  const sortParam = query.get('sort');
  const sort = useMemo(() => sortOf(sortParam), [sortParam]);
  const filter: Filter = useMemo(
    () => Object.fromEntries(FILTER_NAMES.map((name) => [name, query.get(name) ?? undefined])),
    [query],
  );
  const search = useSearchInside(filter.inside && filter.q?.trim());
  const every = useRows();
  const rows = useMemo(() => every.filter(matcher(filter, search?.found)), [every, filter, search?.found]);

  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  // What a filter hides is never deleted.
  const selected = useMemo(
    () => new Set(ticked.size ? rows.map(({ info }) => info.id).filter((id) => ticked.has(id)) : []),
    [rows, ticked],
  );
  function select(ids: string[], on: boolean): void {
    const next = new Set(ticked);
    for (const id of ids) next[on ? 'add' : 'delete'](id);
    setTicked(next);
  }

  const searching = search && search.done < 1;
  const all = plural(every.length, 'transcript');
  const shown = rows.length === every.length ? all : `${grouped(rows.length)} of ${all}`;
  return (
    <Page
      fill
      title="Transcripts"
      description={searching ? `${shown} so far, with ${Math.floor(search.done * 100)}% searched` : shown}
      actions={
        <>
          {selected.size > 0 && <DeleteButton ids={selected} onDeleted={() => setTicked(new Set())} />}
          <LinkButton href="/">
            <Plus /> Import more
          </LinkButton>
        </>
      }
    >
      <BackupReminder />
      <Toolbar
        transcripts={transcripts}
        filter={filter}
        onChange={(change) => setQuery(change, 'q' in change ? 'replace' : 'push')}
      />
      {rows.length > 0 ? (
        <Table
          rows={rows}
          sort={sort}
          onSort={({ id, desc }) => setQuery({ sort: desc ? `-${id}` : id }, 'push')}
          selected={selected}
          onSelect={select}
        />
      ) : (
        <Empty
          title={searching ? 'Searching…' : 'No transcript matches'}
          description={
            filter.q && !filter.inside && 'Tick "Search inside too" to look in prompts, replies and tool output.'
          }
          actions={<Button onClick={() => setQuery(NO_FILTER, 'push')}>Clear the filters</Button>}
        />
      )}
    </Page>
  );
}

export function TranscriptsScreen(): ReactElement {
  const opening = useWorkspace((state) => state.status === 'opening');
  const empty = useWorkspace((state) => !state.transcripts.length);
  const unfinished = useUnfinished();
  if (!empty) return <Listing />;
  return (
    <Page fill title="Transcripts">
      {opening ? (
        <Empty title="Opening the workspace…" />
      ) : unfinished ? (
        <Unfinished />
      ) : (
        <NoTranscripts
          title="No transcripts yet"
          description="Drop files or a folder anywhere in this window, or try the examples on the start screen."
          action="Import transcripts"
        />
      )}
    </Page>
  );
}
