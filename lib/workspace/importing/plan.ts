import { bundleFiles } from '../../formats/bundle';
import { inputFromBlob } from '../../formats/input';
import { looseSubagentIdOf } from '../../formats/paths';
import { hash } from '../../model/hash';
import { ENGINE_VERSION } from '../../model/words';
import type { IncomingFile } from '../api';
import { breathe } from '../breathe';
import { fetched } from '../sources';
import { library, type Seen } from '../storage/library';
import type { Bundle } from './messages';

export interface Plan {
  /** The newest first, since those are what the user most likely wants to look at. */
  toRead: Bundle[];
  /** What came of the bundles that have not changed since they were last imported. */
  unchanged: (Seen & { path: string })[];
}

const SLICE_MS = 15;

function factsOf(file: IncomingFile): { size: number; modified?: number } {
  if (!('blob' in file)) return { size: file.size ?? 0, modified: file.modified };
  return { size: file.blob.size, modified: file.blob instanceof File ? file.blob.lastModified : undefined };
}

async function bundled(incoming: readonly IncomingFile[]): Promise<IncomingFile[][]> {
  const bundles = bundleFiles(incoming);
  if (!bundles.some(([file]) => looseSubagentIdOf(file!.path))) return bundles;
  const { joinSubagents } = await import('../../formats/subagents');
  return joinSubagents(bundles, async (file) => {
    const { path, blob } = await fetched(file).catch(() => ({ path: file.path, blob: new Blob() }));
    return inputFromBlob(path, blob);
  });
}

/** Like git, it takes a file of the same path, size and time to be unchanged. */
export async function planImport(incoming: readonly IncomingFile[], signal: AbortSignal): Promise<Plan> {
  const { store } = (await library()).transaction('seen');
  const [fingerprints, outcomes] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const seen = new Map(fingerprints.map((fingerprint, at) => [fingerprint, outcomes[at]!]));
  const toRead: (Bundle & { modified: number })[] = [];
  const unchanged: Plan['unchanged'] = [];
  let sliceBegan = performance.now();
  for (const files of await bundled(incoming)) {
    // The first look at a file's size waits for the disk.
    const facts = files.map((file) => ({ path: file.path, ...factsOf(file) }));
    const dated = facts.every(({ modified }) => modified);
    const fingerprint = dated ? hash(ENGINE_VERSION, JSON.stringify(facts)) : undefined;
    const before = fingerprint && seen.get(fingerprint);
    const size = facts.reduce((sum, fact) => sum + fact.size, 0);
    if (before) unchanged.push({ ...before, path: files[0]!.path });
    else toRead.push({ files, size, fingerprint, modified: facts[0]!.modified ?? 0 });
    if (performance.now() - sliceBegan < SLICE_MS) continue;
    await breathe();
    signal.throwIfAborted();
    sliceBegan = performance.now();
  }
  return { toRead: toRead.sort((a, b) => b.modified - a.modified), unchanged };
}
