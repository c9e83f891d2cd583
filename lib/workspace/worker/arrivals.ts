import type { ReadOptions } from '../../formats';
import type { InputFile } from '../../formats/format';
import { partedFromCopies } from '../../formats/trials';
import type { IncomingFile, PathedFile } from '../api';
import { stampFor, type ReplayInputs } from '../inputs';
import { storedInputs } from '../stored-input';
import { randomId } from '../storage/locks';
import { admit, type Admitted, type Arrival } from './admit';
import { toCached } from './cache';
import { readRuns, replayOptions } from './runs';
import { copied, isPointer, snapshot, storable, type SnapshotOf } from './snapshots';

async function replayed(
  files: readonly InputFile[],
  inputs: ReplayInputs,
  reading?: Pick<ReadOptions, 'onBytes' | 'cameAlong'>,
): Promise<Pick<Arrival, 'runs' | 'skipped'>> {
  const stamp = stampFor(inputs);
  const runs: Arrival['runs'] = [];
  const skipped = await readRuns(files, await replayOptions(inputs), {
    onRun: (run) => void runs.push(toCached(run, stamp)),
    ...reading,
  });
  return { runs, skipped };
}

export async function readArrival(
  files: PathedFile[],
  inputs: ReplayInputs,
  onBytes: (count: number) => void,
  snapshotOf: SnapshotOf = snapshot,
): Promise<Arrival> {
  const all = await Promise.all(files.map(async (file) => ({ ...file, taken: await snapshotOf(file) })));
  const toRead = all.map(({ taken }) => taken.input);
  const { runs, skipped } = await replayed(toRead, inputs, { onBytes, cameAlong: (path) => path.includes('/') });
  // A trial's other copies of the run can be many times its size.
  const needed = runs[0]?.info.path === files[0]!.path ? partedFromCopies(all).own : all;
  const kept = runs.length ? await Promise.all(needed.map((file) => storable(file, file.taken))) : files;
  return { sourceId: randomId(), files: kept, runs, skipped };
}

/** Does some work on a run's files. If that fails it tells the user, naming `path` or the first, and gives undefined. */
export type Trying = <Result>(
  files: readonly IncomingFile[],
  work: () => Promise<Result>,
  path?: string,
) => Promise<Result | undefined>;

async function withCopies(arrivals: readonly Arrival[], trying: Trying): Promise<Arrival[]> {
  const whole: Arrival[] = [];
  for (const arrival of arrivals) {
    const files = await trying(arrival.files, () => Promise.all(arrival.files.map(copied)));
    if (files) whole.push({ ...arrival, files });
  }
  return whole;
}

export async function store(
  arrivals: readonly Arrival[],
  inputs: ReplayInputs,
  trying: Trying = (_, work) => work(),
): Promise<Admitted[]> {
  const { admitted, toJoin } = await admit(arrivals).catch(async (error: unknown) => {
    const full = error instanceof Error && error.name === 'QuotaExceededError';
    if (full || !arrivals.some(({ files }) => files.some(isPointer))) throw error;
    // One file that has changed since it was read fails the whole write.
    return admit(await withCopies(arrivals, trying));
  });
  for (const arrival of await withCopies(toJoin, trying)) {
    const { runs } = await replayed(storedInputs(arrival.files), inputs);
    admitted.push(...(await admit([{ ...arrival, runs }])).admitted);
  }
  return admitted;
}
