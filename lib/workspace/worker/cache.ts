import { itemsOf } from '../../model/packed-list';
import type { TranscriptInfo } from '../../model/transcript';
import { fireRow, stopRow } from '../../replay/rows';
import {
  bodiesRange,
  writeLibrary,
  type Extent,
  type Holding,
  type LibraryWrite,
  type Listing,
  type Memory,
} from '../storage/library';
import { RowPacker } from '../storage/packing';
import { pagesOf } from '../storage/pages';
import type { Kept, Run } from './runs';

/** A run in the form in which it is stored. The replay's own result can be let go once this is made. */
export interface Cached {
  info: TranscriptInfo;
  /** Its rows are made from the bodies, as those are stored. */
  listing: Omit<Listing, 'fires' | 'stops'>;
  extent: Extent;
  memory?: Memory;
  bodies: Pick<Kept, 'fires' | 'stops'>;
}

export function toCached(
  { result, extent, memory, asked }: Run,
  stamp: (checkMoments: string[]) => string,
  recalled = '',
): Cached {
  const { summary, fires, stops, checkMoments } = result;
  return {
    info: summary.info,
    extent,
    memory,
    listing: { summary, stamp: stamp(checkMoments), checkMoments, asked, project: memory?.project, recalled },
    bodies: { fires, stops },
  };
}

/** Storage holds a copy of each page until it is written. Waiting for that also lets the worker answer a screen. */
const PUTS_AT_A_TIME = 128;

/** A long run is put in several steps, so one transaction must not put two under the same id. */
export async function putCached(write: LibraryWrite, id: string, cached: Cached, replacing: boolean): Promise<void> {
  const { info, listing, extent, memory, bodies } = cached;
  const store = write.objectStore('bodies');
  const requests: unknown[] = [
    replacing && store.delete(bodiesRange(id)),
    write.objectStore('extents').put(extent, id),
    memory && write.objectStore('memories').put(memory, id),
    // A run that has grown is replayed without its recalls, so those that are stored no longer describe it.
    replacing && !listing.recalled && write.objectStore('recalls').delete(id),
  ];
  const rows = new RowPacker();
  for (const [page, own] of pagesOf({ fires: itemsOf(bodies.fires), stops: itemsOf(bodies.stops) })) {
    rows.add({ fires: own.fires.map((fire) => fireRow(fire, id)), stops: own.stops.map((stop) => stopRow(stop, id)) });
    if (requests.push(store.put(own, [id, 'replayed', page])) === PUTS_AT_A_TIME) await Promise.all(requests.splice(0));
  }
  const summary = { ...listing.summary, info: { ...info, id } };
  await Promise.all([...requests, write.objectStore('listings').put(rows.finish({ ...listing, summary }), id)]);
}

export interface Replayed {
  holding: Holding;
  cached: Cached;
}

/** For transcripts that are stored already. Returns the ids of those whose cache it replaced. */
export function replaceCached(replayed: readonly Replayed[]): Promise<string[]> {
  return writeLibrary(async (write) => {
    const holdings = write.objectStore('holdings');
    const ids = replayed.map(async ({ holding, cached }) => {
      // It may have been deleted, or have grown, since it was read.
      if ((await holdings.get(holding.id))?.sourceId !== holding.sourceId) return [];
      if (holding.runId !== cached.info.id) await holdings.put({ ...holding, runId: cached.info.id });
      await putCached(write, holding.id, cached, true);
      return holding.id;
    });
    return (await Promise.all(ids)).flat();
  });
}
