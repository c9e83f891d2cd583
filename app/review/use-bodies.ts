import { useEffect, useState } from 'react';
import type { Fire, Stop } from '@/lib/model/fire';
import { messageOf } from '@/lib/model/text';
import { loadFire, loadStop } from '@/lib/workspace';
import type { QueueItem } from '@/lib/workspace/queues';

export interface Body {
  fire?: Fire;
  stop?: Stop;
  error?: string;
}

/** Keyed by row, so a body is loaded again when a replay has replaced its row. */
const loaded = new WeakMap<object, Body>();

const keyOf = (item: QueueItem): object => item.fire ?? item.stop ?? item;

export const heldBody = (item: QueueItem): Body | undefined => loaded.get(keyOf(item));

async function loadBody(item: QueueItem): Promise<Body> {
  try {
    const body = heldBody(item) ?? {
      fire: item.fire && (await loadFire(item.fire)),
      stop: item.stop && (await loadStop(item.stop)),
    };
    loaded.set(keyOf(item), body);
    return body;
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** The body of the card on show. The next few are loaded ahead, so that a key press never waits for storage. */
export function useBody(items: readonly QueueItem[], at: number): Body | undefined {
  const item = items[at];
  const [arrived, setArrived] = useState<{ id: string; body: Body }>();
  useEffect(() => {
    let wanted = true;
    if (item && !heldBody(item)) void loadBody(item).then((body) => wanted && setArrived({ id: item.id, body }));
    for (const near of items.slice(Math.max(0, at - 1), at + 5)) void loadBody(near);
    return () => {
      wanted = false;
    };
  }, [items, at, item]);
  return item && (heldBody(item) ?? (arrived?.id === item.id ? arrived.body : undefined));
}
