import type { InputFile } from '../../formats/format';
import { inputFromBlob } from '../../formats/input';
import type { PathedFile } from '../api';
import { stampFor, type ReplayInputs } from '../inputs';
import { randomId } from '../storage/locks';
import { admit, type Admitted, type Arrival } from './admit';
import { toCached } from './cache';
import { readRuns, replayOptions } from './runs';

/** A file up to this size is read once, for both the replay and the copy. */
const READ_WHOLE_BYTES = 4_000_000;
/** It is still replayed in pieces, whose records die young. */
const CHUNK_BYTES = 256 * 1024;

/**
 * A `File` is only a pointer to the disk, and stops working when the file changes, as a running agent's does. A private
 * window would store that pointer, so what goes into storage is always a copy.
 */
async function snapshot({ path, blob }: PathedFile): Promise<{ input: InputFile; copy(): Promise<Blob> }> {
  const input = inputFromBlob(path, blob);
  if (blob.size > READ_WHOLE_BYTES) return { input, copy: () => new Response(blob.stream()).blob() };
  const bytes = new Uint8Array(await blob.arrayBuffer());
  async function* chunks(): AsyncIterable<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
  }
  return { input: { ...input, chunks }, copy: async () => new Blob([bytes]) };
}

export async function readArrival(
  files: PathedFile[],
  inputs: ReplayInputs,
  onBytes?: (count: number) => void,
): Promise<Arrival> {
  const stamp = stampFor(inputs);
  const snapshots = await Promise.all(files.map(snapshot));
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
