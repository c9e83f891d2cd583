// A record is a list of its values' types, and then the values.

import { viewOf } from '../input';
import { Damaged } from './pages';

/** The first bytes of a record, which may go on over many pages. It gives fewer only where the record ends. */
export type Payload = (length: number) => Promise<Uint8Array>;

const LONGEST_VARINT = 9;
/** By type: nothing, whole numbers of six sizes, a fraction, and then 0 and 1. Bytes and text take turns from 12 on. */
const FIXED_SIZES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];
const FRACTION = 7;

/** The number, and where it ends. */
export function varintAt(bytes: Uint8Array, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (at - start === LONGEST_VARINT - 1) return [value * 256 + byte, at + 1];
    value = value * 128 + (byte & 127);
    if (byte < 128) return [value, at + 1];
  }
  throw new Damaged();
}

function valueOf(type: number, bytes: Uint8Array, decode: (bytes: Uint8Array) => string): string | number | undefined {
  if (type >= FIXED_SIZES.length) return decode(bytes);
  if (type === 8 || type === 9) return type - 8;
  if (type === FRACTION) return viewOf(bytes).getFloat64(0);
  if (bytes.length === 0) return undefined;
  return bytes.subarray(1).reduce((value, byte) => value * 256 + byte, viewOf(bytes).getInt8(0));
}

/**
 * The values in these places, reading no further than the last of them. Bytes come as text. A row that is older than
 * a column has no value for it.
 */
export async function valuesIn(
  payload: Payload,
  places: readonly number[],
  decode: (bytes: Uint8Array) => string,
): Promise<(string | number | undefined)[]> {
  const [headerSize, firstType] = varintAt(await payload(LONGEST_VARINT), 0);
  const header = await payload(headerSize);
  const last = Math.max(...places);
  const columns: { type: number; start: number; end: number }[] = [];
  let end = headerSize;
  for (let at = firstType, type: number; at < headerSize && columns.length <= last;) {
    [type, at] = varintAt(header, at);
    columns.push({ type, start: end, end: (end += FIXED_SIZES[type] ?? Math.floor((type - 12) / 2)) });
  }
  const bytes = await payload(end);
  if (bytes.length < end) throw new Damaged();
  return places.map((place) => {
    const column = columns[place];
    return column && valueOf(column.type, bytes.subarray(column.start, column.end), decode);
  });
}
