import type { Ranges } from '../format';
import { joinBytes } from '../input';
import { MB } from '../limits';

/** No shorter than the longest page with its header in the log. */
const BLOCK = 128 * 1024;
/** Blocks read at once, while they are asked for in order. */
const READ_AHEAD = 8;
const MOST_BLOCKS = (32 * MB) / BLOCK;

/** A page is small, and each read of a file is slow in a browser. So whole blocks are read, and the latest are kept. */
export function inBlocks({ size, read }: Ranges): Ranges {
  const kept = new Map<number, Uint8Array>();
  async function block(number: number): Promise<Uint8Array> {
    const known = kept.get(number);
    if (known) return known;
    const inOrder = kept.has(number - 1) && kept.has(number - 2) && !kept.has(number + 1);
    const bytes = await read(number * BLOCK, BLOCK * (inOrder ? READ_AHEAD : 1));
    for (let at = 0; at === 0 || at < bytes.length; at += BLOCK) {
      kept.set(number + at / BLOCK, bytes.subarray(at, at + BLOCK));
      if (kept.size > MOST_BLOCKS) kept.delete(kept.keys().next().value!);
    }
    return bytes.subarray(0, BLOCK);
  }
  async function readAtMostOneBlock(at: number, length: number): Promise<Uint8Array> {
    const [number, start] = [Math.floor(at / BLOCK), at % BLOCK];
    const first = (await block(number)).subarray(start, start + length);
    const lacking = start + length - BLOCK;
    return lacking > 0 ? joinBytes(first, (await block(number + 1)).subarray(0, lacking)) : first;
  }
  return { size, read: readAtMostOneBlock };
}
