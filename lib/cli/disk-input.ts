import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { InputFile, Ranges } from '../formats/format';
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

function withOpen<Result>({ location, descriptor }: DiskFile, work: (file: number) => Result): Result {
  let opened: number | undefined;
  try {
    return work(descriptor ?? (opened = openSync(location, 'r')));
  } catch (error) {
    throw new Unreadable(causeOf(error));
  } finally {
    if (opened !== undefined) closeSync(opened);
  }
}

/** Node's `openAsBlob` would do this, but it sees only the first bytes of a file of over 4 GB. */
function rangesOf(file: DiskFile): Ranges {
  const { size, mtimeMs } = withOpen(file, (opened) => fstatSync(opened));
  const readFrom = (opened: number, at: number, length: number): Uint8Array => {
    const bytes = new Uint8Array(at < 0 ? 0 : Math.max(0, Math.min(length, size - at)));
    if (bytes.length > 0) readSync(opened, bytes, 0, bytes.length, at);
    const now = fstatSync(opened);
    if (now.mtimeMs !== mtimeMs || now.size !== size) throw new Error('It changed while it was being read. Try again.');
    return bytes;
  };
  return { size, read: async (at, length) => withOpen(file, (opened) => readFrom(opened, at, length)) };
}

export function diskInput(file: DiskFile): InputFile {
  return {
    path: file.path,
    size: file.size,
    chunks: () => chunksOf(file),
    blob: () => gather(chunksOf(file)),
    ranges: () => rangesOf(file),
  };
}
