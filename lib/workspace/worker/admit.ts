import type { Skipped } from '../../formats/format';
import type { TranscriptInfo } from '../../model/transcript';
import type { PathedFile } from '../api';
import { writeLibrary, type Holding, type LibraryWrite } from '../storage/library';
import { releaseSources } from '../storage/removal';
import { putCached, type Cached } from './cache';
import { withCompanions } from './companions';
import { identify, type Namesake, type Standing } from './identity';

/** A source that has been read, and waits to be stored. */
export interface Arrival {
  sourceId: string;
  files: PathedFile[];
  /** `heldAs` is the id that it had in the workspace which a backup came from. */
  runs: (Cached & { heldAs?: string })[];
  skipped: Skipped[];
  /** Remember the outcome under this, so that the same files need not be read again. */
  fingerprint?: string;
  /** Its files are in storage already, put there by a restore. */
  staged?: boolean;
  /** Its files already include the companions of a stored copy. */
  joined?: boolean;
}

export interface Admitted extends Pick<TranscriptInfo, 'id' | 'path' | 'problems' | 'unknownRecords'> {
  standing: Standing;
}

export interface Admission {
  admitted: Admitted[];
  /** Sources put off because they and a stored copy each have files that the other lacks. Read these `files` instead. */
  toJoin: Arrival[];
}

type Rival = Namesake & Pick<Holding, 'sourceId'> & { files: PathedFile[] };

async function namesakesOf(read: LibraryWrite, runId: string): Promise<Rival[]> {
  const holdings = await read.objectStore('holdings').index('runId').getAll(runId);
  return Promise.all(
    holdings.map(async ({ id, sourceId }) => {
      const [extent, files = []] = await Promise.all([
        read.objectStore('extents').get(id),
        read.objectStore('sources').get(sourceId),
      ]);
      return { id, sourceId, extent, files };
    }),
  );
}

/** The longer copy's files with the shorter one's other companions, if it has any. */
function joinedWithStored({ files, runs, joined }: Arrival, rivals: Map<string, Rival[]>): PathedFile[] | undefined {
  const run = runs.length === 1 && !joined ? runs[0] : undefined;
  if (!run) return undefined;
  const namesakes = rivals.get(run.info.id)!;
  const { id, standing } = identify(run.info.id, run.extent, namesakes);
  const stored = namesakes.find((namesake) => namesake.id === id)?.files;
  if (!stored?.length) return undefined;
  return standing === 'grown' ? withCompanions(files, stored) : withCompanions(stored, files);
}

/**
 * Stores what is new in these sources. Deciding and writing share one transaction, so two workers or tabs that hold
 * two states of one run cannot both win.
 */
export function admit(arrivals: readonly Arrival[]): Promise<Admission> {
  return writeLibrary(async (write) => {
    const runIds = [...new Set(arrivals.flatMap(({ runs }) => runs.map(({ info }) => info.id)))];
    const rivals = new Map(await Promise.all(runIds.map(async (id) => [id, await namesakesOf(write, id)] as const)));
    const admitted: Admitted[] = [];
    const toJoin: Arrival[] = [];
    const released: string[] = [];
    const writes: Promise<unknown>[] = [];
    const longest = new Map<string, { run: Cached; replacing: boolean }>();

    for (const arrival of arrivals) {
      const { sourceId, files, runs, skipped, fingerprint, staged } = arrival;
      const joined = joinedWithStored(arrival, rivals);
      if (joined) {
        toJoin.push({ ...arrival, files: joined, joined: true });
        continue;
      }
      const transcriptIds: string[] = [];
      let kept = false;
      for (const run of runs) {
        const { id: runId, path, ordinal, problems, unknownRecords } = run.info;
        const namesakes = rivals.get(runId)!;
        const { id, standing } = identify(run.heldAs ?? runId, run.extent, namesakes);
        admitted.push({ id, standing, path, problems, unknownRecords });
        transcriptIds.push(id);
        if (standing === 'already-here') continue;
        kept = true;
        const replaced = namesakes.find((stored) => stored.id === id);
        if (replaced) released.push(replaced.sourceId);
        rivals.set(runId, [
          ...namesakes.filter((stored) => stored !== replaced),
          { id, sourceId, files, extent: run.extent },
        ]);
        writes.push(write.objectStore('holdings').put({ id, runId, sourceId, path, ordinal }));
        longest.set(id, { run, replacing: Boolean(replaced) });
      }
      if (staged) {
        writes.push(write.objectStore('staged').delete(sourceId));
        released.push(sourceId);
      }
      if (kept && (!staged || arrival.joined)) writes.push(write.objectStore('sources').put(files, sourceId));
      if (fingerprint) writes.push(write.objectStore('seen').put({ transcriptIds, skipped }, fingerprint));
    }
    for (const [id, { run, replacing }] of longest) writes.push(putCached(write, id, run, replacing));
    await Promise.all([...writes, releaseSources(write, released)]);
    return { admitted, toJoin };
  });
}
