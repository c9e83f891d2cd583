import { useVirtualizer } from '@tanstack/react-virtual';
import { Keyboard, Undo } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { useWorkspace } from '@/lib/workspace';
import type { QueueItem } from '@/lib/workspace/queues';
import { grouped } from '@/lib/model/text';
import { MECHANISM_ICONS, VerdictBadge } from '../components/badges';
import { Button, Progress } from '../components/kit';
import styles from './review.module.css';
import type { QueueControl } from './use-queue';

const ROW_HEIGHT = 46;

function Saved({ any }: { any: boolean }): ReactElement | null {
  const saving = useWorkspace((state) => state.saving > 0);
  const fault = useWorkspace((state) => state.fault);
  if (!any && !saving) return null;
  return (
    <span className="muted push" data-testid="saved">
      {fault ? 'Not saved' : saving ? 'Saving…' : 'Saved'}
    </span>
  );
}

interface ListProps {
  items: readonly QueueItem[];
  queue: QueueControl;
  selected: ReadonlySet<string>;
  onSelect(ids: ReadonlySet<string>): void;
  onToggle(id: string): void;
  onShowKeys(): void;
}

export function QueueList({ items, queue, selected, onSelect, onToggle, onShowKeys }: ListProps): ReactElement {
  const pane = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => pane.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  const { at, done } = queue;
  useEffect(() => {
    // The list's own record of its place: asking the element would force a layout on every key press.
    const scrollTop = list.scrollOffset ?? 0;
    const clientHeight = list.scrollRect?.height ?? 0;
    const top = at * ROW_HEIGHT;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight) pane.current!.scrollTop = top - 2 * ROW_HEIGHT;
  }, [at, list]);

  const selectOpen = (): void =>
    onSelect(
      new Set(selected.size ? [] : items.filter((item) => item.fire && !queue.labelOf(item)).map(({ id }) => id)),
    );
  return (
    <aside className={styles.side} aria-label="Queue">
      <div className={styles.progress}>
        <p className="row">
          <span className="number" data-testid="progress">
            <strong>{grouped(done)}</strong> of {grouped(items.length)} labelled
          </span>
          <Saved any={done > 0} />
        </p>
        <Progress label="Labelled" value={done} max={items.length} />
      </div>
      <div ref={pane} className={styles.scroller}>
        <ol style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const item = items[index]!;
            const Icon = MECHANISM_ICONS[item.mechanism];
            const verdict = queue.labelOf(item)?.verdict;
            return (
              <li key={item.id} style={{ top: start, height: ROW_HEIGHT }} aria-current={index === at || undefined}>
                {item.fire && (
                  <input
                    type="checkbox"
                    aria-label={`Select ${item.title}`}
                    checked={selected.has(item.id)}
                    onChange={() => onToggle(item.id)}
                  />
                )}
                <button type="button" onMouseDown={(event) => event.preventDefault()} onClick={() => queue.goTo(index)}>
                  <span className="truncate">{item.title}</span>
                  <span className={styles.kind}>
                    <Icon color={`var(--${item.mechanism})`} />
                    <span className="truncate">{(item.fire ?? item.gone)?.reason ?? 'no fire'}</span>
                    {verdict && <VerdictBadge verdict={verdict} />}
                  </span>
                </button>
              </li>
            );
          })}
        </ol>
      </div>
      <div className={styles.foot}>
        {items[0]?.fire && (
          <Button variant="ghost" size="small" onClick={selectOpen}>
            {selected.size ? `Clear ${selected.size} selected` : 'Select all open'}
          </Button>
        )}
        <Button variant="ghost" size="small" className="push" title="Undo (Z)" onClick={queue.undo}>
          <Undo /> Undo
        </Button>
        <Button variant="ghost" size="small" aria-label="Keys" title="Keys (?)" onClick={onShowKeys}>
          <Keyboard />
        </Button>
      </div>
    </aside>
  );
}
