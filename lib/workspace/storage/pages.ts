import { groupBy } from '../../model/lists';
import { library, type Bodies, type BodiesKind, type LibraryWrite } from './library';

/** A card reads one page, so what it costs does not grow with its transcript. */
const EVENTS_A_PAGE = 128;

const pageOf = ({ index }: { index: number }): number => Math.floor(index / EVENTS_A_PAGE);

export function putBodies(write: LibraryWrite, id: string, kind: BodiesKind, bodies: Bodies): Promise<unknown> {
  const [fires, stops] = [groupBy(bodies.fires, pageOf), groupBy(bodies.stops, pageOf)];
  return Promise.all(
    [...new Set([...fires.keys(), ...stops.keys()])].map((page) =>
      write.objectStore('bodies').put({ fires: fires.get(page) ?? [], stops: stops.get(page) ?? [] }, [id, kind, page]),
    ),
  );
}

/** The fires and stops near a row's event. Where a fire is there twice, the first is the current one. */
export async function readBodies(row: { transcriptId: string; index: number }): Promise<Bodies> {
  const { store } = (await library()).transaction('bodies');
  const pages = await Promise.all(
    (['recalled', 'replayed'] as const).map((kind) => store.get([row.transcriptId, kind, pageOf(row)])),
  );
  return { fires: pages.flatMap((page) => page?.fires ?? []), stops: pages.flatMap((page) => page?.stops ?? []) };
}
