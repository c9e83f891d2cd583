// A table is a tree of pages, whose leaves hold its rows in the order that they were added.

import { grouped } from '../../model/text';
import { viewOf } from '../input';
import { LIMITS, MB, Unreadable } from '../limits';
import { Damaged, FILE_HEADER, type Pages } from './pages';
import { varintAt, type Payload } from './records';

/** Where a row is: its page's number and its offset there, in one number, since there can be millions. */
export type Cell = number;

const LARGEST_PAGE = 65536;
const BRANCH = 5;
const LEAF = 13;
const POINTER = 4;

function pointerAt(page: Uint8Array, at: number): number {
  if (at + POINTER > page.length) throw new Damaged();
  return viewOf(page).getUint32(at);
}

/** The rows of the table that starts at page `root`, a leaf at a time. It refuses more than `most`. */
export async function* cellsUnder(pages: Pages, root: number, most: number): AsyncIterable<Cell[]> {
  let rows = 0;
  const seen = new Set<number>();
  const toVisit = [root];
  for (let number = toVisit.pop(); number !== undefined; number = toVisit.pop()) {
    if (seen.has(number)) throw new Damaged();
    seen.add(number);
    const page = await pages.read(number);
    const view = viewOf(page);
    const head = number === 1 ? FILE_HEADER : 0;
    const [kind, count] = [page[head], view.getUint16(head + 3)];
    const list = head + (kind === BRANCH ? 12 : 8);
    if ((kind !== BRANCH && kind !== LEAF) || list + 2 * count > page.length) throw new Damaged();
    if (kind === LEAF && (rows += count) > most)
      throw new Unreadable(`One of its tables is past the limit of ${grouped(most)} rows.`);
    const offsets = Array.from({ length: count }, (_, index) => view.getUint16(list + 2 * index));
    if (kind === LEAF) yield offsets.map((offset) => number * LARGEST_PAGE + offset);
    else for (const at of [head + 8, ...offsets.reverse()]) toVisit.push(pointerAt(page, at));
  }
}

/** How much of a record lies in its leaf. */
function sizeInLeaf(size: number, usable: number): number {
  const most = usable - 35;
  if (size <= most) return size;
  const least = Math.floor(((usable - 12) * 32) / 255) - 23;
  const fitting = least + ((size - least) % (usable - POINTER));
  return fitting <= most ? fitting : least;
}

/** `spend` is told of the bytes that are read, as rows that share them could make a small file endless. */
export async function payloadOf(pages: Pages, cell: Cell, spend: (bytes: number) => void): Promise<Payload> {
  const leaf = await pages.read(Math.floor(cell / LARGEST_PAGE));
  const [size, rowId] = varintAt(leaf, cell % LARGEST_PAGE);
  const [, start] = varintAt(leaf, rowId);
  const end = start + sizeInLeaf(size, pages.usable);
  if (end > leaf.length) throw new Damaged();

  return async (wanted) => {
    const length = Math.min(wanted, size);
    spend(length);
    if (start + length <= end) return leaf.subarray(start, start + length);
    if (length > LIMITS.valueBytes) throw new Unreadable(`A row is past the limit of ${LIMITS.valueBytes / MB} MB.`);
    const bytes = new Uint8Array(length);
    bytes.set(leaf.subarray(start, end));
    for (let at = end - start, next = pointerAt(leaf, end); at < length; at += pages.usable - POINTER) {
      const page = await pages.read(next);
      bytes.set(page.subarray(POINTER, Math.min(pages.usable, POINTER + length - at)), at);
      next = pointerAt(page, 0);
    }
    return bytes;
  };
}
