import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { recentValues } from './recent';

/** Few enough that one piece is unpacked within a frame. */
const ITEMS_A_PIECE = 128;
/** Most lists never grow this long, and so cost no more than an array. */
const MOST_LOOSE = 2048;
const RECENT_PIECES = 8;

/** A finished list. It is plain data, and cheap to send between threads. */
export interface Packed<Item> {
  length: number;
  pieces: Uint8Array[];
  /** The items after those of the pieces. */
  loose: Item[];
}

type Change<Item> = (item: Item) => Item;

export const pack = (value: object): Uint8Array => deflateSync(strToU8(JSON.stringify(value)), { level: 1 });
export const unpack = <Value>(piece: Uint8Array): Value => JSON.parse(strFromU8(inflateSync(piece))) as Value;

/** A list of JSON values that holds all but its newest compressed. An item that was packed comes back as a copy. */
export class PackedList<Item> {
  private readonly pieces: Uint8Array[] = [];
  private readonly loose: Item[] = [];
  /** By piece. They wait, so that a piece is not packed again for each. */
  private readonly changes = new Map<number, [offset: number, Change<Item>][]>();

  get length(): number {
    return this.pieces.length * ITEMS_A_PIECE + this.loose.length;
  }

  push(item: Item): void {
    if (this.loose.push(item) > MOST_LOOSE) this.pieces.push(pack(this.loose.splice(0, ITEMS_A_PIECE)));
  }

  /** `change` may alter the item that it is given. It is called once, but perhaps not until the list is finished. */
  change(place: number, change: Change<Item>): void {
    const amongLoose = place - this.pieces.length * ITEMS_A_PIECE;
    if (amongLoose >= 0) return void (this.loose[amongLoose] = change(this.loose[amongLoose]!));
    const piece = Math.floor(place / ITEMS_A_PIECE);
    const waiting = this.changes.get(piece) ?? [];
    this.changes.set(piece, waiting);
    if (waiting.push([place % ITEMS_A_PIECE, change]) >= ITEMS_A_PIECE) this.applyChanges(piece);
  }

  /** Replaces an item, or adds one at the end. */
  set(place: number, item: Item): void {
    if (place === this.length) this.push(item);
    else this.change(place, () => item);
  }

  finish(): Packed<Item> {
    for (const piece of this.changes.keys()) this.applyChanges(piece);
    return { length: this.length, pieces: this.pieces, loose: this.loose };
  }

  private applyChanges(piece: number): void {
    const items = unpack<Item[]>(this.pieces[piece]!);
    for (const [offset, change] of this.changes.get(piece)!) items[offset] = change(items[offset]!);
    this.changes.delete(piece);
    this.pieces[piece] = pack(items);
  }
}

/** All of the items in order, some at a time. No run is empty. */
export function* runsOf<Item>({ pieces, loose }: Omit<Packed<Item>, 'length'>): Generator<Item[]> {
  for (const piece of pieces) yield unpack<Item[]>(piece);
  for (let at = 0; at < loose.length; at += ITEMS_A_PIECE) yield loose.slice(at, at + ITEMS_A_PIECE);
}

export function* itemsOf<Item>(packed: Omit<Packed<Item>, 'length'>): Generator<Item> {
  for (const run of runsOf(packed)) yield* run;
}

/** Reads items by their place. One that was read lately is the same object when it is read again. */
export function itemReader<Item>({ pieces, loose }: Packed<Item>): (place: number) => Item | undefined {
  const unpacked = recentValues(RECENT_PIECES, unpack<Item[]>);
  return (place) => {
    const piece = pieces[Math.floor(place / ITEMS_A_PIECE)];
    return piece ? unpacked(piece)[place % ITEMS_A_PIECE] : loose[place - pieces.length * ITEMS_A_PIECE];
  };
}
