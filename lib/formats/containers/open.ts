import type { InputFile } from '../format';
import { inputFromChunks, peek, type Peeked } from '../input';
import { LIMITS, Unreadable } from '../limits';
import type { Expansion } from './expansion';
import { containerOf, HEAD_BYTES } from './sniff';

/** How deep in containers a file lies, and what they have expanded to. */
export interface Packing {
  depth: number;
  total: Expansion;
}

export interface Opened extends Peeked {
  /** The file with gzip and zstd taken off, to read again. */
  plain: InputFile;
  archive?: 'zip' | 'tar' | 'sqlite';
  packing: Packing;
}

export const unpacked = (file: InputFile): Packing => ({ depth: 0, total: { packed: file.size, expanded: 0 } });

/** Starts to read a file, through any gzip and zstd. Their code is loaded only for a file that needs it. */
export async function openFile(file: InputFile, packing: Packing = unpacked(file)): Promise<Opened> {
  let plain = file;
  let { depth } = packing;
  const { total } = packing;
  let peeked = await peek(file.chunks(), HEAD_BYTES);
  for (;;) {
    const kind = containerOf(peeked.head);
    if (kind && ++depth > LIMITS.containerDepth) {
      await peeked.close();
      throw new Unreadable(`Archives are nested deeper than the limit of ${LIMITS.containerDepth} levels.`);
    }
    if (kind !== 'gzip' && kind !== 'zstd') return { ...peeked, plain, archive: kind, packing: { depth, total } };
    const { decompress } = await import('./decompress');
    const packed = plain;
    plain = inputFromChunks(file.path, file.size, () => decompress(kind, packed.chunks(), total));
    const outer = peeked;
    const inner = await peek(decompress(kind, outer.chunks, total), HEAD_BYTES);
    peeked = { ...inner, close: () => inner.close().then(outer.close) };
  }
}

/** The bytes of a companion file, which may be compressed as well. */
export async function* plainChunks(file: InputFile): AsyncIterable<Uint8Array> {
  yield* (await openFile(file)).chunks;
}
