// Storage hands a record over in one task, however many objects it holds. Text is cheap to hand over, and can be parsed
// a piece at a time, so the rows of a long transcript are stored as pieces of JSON.

import type { Listing, StoredListing } from './library';

type Rows = Pick<Listing, 'fires' | 'stops'>;

const ROWS_A_PIECE = 1000;

export function packed(listing: Listing): StoredListing {
  const { fires, stops } = listing;
  const most = Math.max(fires.length, stops.length);
  if (most <= ROWS_A_PIECE) return listing;
  const pieces: string[] = [];
  for (let at = 0; at < most; at += ROWS_A_PIECE) {
    const rows: Rows = { fires: fires.slice(at, at + ROWS_A_PIECE), stops: stops.slice(at, at + ROWS_A_PIECE) };
    pieces.push(JSON.stringify(rows));
  }
  return { ...listing, fires: [], stops: [], pieces };
}

/** Awaits `pause` before each piece. It throws if one is damaged. */
export async function unpacked(stored: StoredListing, pause?: () => Promise<unknown>): Promise<Listing> {
  if (!stored.pieces) return stored;
  const { pieces, ...listing } = stored;
  const rows: Rows = { fires: [], stops: [] };
  for (const piece of pieces) {
    await pause?.();
    const { fires, stops } = JSON.parse(piece) as Rows;
    rows.fires.push(...fires);
    rows.stops.push(...stops);
  }
  return Object.assign(listing, rows);
}
