import { useRouter } from 'next/navigation';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { groupBy } from '@/lib/labels';
import { plural } from '@/lib/model/text';
import type { Verdict } from '@/lib/model/words';
import type { QueueChoice, QueueItem } from '@/lib/workspace/queues';
import { KeysDialog, type KeyList } from '../components/keys-dialog';
import { Empty, LinkButton } from '../components/kit';
import { Unfinished, useUnfinished } from '../components/unfinished';
import { useKeys } from '../hooks/use-keys';
import { href } from '../hooks/use-query';
import { Card } from './card';
import { DrawAudit } from './draw-audit';
import { QueueList } from './list';
import styles from './review.module.css';
import { useBody } from './use-bodies';
import { useQueue, type Remarks } from './use-queue';

const KEYS: KeyList = [
  ['C H N', 'Catch, harmless, noise; then on to the next card'],
  ['M O', 'In an audit: missed, clean'],
  ['U', 'Unsure'],
  ['Shift', 'With a verdict: label every open fire of the same cause'],
  ['X', 'Select this fire. A verdict then labels all that are selected'],
  ['Z', 'Undo'],
  ['J K', 'Next and previous card'],
  ['L', 'Show or fold the output of the checks, on every card'],
  ['S', 'Show hindsight. The label records that you saw it'],
  ['T', 'Write a note'],
  ['Enter', 'Open the replay here; Esc comes back'],
  ['?', 'This list'],
];

const MOVES = ['j', 'k', 'ArrowDown', 'ArrowUp'];

const causeOf = (item: QueueItem): string => item.fire?.groupId ?? item.id;

export function Queue({
  items,
  choice,
  linked,
}: {
  items: QueueItem[];
  choice: QueueChoice;
  linked: string | null;
}): ReactElement {
  const router = useRouter();
  const ruling = choice.queue === 'disagreements';
  const queue = useQueue(items, linked, ruling);
  const body = useBody(items, queue.at);
  const [selected, select] = useState<ReadonlySet<string>>(new Set());
  const unfinished = useUnfinished();
  const [showKeys, setShowKeys] = useState(false);
  const [withOutput, setWithOutput] = useState(false);
  const item = items[queue.at];

  // Enter would otherwise press the link or button that led here again.
  const panes = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!document.activeElement?.matches('select')) panes.current?.focus({ preventScroll: true });
  }, []);

  const causes = useMemo(() => groupBy(items, causeOf), [items]);
  const sameCause = item ? causes.get(causeOf(item))!.filter((other) => other === item || !queue.labelOf(other)) : [];

  function toggle(id: string): void {
    const next = new Set(selected);
    if (!next.delete(id)) next.add(id);
    select(next);
  }

  function decide(verdict: Verdict, remarks: Remarks, scope: 'card' | 'cause' | 'amend'): void {
    const picked =
      scope === 'card' && item?.fire && selected.size > 0 ? items.filter(({ id }) => selected.has(id)) : [];
    queue.label(
      picked.length > 0 ? picked : scope === 'cause' ? sameCause : [item!],
      verdict,
      remarks,
      scope === 'amend',
    );
    if (picked.length > 0) select(new Set());
  }

  function openReplay(moment: string): void {
    queue.keepPlace();
    router.push(href('/replay/', { t: item!.transcriptId, m: moment, from: 'review' }));
  }

  useKeys(
    {
      ...Object.fromEntries(MOVES.map((key, at) => [key, () => queue.goTo(queue.at + (at % 2 ? -1 : 1))])),
      z: queue.undo,
      x: item?.fire && (() => toggle(item.id)),
      Escape: () => select(new Set()),
      '?': () => setShowKeys(true),
    },
    MOVES,
  );

  return (
    <div ref={panes} className={styles.panes} tabIndex={-1}>
      <QueueList
        items={items}
        queue={queue}
        selected={selected}
        onSelect={select}
        onToggle={toggle}
        onShowKeys={() => setShowKeys(true)}
      />
      {item ? (
        <Card
          key={item.id}
          item={item}
          body={body}
          withOutput={withOutput}
          onToggleOutput={() => setWithOutput(!withOutput)}
          label={queue.labelOf(item)}
          ruling={ruling}
          sameCause={sameCause.length}
          selected={selected.size}
          onDecide={decide}
          onOpen={openReplay}
        />
      ) : unfinished ? (
        <Unfinished />
      ) : choice.queue === 'audit' ? (
        <DrawAudit again />
      ) : (
        <Empty
          title="This queue is done"
          description={`${plural(queue.done, 'card')} labelled. Z takes back the last one. Labels on fires measure precision; an audit measures recall.`}
          actions={
            <>
              <LinkButton href="/results/" variant="primary">
                See the results
              </LinkButton>
              <LinkButton href="/review/?queue=audit">Audit the stops</LinkButton>
              <LinkButton href="/export/">Export</LinkButton>
            </>
          }
        />
      )}
      {showKeys && <KeysDialog keys={KEYS} onClose={() => setShowKeys(false)} />}
    </div>
  );
}
