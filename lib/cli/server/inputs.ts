import { open } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { bundleFiles } from '../../formats/bundle';
import { folderOf, nameOf } from '../../formats/paths';
import { hash } from '../../model/hash';
import { groupBy } from '../../model/lists';
import { fullPath, placesBeside, type Listed } from '../beside';
import { causeOf, findFiles, type DiskFile } from '../walk';
import { HttpError, sendJson } from './http';

export interface Inputs {
  list(response: ServerResponse): void;
  send(id: string, response: ServerResponse): Promise<void>;
}

/** The length of the folder that holds all of these full paths. */
function sharedLength(paths: readonly string[]): number {
  let folder = folderOf(paths[0] ?? '');
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder.length;
}

/**
 * Paths start at `own`. Those of a file with companions start as far above it as the page needs to put them together.
 * They then also start within `shared`, since every trial has an `agent/`, and one must not get another's result.
 */
function asDropped(path: string, own: number, shared: number, listed: Listed): DiskFile[] {
  const { files } = findFiles([path]);
  const from = (start: number, some: DiskFile[]): DiskFile[] =>
    some.map((file) => ({ ...file, path: file.path.slice(start) }));
  if (files[0]?.path !== path) return from(own, files);

  const bundle =
    bundleFiles(findFiles([path, ...placesBeside(path, listed)]).files).find(([first]) => first!.path === path) ??
    files;
  let start = folderOf(path).length;
  const holdsTogether = (): boolean =>
    bundle.every((file) => file.path.startsWith(path.slice(0, start))) && bundleFiles(from(start, bundle)).length === 1;
  while (start > 0 && !holdsTogether()) start = folderOf(path.slice(0, start - 1)).length;
  return from(start < folderOf(path).length ? Math.min(start, shared) : own, bundle);
}

/** Offers the files under `paths`. A request names one by its id, never by a path, so no other file can be asked for. */
export function offerInputs(paths: readonly string[]): Inputs {
  const full = paths.map(fullPath);
  const shared = sharedLength(full);
  // Paths start at the name that was given, as in a drop on the page. Those that share a name start where they differ.
  const starts = new Map([...groupBy(full, nameOf)].map(([name, namesakes]) => [name, sharedLength(namesakes)]));
  function look(): Map<string, DiskFile> {
    const listed: Listed = new Map();
    const files = full.flatMap((path) => asDropped(path, starts.get(nameOf(path))!, shared, listed));
    return new Map(files.map((file) => [hash(file.location), file]));
  }
  let offered: Map<string, DiskFile> | undefined;
  return {
    list(response) {
      // Looking again on each page load picks up transcripts that are new or have grown.
      offered = look();
      sendJson(response, {
        files: [...offered].map(([id, { path, size, modified }]) => ({ id, path, size, modified })),
      });
    },
    async send(id, response) {
      const file = (offered ??= look()).get(id);
      if (!file) throw new HttpError(404, 'No such file is on offer.');
      const handle = await open(file.location).catch((error: unknown) => {
        throw new HttpError(404, `${file.path}: ${causeOf(error)}`);
      });
      response.writeHead(200, { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' });
      await pipeline(handle.createReadStream({ highWaterMark: 1 << 20 }), response);
    },
  };
}
