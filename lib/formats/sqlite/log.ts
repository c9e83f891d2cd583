// The write-ahead log, `<name>-wal`, holds newer copies of pages. Until it is large, it may hold the whole database.

import type { Ranges } from '../format';
import { viewOf } from '../input';

const HEADER = 32;
const FRAME_HEADER = 24;
/** Its last bit is set where the sums read words as big-endian. */
const MAGIC = 0x377f0682;

type Sums = readonly [number, number];

function summed([first, second]: Sums, view: DataView, from: number, to: number, littleEndian: boolean): Sums {
  for (let at = from; at < to; at += 8) {
    first = (first + view.getInt32(at, littleEndian) + second) | 0;
    second = (second + view.getInt32(at + 4, littleEndian) + first) | 0;
  }
  return [first, second];
}

const agree = (sums: Sums, view: DataView, at: number): boolean =>
  sums[0] === view.getInt32(at) && sums[1] === view.getInt32(at + 4);

/**
 * Where the log has the newest committed copy of each page, by the page's number. A log is written over from its start,
 * so it ends at the first frame that does not carry on the sums.
 */
export async function pagesInLog({ size, read }: Ranges, pageSize: number): Promise<Map<number, number>> {
  const committed = new Map<number, number>();
  if (size < HEADER) return committed;
  const header = viewOf(await read(0, HEADER));
  const littleEndian = header.getUint32(0) === MAGIC;
  let sums = summed([0, 0], header, 0, 24, littleEndian);
  if (!agree(sums, header, 24) || header.getUint32(8) !== pageSize) return committed;

  const pending = new Map<number, number>();
  const length = FRAME_HEADER + pageSize;
  for (let at = HEADER; at + length <= size; at += length) {
    const frame = viewOf(await read(at, length));
    sums = summed(summed(sums, frame, 0, 8, littleEndian), frame, FRAME_HEADER, length, littleEndian);
    if (!agree(sums, frame, 16) || frame.getBigUint64(8) !== header.getBigUint64(16)) break;
    pending.set(frame.getUint32(0), at + FRAME_HEADER);
    const commits = frame.getUint32(4) > 0;
    if (!commits) continue;
    for (const [page, place] of pending) committed.set(page, place);
    pending.clear();
  }
  return committed;
}
