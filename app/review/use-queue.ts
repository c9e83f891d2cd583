import { useCallback, useEffect, useState } from 'react';
import type { LabelDraft, LabelIndex } from '@/lib/labels';
import { itemsIn, placesIn } from '@/lib/model/places';
import type { Label } from '@/lib/model/records';
import { targetId } from '@/lib/model/target';
import { plural } from '@/lib/model/text';
import type { Verdict } from '@/lib/model/words';
import { claimRightOfWay, notify, useWorkspace } from '@/lib/workspace';
import { undoLastLabels } from '@/lib/workspace/labelling';
import { verdictOn, type QueueItem } from '@/lib/workspace/queues';
import { useLabels, useTargetCount } from '../hooks/use-labels';
import { notePlace } from '../hooks/use-query';
import { labelItems } from './label-items';
import { rememberQueue } from './last-queue';

export type Remarks = Pick<LabelDraft, 'note' | 'tag' | 'expectedReason' | 'sawHindsight'>;

export interface QueueControl {
  /** The card on show. One past the last is the end of the queue. */
  at: number;
  done: number;
  labelOf(item: QueueItem): Label | undefined;
  goTo(at: number): void;
  /** Labels the targets and, unless told to stay, goes on to the next card that has no label. */
  label(targets: readonly QueueItem[], verdict: Verdict, remarks: Remarks, stay?: boolean): void;
  undo(): void;
  /** Puts the card in the URL now, rather than in a moment. */
  keepPlace(): void;
}

const END = 'end';

export function useQueue(items: readonly QueueItem[], linked: string | null, ruling: boolean): QueueControl {
  const labels = useLabels();
  const reviewer = useWorkspace((state) => state.settings.reviewer);
  const labelOf = (item: QueueItem): Label | undefined => verdictOn(item, labels, reviewer, ruling);
  // A queue can hold hundreds of thousands of cards, so a key press neither copies nor indexes it.
  const placeOf = (id: string): number => placesIn(items, [id])(id);
  const isOpen = (item: QueueItem): boolean => !labelOf(item);
  const chooseDone = useCallback(
    (some: LabelIndex) =>
      Array.from(some.keys(), itemsIn(items, some.keys())).flatMap((item) =>
        item && verdictOn(item, some, reviewer, ruling) ? item : [],
      ),
    [items, reviewer, ruling],
  );
  const done = useTargetCount(labels, chooseDone);

  // The card is held by id, so that fires arriving from an import never swap it under the reviewer's fingers.
  const [held, hold] = useState(() => linked ?? (items.find(isOpen) ?? items[0]!).id);
  const [size, setSize] = useState(items.length);
  if (size !== items.length) {
    setSize(items.length);
    if (held === END) hold(items.find(isOpen)?.id ?? END);
  }
  const heldAt = held === END ? items.length : placeOf(held);
  const at = heldAt >= 0 ? heldAt : Math.max(0, items.findIndex(isOpen));

  const shown = items[at]?.id;
  useEffect(() => (shown ? claimRightOfWay() : undefined), [shown]);
  const keepPlace = (): void => {
    notePlace({ f: shown });
    rememberQueue();
  };
  useEffect(() => {
    const address = location.href;
    const timer = setTimeout(() => {
      if (location.href !== address) return;
      notePlace({ f: shown });
      rememberQueue();
    }, 200);
    return () => clearTimeout(timer);
  }, [shown]);

  function label(targets: readonly QueueItem[], verdict: Verdict, remarks: Remarks, stay = false): void {
    labelItems(targets, { verdict, ruling: ruling || undefined, ...remarks });
    if (stay) return;

    const labelled = new Set(targets);
    const isLeft = (item: QueueItem): boolean => !labelled.has(item) && isOpen(item);
    // With nothing left to do, the reviewer is going over earlier verdicts, one card after another.
    const next =
      done === items.length
        ? items[at + 1]
        : (items.find((item, place) => place > at && isLeft(item)) ?? items.find(isLeft));
    hold(next?.id ?? END);
  }

  function undo(): void {
    const undone = undoLastLabels();
    const id = undone[0] && targetId(undone[0]);
    if (id && placeOf(id) >= 0) hold(id);
    else
      notify(
        id
          ? `Took back ${plural(undone.length, 'label')} outside this queue.`
          : 'There is no label to undo in this tab.',
      );
  }

  const goTo = (place: number): void => hold(items[Math.max(0, Math.min(items.length - 1, place))]!.id);
  return { at, done, labelOf, goTo, label, undo, keepPlace };
}
