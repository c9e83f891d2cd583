import pLimit from 'p-limit';
import { countBelow } from '../model/lists';
import type { FireRow, StopRow, TranscriptSummary } from '../model/summary';
import { ENGINE_VERSION } from '../model/words';
import { breathe, pacer } from './breathe';
import { withExamples, type Rows } from './examples';
import { editionOf, withRecallRows, type RecallRows } from './recall-rows';
import { pageHasRightOfWay } from './right-of-way';
import { SharedRows } from './shared-rows';
import { useWorkspace } from './state';
import { library, type Listing, type StoredListing } from './storage/library';
import { unpacked } from './storage/packing';
import { readInPages } from './storage/paging';
import { tellOtherTabs } from './tabs';

const listings = new Map<string, Listing>();
const fires = new SharedRows<FireRow>((row) => row.id);
const stops = new SharedRows<StopRow>((row) => row.moment);

/** Each update makes every screen count again, so a stream of listings is shown this often at most. */
const SHOW_EVERY_MS = 500;
/** Each one also moves the rows of a queue, which a reviewer has no need to see so often. */
const WAITS_FOR_A_REVIEWER = 6;
/** With more fires than this, counting makes a pause that can be felt, so the wait grows with the square of their number. */
const FIRES_A_WAIT = 50_000;
const MOST_WAITS = 40;
/** Small enough that reading one page of listings never holds up a key press. */
const PAGE = 100;

let timer: ReturnType<typeof setTimeout> | undefined;
let shownAt = -Infinity;
let showings = 0;
/** The keys of `listings`, kept in order: sorting them for each showing would take longer than all the rest. */
const order: string[] = [];

export function catalogue(): ReadonlyMap<string, Listing> {
  return listings;
}

/** For work on the catalogue that takes several tasks: each waits for those that came before it. */
const inTurn = pLimit(1);

const summaries = (): TranscriptSummary[] => order.map((id) => listings.get(id)!.summary);

/** What it returns hands rows to the screens, unless a later showing has begun. */
function beginShowing(): (rows: Rows) => void {
  clearTimeout(timer);
  timer = undefined;
  shownAt = performance.now();
  const showing = ++showings;
  return (rows) => {
    if (showing === showings) useWorkspace.setState(({ logs }) => withExamples(rows, logs.examples));
  };
}

/** Hands the catalogue to the screens now. */
export function showCatalogue(): void {
  beginShowing()({ transcripts: summaries(), fires: fires.list(order), stops: stops.list(order) });
}

/** Each list of a large workspace takes tens of milliseconds to make, so each gets a task of its own. */
export function showCatalogueInSteps(): Promise<void> {
  return inTurn(async () => {
    const [show, pace] = [beginShowing(), pacer()];
    async function step<List>(list: List): Promise<List> {
      await pace();
      return list;
    }
    show({
      transcripts: await step(summaries()),
      fires: await step(fires.list(order)),
      stops: await step(stops.list(order)),
    });
  });
}

function remember(listing: Listing): void {
  const { id } = listing.summary.info;
  if (!listings.has(id)) order.splice(countBelow(order, id), 0, id);
  listings.set(id, listing);
  fires.set(id, listing.fires);
  stops.set(id, listing.stops);
}

function forget(id: string): void {
  if (listings.delete(id)) order.splice(countBelow(order, id), 1);
  fires.delete(id);
  stops.delete(id);
}

function showSoon(): void {
  const waits = (useWorkspace.getState().fires.length / FIRES_A_WAIT) ** 2;
  const wait = SHOW_EVERY_MS * Math.min(MOST_WAITS, Math.max(pageHasRightOfWay() ? WAITS_FOR_A_REVIEWER : 1, waits));
  timer ??= setTimeout(() => void showCatalogueInSteps(), Math.max(0, shownAt + wait - performance.now()));
}

/** A listing that is damaged, or may have another engine's shape, is left out, and the next refresh makes it again. */
function usable(listing: StoredListing | undefined): listing is StoredListing {
  return (
    typeof listing?.summary?.info?.id === 'string' &&
    String(listing.stamp).startsWith(`${ENGINE_VERSION} `) &&
    [listing.fires, listing.stops, listing.checkMoments].every(Array.isArray) &&
    (listing.asked === undefined || listing.asked?.keys instanceof Uint32Array)
  );
}

function takeUp(ids: readonly string[], stored: readonly (StoredListing | undefined)[]): Promise<void> {
  return inTurn(async () => {
    for (const [at, one] of stored.entries()) {
      const listing = usable(one) ? await unpacked(one, breathe).catch(() => undefined) : undefined;
      if (listing) remember(listing);
      else forget(ids[at]!);
    }
  });
}

export async function loadCatalogue(): Promise<void> {
  for await (const { keys, values } of readInPages(await library(), 'listings', PAGE)) await takeUp(keys, values);
  showCatalogue();
}

/** Takes up what was stored or deleted. It asks storage, because news from several workers can come out of order. */
export async function reloadListings(ids: readonly string[]): Promise<void> {
  const { store } = (await library()).transaction('listings');
  await takeUp(ids, await Promise.all(ids.map((id) => store.get(id))));
  showSoon();
}

/** Shows what this tab's workers stored, here and in the other tabs. */
export async function announceListings(ids: string[]): Promise<void> {
  if (!ids.length) return;
  tellOtherTabs({ kind: 'transcripts', ids });
  await reloadListings(ids);
}

/**
 * As `announceListings`, where only the gate's memory has changed them. Reading a whole workspace again would leave the
 * page with more garbage than it has rows, and V8 is in no hurry to collect that.
 */
export async function announceRecalls(changes: readonly RecallRows[]): Promise<void> {
  if (!changes.length) return;
  tellOtherTabs({ kind: 'transcripts', ids: changes.map(({ id }) => id) });
  const pace = pacer();
  const replaced: string[] = [];
  // The listings that were read before these changes must be in place.
  await inTurn(() => {});
  for (const change of changes) {
    const listing = listings.get(change.id);
    if (listing && editionOf(listing) === change.edition) remember(withRecallRows(listing, change));
    else replaced.push(change.id);
    await pace();
  }
  await reloadListings(replaced);
}
