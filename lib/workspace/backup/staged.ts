import { inBatches } from '../batches';
import { announceListings, showCatalogue } from '../catalogue';
import { replayInputs } from '../inputs';
import { Pool } from '../pool';
import { useWorkspace } from '../state';
import { journal } from '../storage/journal';
import { library, writeLibrary } from '../storage/library';

const TRANSCRIPTS_A_BATCH = 16;

/**
 * Finishes a restore that was committed, and clears away one that was not. A tab can die at any point of a restore,
 * so this also runs at every start. Hold the `restore` lock while calling it.
 */
export async function settleStaged(onProgress?: (share: number) => void): Promise<void> {
  const staged = await (await library()).getAll('staged');
  if (!staged.length) return;
  const committed = await (await journal()).get('values', 'restored');
  const abandoned = staged.filter(({ restoreId }) => restoreId !== committed);
  await writeLibrary((write) =>
    Promise.all(
      abandoned.flatMap(({ sourceId }) => [
        write.objectStore('staged').delete(sourceId),
        write.objectStore('sources').delete(sourceId),
      ]),
    ),
  );
  const waiting = staged.filter(({ restoreId }) => restoreId === committed);
  if (!waiting.length) return;
  const batches = inBatches(waiting, ({ holdings }) => holdings.length, TRANSCRIPTS_A_BATCH);
  const inputs = replayInputs(useWorkspace.getState());
  const total = batches.length;
  let done = 0;
  useWorkspace.setState({ restoring: { done, total } });
  await Pool.run((pool) =>
    pool.each(batches, async (batch) => {
      await announceListings(await pool.callTwice((engine) => engine.admitStaged(batch, inputs)));
      onProgress?.(++done / total);
      // Another batch may have failed meanwhile, and ended the restore.
      if (useWorkspace.getState().restoring) useWorkspace.setState({ restoring: { done, total } });
    }),
  ).finally(() => {
    showCatalogue();
    useWorkspace.setState({ restoring: undefined });
  });
}
