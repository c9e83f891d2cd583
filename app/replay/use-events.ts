import { useEffect, useState } from 'react';
import type { TranscriptEvent } from '@/lib/model/event';
import type { OpenTranscript } from '@/lib/workspace/api';
import type { Layout } from './rows';

const PAGE_ROWS = 25;

/** The bodies of the rows on screen and a page to each side. The rest stay in the worker. */
export function useEvents(
  transcript: OpenTranscript,
  layout: Layout,
  first: number,
  last: number,
): Map<number, TranscriptEvent> {
  const [events, setEvents] = useState(new Map<number, TranscriptEvent>());
  const from = Math.max(0, Math.floor(first / PAGE_ROWS) - 1) * PAGE_ROWS;
  const to = Math.min(layout.count, (Math.ceil(last / PAGE_ROWS) + 1) * PAGE_ROWS);
  useEffect(() => {
    let wanted = true;
    const rows = Array.from({ length: to - from }, (_, at) => layout.rowAt(from + at)!);
    const indices = rows.flatMap(({ index, pair }) => (pair === undefined ? index : [index, pair]));
    transcript.events(indices).then(
      (loaded) => {
        if (!wanted) return;
        setEvents((held) => {
          // A row whose event is the same object does not render again.
          const kept = (index: number, event: TranscriptEvent): TranscriptEvent =>
            held.get(index)?.moment === event.moment ? held.get(index)! : event;
          return new Map(loaded.map((event, at) => [indices[at]!, kept(indices[at]!, event)]));
        });
      },
      (error: unknown) =>
        wanted &&
        setEvents(() => {
          throw error;
        }),
    );
    return () => {
      wanted = false;
    };
  }, [transcript, layout, from, to]);
  return events;
}
