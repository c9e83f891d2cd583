import { useState, type ReactElement } from 'react';
import { grouped } from '@/lib/model/text';
import { Button } from '../components/kit';

const GROWTH = 3;

/** The start of a long list, and a button for more of it while any is left. */
export function useMore<Item>(items: readonly Item[], first: number): [shown: Item[], more: ReactElement | false] {
  const [most, setMost] = useState(first);
  const left = items.length - most;
  const next = Math.min(left, most * (GROWTH - 1));
  const more = left > 0 && (
    <div className="row">
      <Button size="small" onClick={() => setMost(most * GROWTH)}>
        Show {grouped(next)} more{next < left && ` of ${grouped(left)}`}
      </Button>
    </div>
  );
  return [items.slice(0, most), more];
}
