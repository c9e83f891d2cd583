import { BlobReader, configure, TextReader, ZipWriter } from '@zip.js/zip.js';
import { blobSink } from '../../model/blob-sink';
import { groupBy } from '../../model/lists';
import { logSchemas, type LogName } from '../../model/logs';
import { ENGINE_VERSION } from '../../model/words';
import { canRead, sizeOf } from '../sources';
import { journal } from '../storage/journal';
import { library } from '../storage/library';
import { BACKUP_SCHEMA, CONTENTS_MEMBER, HEADER_MEMBER, logMember, sourceMember } from './layout';
import { writeLog } from './log-lines';
import type { Contents } from './read';

configure({ useWebWorkers: false });

async function addSources(
  zip: ZipWriter<unknown>,
  onProgress: (share: number) => void,
): Promise<{ sources: Contents['sources']; unreadable: string[] }> {
  // One transaction gives one moment's state. The Blobs stay readable if their records go meanwhile.
  const read = (await library()).transaction(['sources', 'holdings']);
  const [ids, stored, holdings] = await Promise.all([
    read.objectStore('sources').getAllKeys(),
    read.objectStore('sources').getAll(),
    read.objectStore('holdings').getAll(),
  ]);
  const held = groupBy(holdings, ({ sourceId }) => sourceId);
  const total = sizeOf(stored.flat()) + 1;
  const sources: Contents['sources'] = [];
  const unreadable: string[] = [];
  let done = 0;
  for (const [at, files] of stored.entries()) {
    const transcripts = held.get(ids[at]!)?.map(({ sourceId, ...holding }) => holding);
    if (!transcripts) continue;
    // One lost file must not keep the labels from being backed up.
    if (!(await canRead(files))) {
      unreadable.push(files[0]!.path);
      continue;
    }
    for (const [index, { blob }] of files.entries()) {
      await zip.add(sourceMember(sources.length, index), new BlobReader(blob));
      onProgress((done += blob.size) / total);
    }
    sources.push({ paths: files.map(({ path }) => path), transcripts });
  }
  return { sources, unreadable };
}

/** Everything durable, as it is stored: a damaged entry goes along too. Model keys are never in storage. */
export async function writeBackup(
  at: string,
  onProgress: (share: number) => void,
): Promise<{ blob: Blob; unreadable: string[] }> {
  const { writable, blob } = blobSink();
  const zip = new ZipWriter(writable);
  await zip.add(HEADER_MEMBER, new TextReader(JSON.stringify({ schema: BACKUP_SCHEMA, at, engine: ENGINE_VERSION })));
  const { sources, unreadable } = await addSources(zip, onProgress);

  const logs: Contents['logs'] = {};
  for (const log of Object.keys(logSchemas) as LogName[]) {
    const { blob: lines, count } = await writeLog(log);
    await zip.add(logMember(log), new BlobReader(lines));
    logs[log] = count;
  }
  const contents: Contents = { settings: await (await journal()).get('values', 'settings'), logs, sources };
  await zip.add(CONTENTS_MEMBER, new TextReader(JSON.stringify(contents)));
  await zip.close();
  return { blob: await blob, unreadable };
}
