import type { LabelIndex, TargetLabels } from './log';

/** Chooses among the targets of an index. What it makes of one must not depend on the others. */
export type Choose = (index: LabelIndex) => readonly { id: string }[];

/** Counts what `choose` takes from an index. It is shown only the targets whose labels it has not seen as they are. */
export function counterOf(choose: Choose): (index: LabelIndex) => number {
  const chosen = new WeakMap<TargetLabels, boolean>();
  return (index) => {
    const fresh = new Map<string, TargetLabels>();
    let count = 0;
    for (const target of index.values()) {
      const known = chosen.get(target);
      if (known === undefined) fresh.set(target.id, target);
      else if (known) count++;
    }
    const ids = new Set(choose(fresh).map(({ id }) => id));
    for (const [id, target] of fresh) chosen.set(target, ids.has(id));
    return count + ids.size;
  };
}
