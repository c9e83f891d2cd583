import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useCallback, useEffect, useLayoutEffect, useRef, type ReactElement } from 'react';
import type { TranscriptEvent } from '@/lib/model/event';
import type { Fire } from '@/lib/model/fire';
import type { OpenTranscript } from '@/lib/workspace/api';
import type { Row } from '@/lib/workspace/outline';
import { Button } from '../components/kit';
import { Call } from './call';
import styles from './conversation.module.css';
import { EventBody } from './event-body';
import { InlineFire } from './inline-fire';
import type { Layout } from './rows';
import type { Cursor, MoveTo } from './use-cursor';
import { useEvents } from './use-events';
import { useHighlight } from './use-highlight';

/** The fire at a row that the labelling keys act on. */
export const keyedFire = (row: Row): Fire | undefined => row.fires.find((fire) => fire.queued) ?? row.fires[0];

interface StepProps {
  row: Row;
  event?: TranscriptEvent;
  result?: TranscriptEvent;
  transcriptId: string;
  cwd?: string;
  current: boolean;
  unfolded: boolean;
  onOpen(moment: string): void;
}

const Step = memo(function Step({ row, event, result, current, unfolded, ...shared }: StepProps): ReactElement {
  if (!event) return <div className={styles.waiting} />;
  return (
    <>
      {event.type === 'call' ? (
        <Call
          call={event}
          result={result?.type === 'result' ? result : undefined}
          checks={row.checks}
          cwd={shared.cwd}
          unfolded={unfolded}
        />
      ) : (
        <EventBody event={event} unfolded={unfolded} />
      )}
      {row.fires.map((fire) => (
        <InlineFire key={fire.id} fire={fire} keyed={current && fire === keyedFire(row)} {...shared} />
      ))}
    </>
  );
});

interface ConversationProps {
  transcriptId: string;
  transcript: OpenTranscript;
  layout: Layout;
  cursor: Cursor;
  /** The text being searched for, and whether the cursor is on a row that holds it. */
  sought: string;
  onMatch: boolean;
  moveTo: MoveTo;
  onOpen(moment: string): void;
}

const SETTLE_MS = 1500;
const ROOM_ABOVE = 150;
const ESTIMATED_HEIGHT = 96;
/** Browsers cut an element off at 17 to 33 million pixels, so a longer conversation is shown a part at a time. */
const ROWS_A_PART = 50_000;

function Part({
  from,
  transcriptId,
  transcript,
  layout,
  cursor,
  sought,
  onMatch,
  moveTo,
  onOpen,
}: ConversationProps & { from: number }): ReactElement {
  const to = Math.min(layout.count, from + ROWS_A_PART);
  const pane = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: to - from,
    getScrollElement: () => pane.current,
    estimateSize: useCallback(() => ESTIMATED_HEIGHT, []),
    initialOffset: (cursor.row - from) * ESTIMATED_HEIGHT,
    overscan: 1,
    paddingStart: from > 0 ? 56 : 8,
    paddingEnd: 80,
  });
  const items = list.getVirtualItems();
  const rowOf = (item?: { index: number }): number => (item ? from + item.index : cursor.row);
  const events = useEvents(transcript, layout, rowOf(items[0]), rowOf(items.at(-1)));
  useHighlight(pane, sought);

  // Rows find their height only as their bodies arrive, so the cursor is held in view until they have, or the user scrolls.
  const released = useRef<Cursor>(undefined);
  const release = (): void => void (released.current = cursor);
  const arrived = events.has(layout.rowAt(cursor.row)!.index);
  useEffect(() => {
    if (!arrived) return;
    const timer = setTimeout(() => (released.current = cursor), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [cursor, arrived]);
  useLayoutEffect(() => {
    const place = list.measurementsCache[cursor.row - from];
    if (!pane.current || !place || cursor.scroll === 'none' || released.current === cursor) return;
    // The list's own record of its place: asking the element would force a layout on every render.
    const scrollTop = list.scrollOffset ?? 0;
    const clientHeight = list.scrollRect?.height ?? 0;
    const showsEnd = Math.min(place.start - 8, place.end + 24 - clientHeight);
    const wanted =
      cursor.scroll === 'jump' ? place.start - ROOM_ABOVE : Math.min(place.start - 8, Math.max(scrollTop, showsEnd));
    if (Math.abs(wanted - scrollTop) > 1) pane.current.scrollTop = wanted;
  });

  return (
    <div
      ref={pane}
      className={styles.pane}
      role="region"
      aria-label="Conversation"
      tabIndex={0}
      onWheel={release}
      onPointerDown={release}
      onKeyDown={(event) => event.key.startsWith('Page') && release()}
    >
      <div className={styles.list} style={{ height: list.getTotalSize() }}>
        {from > 0 && (
          <Button className={styles.earlier} onClick={() => moveTo(from - 1)}>
            Earlier steps
          </Button>
        )}
        {items.map(({ index, start }) => {
          const at = from + index;
          const row = layout.rowAt(at)!;
          const current = at === cursor.row;
          return (
            <article
              key={index}
              ref={list.measureElement}
              className={styles.step}
              style={{ top: start }}
              data-index={index}
              data-moment={row.moment}
              data-subagent={Boolean(row.agent)}
              aria-current={current || undefined}
              onClickCapture={() => current || moveTo(at, 'none')}
            >
              <div className={styles.body}>
                {row.agent && row.agent !== layout.rowAt(at - 1)?.agent && (
                  <p className="eyebrow">Subagent {row.agent}</p>
                )}
                <Step
                  row={row}
                  event={events.get(row.index)}
                  result={events.get(row.pair ?? -1)}
                  transcriptId={transcriptId}
                  cwd={transcript.summary.info.cwd}
                  current={current}
                  unfolded={current && onMatch}
                  onOpen={onOpen}
                />
              </div>
            </article>
          );
        })}
        {to < layout.count && (
          <Button className={styles.later} onClick={() => moveTo(to)}>
            Later steps
          </Button>
        )}
      </div>
    </div>
  );
}

export function Conversation(props: ConversationProps): ReactElement {
  const from = props.cursor.row - (props.cursor.row % ROWS_A_PART);
  return <Part key={from} from={from} {...props} />;
}
