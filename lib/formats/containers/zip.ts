import { Reader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { InputFile, Ranges } from '../format';
import { chunksBetween, inputFromChunks, rangesOf, viewOf } from '../input';
import { Unreadable } from '../limits';
import { decompress, type Compression } from './decompress';
import { checkExpansion, checkMembers, type Expansion } from './expansion';

const METHODS: Record<number, Compression | undefined> = { 8: 'deflate', 93: 'zstd' };
const LOCAL_HEADER = 30;

/** zip.js only lists the members. Their bytes go through `decompress`, which knows zstd and holds the limits. */
async function* bytesOf(zip: Ranges, entry: Entry, total: Expansion): AsyncIterable<Uint8Array> {
  const { offset, compressionMethod } = entry;
  const method = METHODS[compressionMethod];
  if (entry.encrypted) throw new Unreadable('It is protected by a password. Unpack it first.');
  if (!method && compressionMethod !== 0) {
    throw new Unreadable(`It is packed with zip method ${compressionMethod}, which is not supported. Unpack it first.`);
  }
  const header = viewOf(await zip.read(offset, LOCAL_HEADER));
  if (header.byteLength < LOCAL_HEADER) throw new Unreadable('The zip is damaged.');
  const start = offset + LOCAL_HEADER + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = chunksBetween(zip, start, start + entry.compressedSize);
  yield* method ? decompress(method, packed, total) : packed;
}

/** The files in a zip, by their names within it. Of two with one name, the later stands. */
export async function zipMembers(file: InputFile, total: Expansion): Promise<InputFile[]> {
  const zip = await rangesOf(file);
  const reader = Object.assign(new Reader(undefined), { size: zip.size, readUint8Array: zip.read });
  const members = new Map<string, InputFile>();
  let declared = 0;
  let count = 0;
  try {
    for await (const entry of new ZipReader(reader, { strictness: 'tolerant' }).getEntriesGenerator()) {
      checkMembers(++count);
      declared += Math.max(entry.uncompressedSize, entry.compressedSize);
      if (entry.directory) continue;
      const name = entry.filename.replaceAll('\\', '/');
      members.set(
        name,
        inputFromChunks(name, entry.uncompressedSize, () => bytesOf(zip, entry, total)),
      );
    }
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable('The zip is damaged or cut off.');
  }
  checkExpansion({ packed: total.packed, expanded: total.expanded + declared });
  return [...members.values()];
}
