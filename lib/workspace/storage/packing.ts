// Storage hands a record over in one task, however many objects it holds. Text is cheap to hand over, and can be parsed
// a piece at a time, so the rows of a long transcript are stored as pieces of JSON.

import type { Listing, StoredListing } from './library';

type Rows = Pick<Listing, 'fires' | 'stops'>;

const ROWS_A_PIECE = 1000;

/** Takes a transcript's rows as they are made, and holds no more than a piece of them as objects. */
export class RowPacker {
  private readonly pieces: string[] = [];
  private readonly rows: Rows = { fires: [], stops: [] };

  add(more: Rows): void {
    const { fires, stops } = this.rows;
    for (const row of more.fires) if (fires.push(row) > ROWS_A_PIECE) this.cut();
    for (const row of more.stops) if (stops.push(row) > ROWS_A_PIECE) this.cut();
  }

  finish(listing: Omit<Listing, keyof Rows>): StoredListing {
    if (!this.pieces.length) return { ...listing, ...this.rows };
    this.cut();
    return { ...listing, ...this.rows, pieces: this.pieces };
  }

  private cut(): void {
    const { fires, stops } = this.rows;
    this.pieces.push(JSON.stringify({ fires: fires.splice(0), stops: stops.splice(0) }));
  }
}

export function packed(listing: Listing): StoredListing {
  const packer = new RowPacker();
  packer.add(listing);
  return packer.finish(listing);
}

/** Storage gives each row its own copy of every string. Sharing those that repeat saves a quarter of the page's heap. */
function sharingTexts<Some extends Rows>(rows: Some): Some {
  const texts = new Map<string, string>();
  function shared<Text extends string>(text: Text): Text {
    const known = texts.get(text) as Text | undefined;
    if (known === undefined) texts.set(text, text);
    return known ?? text;
  }
  for (const row of [...rows.fires, ...rows.stops]) {
    row.transcriptId = shared(row.transcriptId);
    row.moment = shared(row.moment);
  }
  for (const fire of rows.fires) {
    fire.mechanism = shared(fire.mechanism);
    for (const field of ['reason', 'subject', 'title', 'claim', 'groupId'] as const) fire[field] = shared(fire[field]);
  }
  return rows;
}

/** Awaits `pause` before each piece. It throws if one is damaged. */
export async function unpacked(stored: StoredListing, pause?: () => Promise<unknown>): Promise<Listing> {
  if (!stored.pieces) return sharingTexts(stored);
  const { pieces, ...listing } = stored;
  const rows: Rows = { fires: [], stops: [] };
  for (const piece of pieces) {
    await pause?.();
    const { fires, stops } = sharingTexts(JSON.parse(piece) as Rows);
    rows.fires.push(...fires);
    rows.stops.push(...stops);
  }
  return Object.assign(listing, rows);
}
