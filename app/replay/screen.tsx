'use client';

import { useEffect, useState, type ReactElement } from 'react';
import { messageOf } from '@/lib/model/text';
import { openTranscript, useWorkspace } from '@/lib/workspace';
import type { OpenTranscript } from '@/lib/workspace/api';
import { Empty, LinkButton, Progress } from '../components/kit';
import { useQuery } from '../hooks/use-query';
import { useTranscript } from '../hooks/use-transcript';
import { Replay } from './replay';

interface Opened {
  id: string;
  transcript?: OpenTranscript;
  error?: string;
  /** How much of it has been read, from 0 to 1, where that takes a while. */
  share?: number;
}

/** Opens it again whenever its summary changes: after a correction, a new setting or a longer file. */
function useOpened(id: string, summary: unknown): Opened | undefined {
  const [opened, setOpened] = useState<Opened>();
  useEffect(() => {
    if (!summary) return;
    const stop = new AbortController();
    const { signal } = stop;
    // What is on view stays there while the transcript is opened again.
    const onProgress = (done: number, total: number): void =>
      setOpened((now) =>
        signal.aborted || (now?.id === id && now.share === undefined) ? now : { id, share: done / total },
      );
    openTranscript(id, { signal, onProgress }).then(
      (transcript) => (signal.aborted ? transcript.close() : setOpened({ id, transcript })),
      (error: unknown) => signal.aborted || setOpened({ id, error: messageOf(error) }),
    );
    return () => stop.abort();
  }, [id, summary]);
  useEffect(() => () => opened?.transcript?.close(), [opened]);
  return opened?.id === id ? opened : undefined;
}

export function ReplayScreen(): ReactElement {
  const id = useQuery().get('t') ?? '';
  const ready = useWorkspace((state) => state.status === 'ready' && !state.refreshing && !state.relisting);
  const summary = useTranscript(id);
  const opened = useOpened(id, summary);
  const toList = <LinkButton href="/transcripts/">Choose a transcript</LinkButton>;

  if (ready && !summary) {
    const title = id ? 'This transcript is not in this workspace' : 'No transcript is open';
    return (
      <Empty title={title} description="Drop its file on this window, or choose one from the list." actions={toList} />
    );
  }
  if (opened?.error)
    return <Empty title="This transcript could not be opened" description={opened.error} actions={toList} />;
  if (!opened?.transcript) {
    return (
      <Empty title="Opening the transcript…" description={summary?.info.title}>
        {opened?.share && <Progress label="Read so far" value={Math.round(opened.share * 100)} max={100} />}
      </Empty>
    );
  }
  return <Replay key={id} id={id} transcript={opened.transcript} />;
}
