import { useMemo } from 'react';
import { counterOf, type Choose } from '@/lib/labels/count';
import { indexLabels, ownLabel, type LabelIndex } from '@/lib/labels/log';
import { isOnClaim } from '@/lib/labels/standing';
import type { Label } from '@/lib/model/records';
import { useWorkspace } from '@/lib/workspace';

export function useLabels(): LabelIndex {
  return indexLabels(useWorkspace((state) => state.logs.labels));
}

/** Not in the selector, which runs on every change to the store. */
export function useAnyModelLabel(): boolean {
  const labels = useWorkspace((state) => state.logs.labels);
  return useMemo(() => labels.some(({ source }) => source === 'model'), [labels]);
}

/** While `choose` keeps its identity, a key press costs it only the targets that were labelled. */
export function useTargetCount(labels: LabelIndex, choose: Choose): number {
  const count = useMemo(() => counterOf(choose), [choose]);
  return useMemo(() => count(labels), [count, labels]);
}

/** This reviewer's verdict on a target, unless it was given on another claim. `claim` is null where there is no fire. */
export function useOwnLabel(id: string, claim: string | null): Label | undefined {
  const reviewer = useWorkspace((state) => state.settings.reviewer);
  const own = ownLabel(useLabels(), id, reviewer);
  return own && isOnClaim(own, claim) ? own : undefined;
}
