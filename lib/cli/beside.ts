// Someone who names one transcript means the files that belong with it too: its subagents', a benchmark's result, a database's log.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { continuedPaths, geminiRunIdOf } from '../formats/paths';
import { resultPaths } from '../formats/results';

/** Files are told apart by the folders that they lie in, which a path as it was typed may leave out. */
export const fullPath = (path: string): string => resolve(path).replaceAll(sep, '/');

/** The names in each folder that has been listed. A shell's `*` can name thousands of runs in one. */
export type Listed = Map<string, string[]>;

/** A folder that cannot be listed holds nothing that could be read. */
function namesIn(folder: string, listed: Listed): string[] {
  try {
    if (!listed.has(folder)) listed.set(folder, readdirSync(folder));
    return listed.get(folder)!;
  } catch {
    return [];
  }
}

function startingWith(start: string, folder: string, listed: Listed): string[] {
  return namesIn(folder, listed)
    .filter((name) => name.startsWith(start))
    .map((name) => join(folder, name));
}

/** Where the subagents of the run in this file are kept. `path` is a full one. */
export function subagentPlaces(path: string, listed: Listed = new Map()): string[] {
  if (!path.endsWith('.jsonl')) return [];
  const [folder, run] = [dirname(path), basename(path, '.jsonl')];
  const places = [join(folder, run, 'subagents')];
  const gemini = geminiRunIdOf(path);
  if (gemini) places.push(...startingWith(`${gemini}-`, folder, listed));
  if (basename(folder) === 'chats') places.push(join(folder, '../subagents', run));
  if (path.endsWith('/agents/main/wire.jsonl'))
    places.push(...namesIn(dirname(folder), listed).map((agent) => join(folder, '..', agent, 'wire.jsonl')));
  for (const id of run === 'updates' ? namesIn(join(folder, 'subagents'), listed) : [])
    places.push(join(folder, 'subagents', id, 'meta.json'), join(folder, '..', id, 'updates.jsonl'));
  return places.filter(existsSync);
}

/** The files and folders that may belong with this file, written from where `path` is. `bundleFiles` says which do. */
export function placesBeside(path: string, listed: Listed = new Map()): string[] {
  const full = fullPath(path);
  const folder = dirname(full);
  const documents = full.endsWith('trajectory.json')
    ? startingWith(basename(full, '.json'), folder, listed).filter((other) =>
        continuedPaths(fullPath(other)).includes(full),
      )
    : [];
  const others = [...resultPaths(full), `${full}-wal`].filter(existsSync);
  return [...subagentPlaces(full, listed), ...documents, ...others].map((place) =>
    join(dirname(path), relative(folder, place)),
  );
}
