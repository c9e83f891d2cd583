import { proxy } from 'comlink';
import { readLabelsFile, type LabelsFile } from '../../datasets/teams/labels-file';
import { readPack, writePack, type Pack, type PackContents } from '../../datasets/teams/pack';
import { inputFromBlob } from '../../formats';
import type { PathedFile } from '../api';
import { sourceOf, type OnShare } from '../sources';
import { buildExamples } from './building';
import { closeSet, hold, holdImported, writeHeld } from './held-set';
import { storeSet } from './store-set';

// These run in a worker.

async function makePack(contents: PackContents, onShare: OnShare): Promise<Blob> {
  const sources = new Map<string, PathedFile[]>();
  for (const id of contents.transcriptIds) {
    const source = await sourceOf(id);
    if (!source) throw new Error('One of its transcripts has just been deleted. Try again.');
    sources.set(source.holding.sourceId, source.files);
  }
  return writePack(contents, [...sources.values()], onShare);
}

export const setJobs = proxy({
  buildExamples,
  hold,
  holdImported,
  closeSet,
  writeHeld,
  storeSet,
  makePack,
  openPack: ({ path, blob }: PathedFile, onShare: OnShare): Promise<Pack> =>
    readPack(inputFromBlob(path, blob), onShare),
  readLabels: async ({ blob }: PathedFile): Promise<LabelsFile> =>
    readLabelsFile(new Uint8Array(await blob.arrayBuffer())),
});
