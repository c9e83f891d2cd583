'use client';

import { useEffect, useState, type ReactElement } from 'react';
import { followTranscript, useWorkspace, type Followed } from '@/lib/workspace';
import { Empty, LinkButton, Progress } from '../components/kit';
import { useQuery } from '../hooks/use-query';
import { useTranscript } from '../hooks/use-transcript';
import { Replay } from './replay';

function useFollowed(id: string): Followed {
  const [latest, setLatest] = useState<Followed & { id: string }>();
  useEffect(() => followTranscript(id, (followed) => setLatest({ id, ...followed })), [id]);
  return latest?.id === id ? latest : {};
}

export function ReplayScreen(): ReactElement {
  const id = useQuery().get('t') ?? '';
  const ready = useWorkspace((state) => state.status === 'ready' && !state.refreshing && !state.relisting);
  const summary = useTranscript(id);
  const { transcript, share, error } = useFollowed(id);
  const toList = <LinkButton href="/transcripts/">Choose a transcript</LinkButton>;

  if (ready && !summary) {
    const title = id ? 'This transcript is not in this workspace' : 'No transcript is open';
    return (
      <Empty title={title} description="Drop its file on this window, or choose one from the list." actions={toList} />
    );
  }
  if (error) return <Empty title="This transcript could not be opened" description={error} actions={toList} />;
  if (!transcript) {
    return (
      <Empty title="Opening the transcript…" description={summary?.info.title}>
        {share && <Progress label="Read so far" value={Math.round(share * 100)} max={100} />}
      </Empty>
    );
  }
  return <Replay key={id} id={id} transcript={transcript} share={share} />;
}
