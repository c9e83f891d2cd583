import { peek } from '../formats/input';
import { sumOf } from '../model/lists';
import type { IncomingFile, PathedFile } from './api';
import { library, type Holding } from './storage/library';
import { storedInputs } from './stored-input';

// This module needs no page, so any worker can import it.

export function sizeOf(files: readonly PathedFile[]): number {
  return sumOf(files, ({ blob }) => blob.size);
}

/** Hears how much of a job is done, from 0 to 1. */
export type OnShare = (share: number) => void;

/** A worker tells the page of its progress each time that it has read this much. */
export const REPORT_BYTES = 4_000_000;

/** Makes the `onBytes` of a read of these files. It never tells of 0 or 1, and of a short read nothing. */
export function inShares(files: readonly PathedFile[], onShare: OnShare): (count: number) => void {
  const total = sizeOf(files);
  let [read, reported] = [0, 0];
  return (count) => {
    read += count;
    if (read - reported >= REPORT_BYTES && read < total) onShare((reported = read) / total);
  };
}

export async function fetched(file: IncomingFile): Promise<PathedFile> {
  if ('blob' in file) return file;
  const response = await fetch(file.url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return { path: file.path, blob: await response.blob() };
}

/** A browser refuses to read a file that has changed since it was chosen. */
export async function canRead(files: readonly PathedFile[]): Promise<boolean> {
  const reads = await Promise.allSettled(
    storedInputs(files).map(async (file) => (await peek(file.chunks(), 1)).close()),
  );
  return reads.every(({ status }) => status === 'fulfilled');
}

export interface Source {
  files: PathedFile[];
  /** The transcripts that the workspace keeps from these files. */
  holdings: Holding[];
}

/** Undefined if it has been deleted or replaced. */
export async function readSource(sourceId: string): Promise<Source | undefined> {
  const read = (await library()).transaction(['sources', 'holdings']);
  const [files, holdings] = await Promise.all([
    read.objectStore('sources').get(sourceId),
    read.objectStore('holdings').index('sourceId').getAll(sourceId),
  ]);
  return files && { files, holdings };
}

/** The files that a transcript was read from. It is the run in them whose `path` and `ordinal` are the holding's. */
export async function sourceOf(transcriptId: string): Promise<{ files: PathedFile[]; holding: Holding } | undefined> {
  const read = (await library()).transaction(['sources', 'holdings']);
  const holding = await read.objectStore('holdings').get(transcriptId);
  const files = holding && (await read.objectStore('sources').get(holding.sourceId));
  return files && { files, holding };
}
