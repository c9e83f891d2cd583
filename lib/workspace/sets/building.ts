import { exampleSink, type Built } from '../../datasets/eval-set/build';
import { packBuilt, type PackedBuilt } from '../../datasets/eval-set/packed';
import type { Planned } from '../../datasets/eval-set/plan';
import type { RedactionOptions } from '../../datasets/redaction';
import { readBundle } from '../../formats';
import { groupBy } from '../../model/lists';
import type { ReplayInputs } from '../inputs';
import { inShares, sourceOf, type OnShare } from '../sources';
import { storedInputs } from '../stored-input';
import { recollection } from '../worker/memory';
import { replayOptions } from '../worker/runs';

export type Made = PackedBuilt | 'too-long';

/** Cuts, redacts and replays these examples. One whose transcript or moment has gone gives nothing. */
export async function buildExamples(
  all: readonly Planned[],
  inputs: ReplayInputs,
  redaction: RedactionOptions | undefined,
  onShare: OnShare,
): Promise<Made[]> {
  const made: Made[] = [];
  for (const [transcriptId, planned] of groupBy(all, (own) => own.transcriptId)) {
    const source = await sourceOf(transcriptId);
    if (!source) continue;
    const { history } = await recollection([transcriptId]);
    const options = { ...(await replayOptions(inputs, history)), redaction };
    const before = made.length;
    /** Reading the transcript counts for half of the work on its examples, and building them for the rest. */
    const tell = (read: number): void => onShare((before + made.length + read * planned.length) / 2 / all.length);
    function onBuilt(built: Built | 'too-long'): void {
      made.push(built === 'too-long' ? built : packBuilt(built));
      tell(1);
    }
    await readBundle(storedInputs(source.files), (head) => exampleSink(head, planned, options, onBuilt), {
      only: source.holding,
      onBytes: inShares(source.files, tell),
    });
  }
  return made;
}
