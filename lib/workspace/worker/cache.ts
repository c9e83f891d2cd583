import { itemsOf } from '../../model/packed-list';
import type { TranscriptInfo } from '../../model/transcript';
import { fireRow, stopRow } from '../../replay/rows';
import { bodiesRange, type Extent, type LibraryWrite, type Listing, type Memory } from '../storage/library';
import { packed } from '../storage/packing';
import { putBodies } from '../storage/pages';
import type { Kept, Run } from './runs';

/** A run in the form in which it is stored. The replay's own result can be let go once this is made. */
export interface Cached {
  info: TranscriptInfo;
  listing: Listing;
  extent: Extent;
  memory?: Memory;
  bodies: Pick<Kept, 'fires' | 'stops'>;
}

export function toCached(
  { result, extent, memory }: Run,
  stamp: (checkMoments: string[]) => string,
  recalled = '',
): Cached {
  const { summary, fires, stops, checkMoments } = result;
  const { info } = summary;
  return {
    info,
    extent,
    memory,
    listing: {
      summary,
      fires: Array.from(itemsOf(fires), (fire) => fireRow(fire, info.id)),
      stops: Array.from(itemsOf(stops), (stop) => stopRow(stop, info.id)),
      stamp: stamp(checkMoments),
      checkMoments,
      project: memory?.project,
      recalled,
    },
    bodies: { fires, stops },
  };
}

function renamed(listing: Listing, id: string): Listing {
  return {
    ...listing,
    summary: { ...listing.summary, info: { ...listing.summary.info, id } },
    fires: listing.fires.map((row) => ({ ...row, transcriptId: id })),
    stops: listing.stops.map((row) => ({ ...row, transcriptId: id })),
  };
}

export function putCached(write: LibraryWrite, id: string, cached: Cached, replacing: boolean): Promise<unknown> {
  const { fires, stops } = cached.bodies;
  return Promise.all([
    replacing && write.objectStore('bodies').delete(bodiesRange(id)),
    write.objectStore('listings').put(packed(id === cached.info.id ? cached.listing : renamed(cached.listing, id)), id),
    write.objectStore('extents').put(cached.extent, id),
    cached.memory && write.objectStore('memories').put(cached.memory, id),
    // A run that has grown is replayed without its recalls, so those that are stored no longer describe it.
    replacing && !cached.listing.recalled && write.objectStore('recalls').delete(id),
    putBodies(write, id, 'replayed', { fires: itemsOf(fires), stops: itemsOf(stops) }),
  ]);
}
