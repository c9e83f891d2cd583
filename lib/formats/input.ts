import type { InputFile, Ranges } from './format';
import { MB } from './limits';

function rangesIn(blob: Blob): Ranges {
  return {
    size: blob.size,
    read: async (at, length) => new Uint8Array(await blob.slice(at, at + length).arrayBuffer()),
  };
}

export const rangesOf = async (file: InputFile): Promise<Ranges> => file.ranges?.() ?? rangesIn(await file.blob());

export async function* chunksBetween({ size, read }: Ranges, start: number, end: number): AsyncIterable<Uint8Array> {
  for (let at = start; at < Math.min(end, size); at += MB) yield await read(at, Math.min(MB, end - at));
}

export function inputFromBlob(path: string, blob: Blob): InputFile {
  return {
    path: path.replaceAll('\\', '/'),
    size: blob.size,
    // Slices, because `Blob.stream()` reads ahead without bound in some browsers.
    chunks: () => chunksBetween(rangesIn(blob), 0, blob.size),
    blob: async () => blob,
  };
}

export function inputFromText(path: string, text: string): InputFile {
  return inputFromBlob(path, new Blob([text]));
}

/** A file whose bytes come out of a container. */
export function inputFromChunks(path: string, size: number, chunks: () => AsyncIterable<Uint8Array>): InputFile {
  return { path, size, chunks, blob: () => gather(chunks()) };
}

/** Tells of each byte once, however often the file is read. `settle` tells of those that were not. */
export function reportingBytes(file: InputFile, onBytes: (count: number) => void): InputFile & { settle(): void } {
  let reported = 0;
  function reach(position: number): void {
    const count = Math.min(position, file.size) - reported;
    if (count <= 0) return;
    reported += count;
    onBytes(count);
  }
  async function* chunks(): AsyncIterable<Uint8Array> {
    let position = 0;
    for await (const chunk of file.chunks()) {
      reach((position += chunk.length));
      yield chunk;
    }
  }
  const { path, size } = file;
  return { path, size, chunks, blob: () => file.blob(), ranges: file.ranges?.bind(file), settle: () => reach(size) };
}

export async function gather(chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunks) parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  return new Blob(parts);
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function joinBytes(first: Uint8Array, second: Uint8Array): Uint8Array {
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

export interface Peeked {
  /** At least the number of bytes asked for, unless the file is shorter. */
  head: Uint8Array;
  /** The whole file, `head` included. */
  chunks: AsyncIterable<Uint8Array>;
  close(): Promise<unknown>;
}

/** Looks at a stream's first bytes without reading it twice. */
export async function peek(source: AsyncIterable<Uint8Array>, length: number): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  const close = async (): Promise<unknown> => iterator.return?.();
  let head: Uint8Array = new Uint8Array(0);
  while (head.length < length) {
    const next = await iterator.next();
    if (next.done) break;
    // A source may fill the same buffer again, so a short first chunk is copied.
    head = head.length === 0 && next.value.length >= length ? next.value : joinBytes(head, next.value);
  }
  async function* chunks(): AsyncIterable<Uint8Array> {
    try {
      yield head;
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await close();
    }
  }
  return { head, chunks: chunks(), close };
}
