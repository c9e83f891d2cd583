import { bundleFiles } from '../../formats/bundle';
import { inputFromBlob } from '../../formats/input';
import { looseSubagentIdOf } from '../../formats/paths';
import { hash } from '../../model/hash';
import { ENGINE_VERSION } from '../../model/words';
import type { IncomingFile } from '../api';
import { pacer } from '../breathe';
import { Pool } from '../pool';
import { fetched } from '../sources';
import { library, type Seen } from '../storage/library';
import { readInPages } from '../storage/paging';
import type { Bundle } from './messages';

export interface Plan {
  /** The newest first, since those are what the user most likely wants to look at. */
  toRead: Bundle[];
  /** What came of the bundles that have not changed since they were last imported. */
  unchanged: (Seen & { path: string })[];
}

const SEEN_A_PAGE = 2000;
/** The page bundles this many paths in about 20 ms, which is sooner than a worker starts. */
const MOST_BUNDLED_HERE = 4000;

function factsOf(file: IncomingFile): { size: number; modified?: number } {
  if (!('blob' in file)) return { size: file.size ?? 0, modified: file.modified };
  return { size: file.blob.size, modified: file.blob instanceof File ? file.blob.lastModified : undefined };
}

async function bundledByPath(incoming: readonly IncomingFile[], signal: AbortSignal): Promise<IncomingFile[][]> {
  if (incoming.length <= MOST_BUNDLED_HERE) return bundleFiles(incoming);
  const paths = incoming.map(({ path }) => path);
  const bundles = await Pool.run((pool) => pool.callTwice((engine) => engine.bundlePaths(paths)), signal);
  return bundles.map((places) => places.map((place) => incoming[place]!));
}

async function bundled(incoming: readonly IncomingFile[], signal: AbortSignal): Promise<IncomingFile[][]> {
  const bundles = await bundledByPath(incoming, signal);
  if (!bundles.some(([file]) => looseSubagentIdOf(file!.path))) return bundles;
  const { joinSubagents } = await import('../../formats/subagents');
  return joinSubagents(bundles, async (file) => {
    const { path, blob } = await fetched(file).catch(() => ({ path: file.path, blob: new Blob() }));
    return inputFromBlob(path, blob);
  });
}

/** Like git, it takes a file of the same path, size and time to be unchanged. */
export async function planImport(incoming: readonly IncomingFile[], signal: AbortSignal): Promise<Plan> {
  const seen = new Map<string, Seen>();
  for await (const { keys, values } of readInPages(await library(), 'seen', SEEN_A_PAGE)) {
    keys.forEach((fingerprint, at) => seen.set(fingerprint, values[at]!));
  }
  const toRead: (Bundle & { modified: number })[] = [];
  const unchanged: Plan['unchanged'] = [];
  const pace = pacer(signal);
  for (const files of await bundled(incoming, signal)) {
    // The first look at a file's size waits for the disk.
    const facts = files.map((file) => ({ path: file.path, ...factsOf(file) }));
    const dated = facts.every(({ modified }) => modified);
    const fingerprint = dated ? hash(ENGINE_VERSION, JSON.stringify(facts)) : undefined;
    const before = fingerprint && seen.get(fingerprint);
    const size = facts.reduce((sum, fact) => sum + fact.size, 0);
    if (before) unchanged.push({ ...before, path: files[0]!.path });
    else toRead.push({ files, size, fingerprint, modified: facts[0]!.modified ?? 0 });
    await pace();
  }
  return { toRead: toRead.sort((a, b) => b.modified - a.modified), unchanged };
}
