import type { InputFile } from '../../formats/format';
import { inputFromBlob } from '../../formats/input';
import type { PathedFile } from '../api';
import { sizeOf } from '../sources';
import { storageCopiesFiles } from '../storage/pointers';
import { copyOf } from '../stored-input';

/**
 * A `File` is only a pointer to the disk, and stops working when the file changes, as a running agent's does. So what
 * stays in storage must be a copy.
 */
export interface Snapshot {
  input: InputFile;
  copy(): Promise<Blob>;
}

export type SnapshotOf = (file: PathedFile) => Promise<Snapshot>;

/** A file up to this size is read once, for both the replay and the copy. */
const READ_WHOLE_BYTES = 4_000_000;
/** It is still replayed in pieces: small enough that their records die young, and large enough to make good batches. */
const CHUNK_BYTES = 1024 * 1024;
const MOST_TOGETHER_BYTES = 16_000_000;

function inMemory({ path, blob }: PathedFile, bytes: Uint8Array<ArrayBuffer>): Snapshot {
  async function* chunks(): AsyncIterable<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
  }
  // Never a slice of a shared copy: WebKit would store all of that, and give it back whole after a restart.
  return { input: { ...inputFromBlob(path, blob), chunks }, copy: async () => new Blob([bytes]) };
}

export async function snapshot(file: PathedFile): Promise<Snapshot> {
  const { path, blob } = file;
  if (blob.size > READ_WHOLE_BYTES) return { input: inputFromBlob(path, blob), copy: () => copyOf(blob) };
  return inMemory(file, new Uint8Array(await blob.arrayBuffer()));
}

/** The pointers that are on their way to storage, each with the means to make a copy after all. */
const pointers = new WeakMap<Blob, Snapshot>();

/** What to hand to storage. Where that copies a file itself, it does so in a quarter of the time. */
export async function storable({ path, blob }: PathedFile, taken: Snapshot): Promise<PathedFile> {
  if (!(blob instanceof File && (await storageCopiesFiles()))) return { path, blob: await taken.copy() };
  // Not the `File` itself, whose stored copy could be read only for as long as that kept its time on disk.
  const pointer = new Blob([blob]);
  pointers.set(pointer, taken);
  return { path, blob: pointer };
}

export const isPointer = ({ blob }: PathedFile): boolean => pointers.has(blob);

export async function copied({ path, blob }: PathedFile): Promise<PathedFile> {
  return { path, blob: (await pointers.get(blob)?.copy()) ?? blob };
}

/** Undefined where one of them has changed, since its neighbours' bytes could then not be told apart. */
async function joinedBytes(files: readonly PathedFile[]): Promise<ArrayBuffer | undefined> {
  const size = sizeOf(files);
  if (size === 0 || size > MOST_TOGETHER_BYTES) return undefined;
  const buffer = await new Blob(files.map(({ blob }) => blob)).arrayBuffer().catch(() => undefined);
  return buffer?.byteLength === size ? buffer : undefined;
}

/**
 * Reads the small files in one request, because a browser's cost is mostly by the request.
 * Any other file is read alone. No copy can be made once `work` has ended.
 */
export async function withSnapshots(
  files: readonly PathedFile[],
  work: (snapshotOf: SnapshotOf) => Promise<void>,
): Promise<void> {
  const small = files.filter(({ blob }) => blob.size <= READ_WHOLE_BYTES);
  const buffer = await joinedBytes(small);
  if (!buffer) return work(snapshot);
  const snapshots = new Map<PathedFile, Snapshot>();
  let at = 0;
  for (const file of small) {
    snapshots.set(file, inMemory(file, new Uint8Array(buffer, at, file.blob.size)));
    at += file.blob.size;
  }
  await work(async (file) => snapshots.get(file) ?? snapshot(file));
  // This frees it now. Buffers left to the collector set off full collections, and each of those discards compiled code.
  buffer.transfer?.(0);
}
