import type { ReactElement } from 'react';
import { useWorkspace } from '@/lib/workspace';
import { Callout, Empty } from './kit';
import { useSteadyRows } from './steady-rows';

/** Whether transcripts are still on their way into the lists, so that what is absent may yet come. */
export function useUnfinished(): boolean {
  return useWorkspace((state) => Boolean(state.relisting || state.importing || state.restoring));
}

/** Stands in for a screen that would otherwise say that there is nothing, or that nothing is left. */
export function Unfinished(): ReactElement {
  const relisting = useWorkspace((state) => state.relisting);
  return relisting ? (
    <Empty
      title="Replaying your transcripts…"
      description="This happens once after an update. Your labels are safe, and return with their fires."
    />
  ) : (
    <Empty title="Reading your transcripts…" description="More will show here as the import goes on." />
  );
}

/** Goes above figures that are worked out from the whole workspace. */
export function PartialFigures(): ReactElement | null {
  const unfinished = useUnfinished();
  const { fires } = useSteadyRows();
  const behind = useWorkspace((state) => state.fires !== fires);
  if (!unfinished && !behind) return null;
  return (
    <Callout tone="warn">
      {unfinished ? 'Transcripts are still being read.' : 'The fires are being updated.'}{' '}
      {behind ? 'These figures will catch up when that ends.' : 'These figures cover only those read so far.'}
    </Callout>
  );
}
