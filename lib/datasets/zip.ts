import { BlobReader, ZipWriter } from '@zip.js/zip.js';
import { blobSink } from '../model/blob-sink';

export interface Member {
  path: string;
  blob: Blob;
}

/** Members keep their order. They all bear one fixed date, so that the same members give the same bytes. */
export async function zipOf(members: readonly Member[], onMember?: (done: number) => void): Promise<Blob> {
  const { writable, blob: whole } = blobSink();
  const options = { useWebWorkers: false, lastModDate: new Date(2026, 0, 1), extendedTimestamp: false };
  const zip = new ZipWriter(writable, options);
  for (const [at, { path, blob }] of members.entries()) {
    await zip.add(path, new BlobReader(blob));
    onMember?.(at + 1);
  }
  await zip.close();
  return whole;
}
