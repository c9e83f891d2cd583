import { readBundle } from '../../formats';
import type { Fire } from '../../model/fire';
import { messageOf } from '../../model/text';
import type { BatchSink, TranscriptHead } from '../../model/transcript';
import { QuestionPacker } from '../../replay/packed-questions';
import { streamReplay } from '../../replay/stream';
import { asAsked, type Bundle } from '../bundles';
import { diskInput } from '../disk-input';
import { skipsOf } from '../skips';
import type { Item, Job, Output } from './items';
import { scanLine } from './line';
import { tableRows } from './table';

type Emit = (item: Item) => Promise<void>;

const LONGEST_TEXT = 1 << 18;

const OUTPUTS: Record<Job['output'], () => Output> = {
  json: scanLine,
  table: () => tableRows(false),
  'table-of-all': () => tableRows(true),
  none: () => ({ keeper: {}, pieces: () => [] }),
};

/** Sends a long text ahead, and returns the end of it. */
async function emitAhead(pieces: Iterable<string>, emit: Emit): Promise<string> {
  let text = '';
  for (const piece of pieces) {
    if (text.length > LONGEST_TEXT) {
      await emit({ text });
      text = '';
    }
    text += piece;
  }
  return text;
}

function scanTranscript(head: TranscriptHead, { replay, output, failOn }: Job, emit: Emit): BatchSink {
  const { keeper, pieces } = OUTPUTS[output]();
  let failing = 0;
  function countFailing(fire: Fire, place: number): void {
    if (failOn.includes(fire.mechanism) || failOn.includes(`${fire.mechanism}:${fire.reason}`)) failing++;
    keeper.fire?.(fire, place);
  }
  const asked = new QuestionPacker();
  const run = streamReplay(head, replay, {
    ...keeper,
    fire: failOn.length > 0 ? countFailing : keeper.fire,
    questions: replay.questions ? (questions) => asked.add(questions) : undefined,
  });
  return {
    events: run.pushAll,
    async close(info) {
      const { summary } = run.finish(info);
      const questions = asked.finish();
      const text = await emitAhead(pieces(summary), emit);
      const { counts, outcomes, fires, cannotRun } = summary;
      const tally = { counts, outcomes, fires, cannotRun };
      await emit({ scanned: { path: info.path, text, tally, problems: info.problems, questions, failing } });
    },
  };
}

/** A fault in one bundle is reported under its name, and the scan goes on. */
export async function scanBundle(bundle: Bundle, job: Job, emit: Emit): Promise<void> {
  let transcripts = 0;
  const counting: Emit = (item) => {
    if ('scanned' in item) transcripts++;
    return emit(item);
  };
  const open = (head: TranscriptHead): BatchSink => scanTranscript(head, job, counting);
  const skips = await readBundle(bundle.map(diskInput), open, asAsked(bundle)).then(
    (skipped) => skipsOf(bundle, skipped, transcripts),
    (error: unknown) => [{ path: bundle[0]!.path, message: messageOf(error), error: true }],
  );
  for (const skip of skips) await emit({ skip });
}
