import type { FireRow, StopRow } from '../model/summary';
import { ENGINE_VERSION } from '../model/words';
import { breathe } from './breathe';
import { withExamples } from './examples';
import { SharedRows } from './shared-rows';
import { useWorkspace } from './state';
import { library, type Listing, type StoredListing } from './storage/library';
import { unpacked } from './storage/packing';
import { tellOtherTabs } from './tabs';

const listings = new Map<string, Listing>();
const fires = new SharedRows<FireRow>((row) => row.id);
const stops = new SharedRows<StopRow>((row) => row.moment);

/** Each update makes every screen count again, so a stream of listings is shown this often at most. */
const SHOW_EVERY_MS = 500;
/** Small enough that reading one page of listings never holds up a key press. */
const PAGE = 100;

let timer: ReturnType<typeof setTimeout> | undefined;
let shownAt = -Infinity;

export function catalogue(): ReadonlyMap<string, Listing> {
  return listings;
}

/** Hands the catalogue to the screens now. */
export function showCatalogue(): void {
  clearTimeout(timer);
  timer = undefined;
  shownAt = performance.now();
  const ids = [...listings.keys()].sort();
  const rows = {
    transcripts: ids.map((id) => listings.get(id)!.summary),
    fires: fires.list(ids),
    stops: stops.list(ids),
  };
  useWorkspace.setState(({ logs }) => withExamples(rows, logs.examples));
}

function remember(listing: Listing): void {
  const { id } = listing.summary.info;
  listings.set(id, listing);
  fires.set(id, listing.fires);
  stops.set(id, listing.stops);
}

function forget(id: string): void {
  listings.delete(id);
  fires.delete(id);
  stops.delete(id);
}

function showSoon(): void {
  timer ??= setTimeout(showCatalogue, Math.max(0, shownAt + SHOW_EVERY_MS - performance.now()));
}

/** A listing that is damaged, or may have another engine's shape, is left out, and the next refresh makes it again. */
function usable(listing: StoredListing | undefined): listing is StoredListing {
  return (
    typeof listing?.summary?.info?.id === 'string' &&
    String(listing.stamp).startsWith(`${ENGINE_VERSION} `) &&
    [listing.fires, listing.stops, listing.checkMoments].every(Array.isArray)
  );
}

let takingUp: Promise<void> = Promise.resolve();

/** A long listing takes several tasks, so each waits for those that were read before it. */
function takeUp(ids: readonly string[], stored: readonly (StoredListing | undefined)[]): Promise<void> {
  async function work(): Promise<void> {
    for (const [at, one] of stored.entries()) {
      const listing = usable(one) ? await unpacked(one, breathe).catch(() => undefined) : undefined;
      if (listing) remember(listing);
      else forget(ids[at]!);
    }
  }
  return (takingUp = takingUp.then(work, work));
}

export async function loadCatalogue(): Promise<void> {
  const database = await library();
  const ids = await database.getAllKeys('listings');
  for (let at = 0; at < ids.length; at += PAGE) {
    const range = IDBKeyRange.bound(ids[at], ids[Math.min(at + PAGE, ids.length) - 1]);
    const stored = (await database.getAll('listings', range)).filter(usable);
    await takeUp(
      stored.map(({ summary }) => summary.info.id),
      stored,
    );
  }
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
