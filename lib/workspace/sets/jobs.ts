import { proxy } from 'comlink';
import { exampleSink, rebuild, type Built } from '../../datasets/eval-set/build';
import type { Plan } from '../../datasets/eval-set/plan';
import { redactionInWords, reportOn, type ExportReport } from '../../datasets/eval-set/report';
import type { Example } from '../../datasets/eval-set/schema';
import type { RedactionOptions } from '../../datasets/redaction';
import { readLabelsFile, type LabelsFile } from '../../datasets/teams/labels-file';
import { readPack, writePack, type Pack, type PackContents } from '../../datasets/teams/pack';
import { writeSet, type Written } from '../../datasets/writers';
import type { SetFormat } from '../../datasets/writers/about';
import type { CardFacts } from '../../datasets/writers/hugging-face';
import { inputFromBlob, readBundle } from '../../formats';
import { groupBy } from '../../labels';
import type { PathedFile } from '../api';
import type { ReplayInputs } from '../inputs';
import { inShares, sourceOf } from '../sources';
import { storedInputs } from '../stored-input';
import { recollection } from '../worker/memory';
import { replayOptions } from '../worker/runs';
import { storeSet } from './store-set';

// These run in a worker.

export type OnProgress = (done: number, total: number) => void;

/** The set that this worker has built, kept so that another format costs no second replay. */
let held: { examples: Example[]; facts: CardFacts } | undefined;

async function buildSet(
  plan: Plan,
  inputs: ReplayInputs,
  redaction: RedactionOptions | undefined,
  onProgress: OnProgress,
): Promise<ExportReport> {
  const total = plan.planned.length + plan.imported.length;
  const built: Built[] = [];
  let tooLong = 0;
  const done = (): number => built.length + tooLong;
  for (const [transcriptId, planned] of groupBy(plan.planned, (own) => own.transcriptId)) {
    const source = await sourceOf(transcriptId);
    if (!source) continue;
    const { history } = await recollection([transcriptId]);
    const options = { ...(await replayOptions(inputs, history)), redaction };
    const before = done();
    /** Reading the transcript counts for half of the work on its examples, and building them for the rest. */
    const tell = (read: number): void => onProgress(before + (read * planned.length + done() - before) / 2, total);
    const onBytes = inShares(source.files, tell);
    function onBuilt(own: Built | 'too-long'): void {
      if (own === 'too-long') tooLong++;
      else built.push(own);
      tell(1);
    }
    await readBundle(storedInputs(source.files), (head) => exampleSink(head, planned, options, onBuilt), {
      only: source.holding,
      onBytes,
    });
  }
  for (const example of plan.imported)
    if (built.push(rebuild(example, redaction)) % 20 === 0) onProgress(done(), total);

  const noTranscript = plan.leftOut.noTranscript + total - done();
  const leftOut = { ...plan.leftOut, noTranscript, tooLong };
  const report = reportOn(built, leftOut);
  const facts = { leftOut, redacted: redactionInWords(redaction), changed: report.changes.length };
  held = { examples: built.map(({ example }) => example), facts };
  return report;
}

async function makePack(contents: PackContents, onProgress: OnProgress): Promise<Blob> {
  const sources = new Map<string, PathedFile[]>();
  for (const id of contents.transcriptIds) {
    const source = await sourceOf(id);
    if (!source) throw new Error('One of its transcripts has just been deleted. Try again.');
    sources.set(source.holding.sourceId, source.files);
  }
  return writePack(contents, [...sources.values()], onProgress);
}

export const setJobs = proxy({
  buildSet,
  writeHeld: (format: SetFormat): Promise<Written> => writeSet(held!.examples, format, held!.facts),
  storeSet,
  makePack,
  openPack: ({ path, blob }: PathedFile): Promise<Pack> => readPack(inputFromBlob(path, blob)),
  readLabels: async ({ blob }: PathedFile): Promise<LabelsFile> =>
    readLabelsFile(new Uint8Array(await blob.arrayBuffer())),
});
