import type { PathedFile } from '../api';
import { stampFor, type ReplayInputs } from '../inputs';
import { randomId } from '../storage/locks';
import { admit, type Admitted, type Arrival } from './admit';
import { toCached } from './cache';
import { readRuns, replayOptions } from './runs';
import { snapshot, type SnapshotOf } from './snapshots';

export async function readArrival(
  files: PathedFile[],
  inputs: ReplayInputs,
  onBytes?: (count: number) => void,
  snapshotOf: SnapshotOf = snapshot,
): Promise<Arrival> {
  const stamp = stampFor(inputs);
  const snapshots = await Promise.all(files.map(snapshotOf));
  const runs: Arrival['runs'] = [];
  const skipped = await readRuns(
    snapshots.map(({ input }) => input),
    await replayOptions(inputs),
    {
      onRun: (run) => void runs.push(toCached(run, stamp)),
      onBytes,
    },
  );
  const copies = runs.length ? await Promise.all(snapshots.map(({ copy }) => copy())) : [];
  return {
    sourceId: randomId(),
    files: files.map(({ path, blob }, at) => ({ path, blob: copies[at] ?? blob })),
    runs,
    skipped,
  };
}

export async function store(arrivals: readonly Arrival[], inputs: ReplayInputs): Promise<Admitted[]> {
  const { admitted, toJoin } = await admit(arrivals);
  for (const arrival of toJoin) {
    const { runs } = await readArrival(arrival.files, inputs);
    admitted.push(...(await admit([{ ...arrival, runs }])).admitted);
  }
  return admitted;
}
