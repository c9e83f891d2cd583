import type { Fire, Stop } from '../../model/fire';
import { library, type Bodies } from './library';

/** A card reads one page, so what it costs does not grow with its transcript. */
const EVENTS_A_PAGE = 128;

export const pageOf = ({ index }: { index: number }): number => Math.floor(index / EVENTS_A_PAGE);

interface PageReader<Item> {
  /** The next page that has an item, or Infinity. */
  page(): number;
  take(page: number): Item[];
}

function pageReader<Item extends { index: number }>(items: Iterable<Item>): PageReader<Item> {
  const rest = items[Symbol.iterator]();
  let next = rest.next();
  const nextPage = (): number => (next.done ? Infinity : pageOf(next.value));
  return {
    page: nextPage,
    take(page) {
      const taken: Item[] = [];
      for (; nextPage() === page; next = rest.next()) taken.push(next.value as Item);
      return taken;
    },
  };
}

/** Each list must be in the order of its events. Only a page of them is held at a time. */
export function* pagesOf(bodies: { fires: Iterable<Fire>; stops: Iterable<Stop> }): Generator<[page: number, Bodies]> {
  const [fires, stops] = [pageReader(bodies.fires), pageReader(bodies.stops)];
  for (let page; (page = Math.min(fires.page(), stops.page())) < Infinity;) {
    yield [page, { fires: fires.take(page), stops: stops.take(page) }];
  }
}

/** The fires and stops near a row's event. Where a fire is there twice, the first is the current one. */
export async function readBodies(row: { transcriptId: string; index: number }): Promise<Bodies> {
  const { store } = (await library()).transaction('bodies');
  const pages = await Promise.all(
    (['recalled', 'replayed'] as const).map((kind) => store.get([row.transcriptId, kind, pageOf(row)])),
  );
  return { fires: pages.flatMap((page) => page?.fires ?? []), stops: pages.flatMap((page) => page?.stops ?? []) };
}
