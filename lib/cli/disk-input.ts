import { closeSync, openAsBlob, openSync, readSync } from 'node:fs';
import type { InputFile } from '../formats/format';
import { gather } from '../formats/input';
import { Unreadable } from '../formats/limits';
import { causeOf, type DiskFile } from './walk';

const CHUNK_BYTES = 1024 * 1024;

/** Buffers live outside the heap, where the collector is slow to notice them, so each is used again. */
const spare: Buffer[] = [];

/** Synchronous reads cost far less than a trip through the thread pool, and this thread has nothing else to do. */
async function* chunksOf({ location, descriptor }: DiskFile): AsyncIterable<Uint8Array> {
  const buffer = spare.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let opened: number | undefined;
  try {
    const file = descriptor ?? (opened = openSync(location, 'r'));
    for (let at = 0, length; (length = readSync(file, buffer, 0, CHUNK_BYTES, at)) > 0; at += length) {
      yield buffer.subarray(0, length);
    }
  } catch (error) {
    throw new Unreadable(causeOf(error));
  } finally {
    if (opened !== undefined) closeSync(opened);
    spare.push(buffer);
  }
}

export function diskInput(file: DiskFile): InputFile {
  return {
    path: file.path,
    size: file.size,
    chunks: () => chunksOf(file),
    blob: () => (file.descriptor === undefined ? openAsBlob(file.location) : gather(chunksOf(file))),
  };
}
