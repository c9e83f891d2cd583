import { atomically } from '../storage/connect';
import { journal } from '../storage/journal';
import { writeLibrary } from '../storage/library';
import { randomId } from '../storage/locks';
import { sourceMember } from './layout';
import { openBackup, type OpenBackup } from './read';

export interface Restored {
  transcripts: number;
  /** Labels that the workspace did not have. */
  labels: number;
  settings: boolean;
}

/** The point of no return: one transaction holds the logs, the settings and the mark that makes staged sources count. */
async function commit({ at, contents, entries }: OpenBackup, restoreId: string): Promise<Restored> {
  const write = (await journal()).transaction(['entries', 'values'], 'readwrite', { durability: 'strict' });
  const [logs, values] = [write.objectStore('entries'), write.objectStore('values')];
  return atomically(write, async () => {
    const [keys, ownSettings, backedUp] = await Promise.all([
      logs.getAllKeys(),
      values.get('settings'),
      values.get('backedUp'),
    ]);
    const held = new Set(keys.map(([log, id]) => `${log} ${id}`));
    let labels = 0;
    await entries.putIn(logs, ({ log, id }) => {
      const fresh = !held.has(`${log} ${id}`);
      if (fresh && log === 'labels') labels++;
      return fresh;
    });
    const settings = ownSettings === undefined && contents.settings !== undefined;
    await Promise.all([
      settings && values.put(contents.settings, 'settings'),
      !backedUp && values.put({ at, labels: contents.logs.labels ?? 0 }, 'backedUp'),
      values.put(restoreId, 'restored'),
    ]);
    return { transcripts: contents.sources.flatMap((source) => source.transcripts).length, labels, settings };
  });
}

/** Checks all of a backup and puts its sources aside, unseen, and only then commits. `settleStaged` does the rest. */
export async function stageBackup(blob: Blob, onProgress: (share: number) => void): Promise<Restored> {
  const backup = await openBackup(blob);
  const restoreId = randomId();
  const { sources } = backup.contents;
  for (const [at, { paths, transcripts }] of sources.entries()) {
    const sourceId = randomId();
    const files = await Promise.all(
      paths.map(async (path, index) => ({ path, blob: await backup.member(sourceMember(at, index)) })),
    );
    const holdings = transcripts.map((holding) => ({ ...holding, sourceId }));
    await writeLibrary((write) =>
      Promise.all([
        write.objectStore('sources').put(files, sourceId),
        write.objectStore('staged').put({ restoreId, sourceId, holdings }),
      ]),
    );
    onProgress((at + 1) / sources.length);
  }
  return commit(backup, restoreId);
}
