'use client';

import { useMemo, type ReactElement } from 'react';
import { useWorkspace } from '@/lib/workspace';
import { buildQueue, type QueueChoice } from '@/lib/workspace/queues';
import { Empty, LinkButton } from '../components/kit';
import { NoTranscripts } from '../components/no-transcripts';
import { Unfinished, useUnfinished } from '../components/unfinished';
import { useQuery } from '../hooks/use-query';
import { DrawAudit } from './draw-audit';
import { Queue } from './queue';
import styles from './review.module.css';
import { Toolbar } from './toolbar';

const NAMES = ['queue', 'mechanism', 'reason', 'hint', 'status', 'order', 't', 'ids'] as const;

function NothingQueued({ choice }: { choice: QueueChoice }): ReactElement {
  if (choice.queue === 'audit') return <DrawAudit />;
  const everything = <LinkButton href="/review/?mechanism=all">Show every mechanism&rsquo;s fires</LinkButton>;
  if (choice.queue === 'disagreements') {
    return (
      <Empty
        title="No disagreement is open"
        description="They appear here when two reviewers' labels differ."
        actions={<LinkButton href="/results/">See the results</LinkButton>}
      />
    );
  }
  if (Object.values(choice).some(Boolean)) return <Empty title="No fire fits these filters" actions={everything} />;
  return (
    <Empty
      title="No hand-back or gate fired"
      description="The other mechanisms may have. An audit of the stops shows whether the hand-back missed anything."
      actions={
        <>
          {everything}
          <LinkButton href="/review/?queue=audit">Audit the stops</LinkButton>
        </>
      }
    />
  );
}

export function ReviewScreen(): ReactElement {
  const query = useQuery();
  const ready = useWorkspace((state) => state.status === 'ready');
  const unfinished = useUnfinished();
  const fires = useWorkspace((state) => state.fires);
  const stops = useWorkspace((state) => state.stops);
  const draws = useWorkspace((state) => state.logs.draws);
  const queues = useWorkspace((state) => state.logs.queues);
  const anyLabels = useWorkspace((state) => state.logs.labels.length > 0);

  // A long list of ids travels in the fragment, which no server has to accept.
  const listed = query.has('of') ? new URLSearchParams(location.hash.slice(1)).get('ids') : null;
  const chosen = JSON.stringify(
    Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? (name === 'ids' ? listed : null) ?? undefined])),
  );
  const choice = useMemo(() => JSON.parse(chosen) as QueueChoice, [chosen]);
  const items = useMemo(() => {
    const state = useWorkspace.getState();
    return ready ? buildQueue({ ...state, fires, stops, logs: { ...state.logs, draws, queues } }, choice) : [];
  }, [ready, fires, stops, draws, queues, choice]);

  if (!ready) return <Empty title="Opening the workspace…" />;
  if (fires.length + stops.length === 0 && !anyLabels && !unfinished) {
    return <NoTranscripts title="Nothing to review yet" />;
  }
  return (
    <div className={styles.review}>
      <h1 className="sr-only">Review</h1>
      <Toolbar choice={choice} subset={query.get('of')} />
      {unfinished && (items.length === 0 || choice.queue === 'gone') ? (
        <Unfinished />
      ) : items.length > 0 ? (
        <Queue key={chosen} items={items} choice={choice} linked={query.get('f')} />
      ) : (
        <NothingQueued choice={choice} />
      )}
    </div>
  );
}
