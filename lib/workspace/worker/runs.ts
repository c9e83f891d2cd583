import { readBundle, type ReadOptions } from '../../formats';
import type { InputFile, Skipped } from '../../formats/format';
import type { TranscriptEvent } from '../../model/event';
import { withHindsight, type Fire, type Stop } from '../../model/fire';
import { hash } from '../../model/hash';
import { PackedList, type Packed } from '../../model/packed-list';
import type { TranscriptHead, TranscriptInfo } from '../../model/transcript';
import { streamReplay } from '../../replay/stream';
import type { Keeper, ReplayEnd, ReplayOptions } from '../../replay/types';
import { askedWith, countAnswers, keyOf, type AnswerCounts, type Asked } from '../asked';
import type { ReplayInputs } from '../inputs';
import { journal, logRange } from '../storage/journal';
import type { Extent, Memory } from '../storage/library';
import { startMemory } from './memory';

/** As much of a replay as is stored. Checks and edits are found again when the transcript is opened. */
export interface Kept extends ReplayEnd {
  fires: Packed<Fire>;
  stops: Packed<Stop>;
  checkMoments: string[];
}

export interface Run {
  result: Kept;
  extent: Extent;
  memory?: Memory;
  asked?: Asked;
}

export interface RunOptions extends ReplayOptions {
  /** Of the log that `answers` came from. */
  answerCounts?: AnswerCounts;
}

type Answers = Pick<RunOptions, 'answers' | 'answerCounts'>;

let cached: { count: number; answers: Promise<Answers> } | undefined;

async function readAnswers(): Promise<Answers> {
  const { soundEntries } = await import('../storage/guard');
  const stored = soundEntries('answers', await (await journal()).getAll('entries', logRange('answers')));
  stored.sort((a, b) => (a.at < b.at ? -1 : 1));
  const answers = new Map(stored.map(({ questionId, answer }) => [questionId, answer]));
  return { answers, answerCounts: countAnswers(stored) };
}

/** For a stored transcript, `history` comes from `recollection`. */
export async function replayOptions(
  { settings, corrections, answerCount }: ReplayInputs,
  history: ReplayOptions['history'] = [],
): Promise<RunOptions> {
  if (!answerCount) return { settings, corrections, history };
  if (cached?.count !== answerCount) cached = { count: answerCount, answers: readAnswers() };
  return { settings, corrections, history, ...(await cached.answers) };
}

function startKeeping(
  onFire: (fire: Fire) => void,
  other: Keeper,
): { keeper: Keeper; kept(): Omit<Kept, keyof ReplayEnd> } {
  const fires = new PackedList<Fire>();
  const stops = new PackedList<Stop>();
  const checkMoments = new Set<string>();
  return {
    keeper: {
      finding: (finding) => other.finding?.(finding),
      check(check, place) {
        checkMoments.add(check.moment);
        other.check?.(check, place);
      },
      stop: (stop) => stops.push(stop),
      fire(fire, place) {
        fires.push(fire);
        onFire(fire);
        other.fire?.(fire, place);
      },
      hindsight(place, hindsight) {
        fires.change(place, (fire) => withHindsight(fire, hindsight));
        other.hindsight?.(place, hindsight);
      },
    },
    kept: () => ({ fires: fires.finish(), stops: stops.finish(), checkMoments: [...checkMoments] }),
  };
}

export interface Running {
  pushAll(events: readonly TranscriptEvent[]): void;
  finish(info: TranscriptInfo): Run;
}

/** Replays one transcript for storage. The same pass can serve `other`. */
export function startRun(
  head: TranscriptHead,
  options: RunOptions,
  other: Omit<Keeper, 'edit' | 'stop'> = {},
): Running {
  const memory = startMemory();
  const { keeper, kept } = startKeeping(memory.fire, other);
  const keys = new Set<number>();
  const replay = streamReplay(head, options, { ...keeper, asked: (id) => keys.add(keyOf(id)) });
  const moments: string[] = [];
  let ending: string | undefined;
  function note(event: TranscriptEvent): void {
    memory.event(event);
    if (event.agent || (event.type !== 'prompt' && event.type !== 'call' && event.type !== 'reply')) return;
    // A reply's moment says nothing of its words.
    ending = event.type === 'reply' ? hash(event.moment, event.text.slice(0, 200)) : undefined;
    moments.push(ending ?? event.moment);
  }
  return {
    pushAll(events) {
      replay.pushAll(events);
      events.forEach(note);
    },
    finish(info) {
      const result = Object.assign(replay.finish(info), kept());
      const { events } = result.summary.counts;
      const extent = { tip: info.tip, ending, moments: moments.join(' '), events, tested: Boolean(info.hiddenTests) };
      const asked = options.answerCounts && askedWith(keys, options.answerCounts);
      return { result, extent, memory: memory.finish(info), asked };
    },
  };
}

interface Reading extends Pick<ReadOptions, 'onBytes' | 'cameAlong'> {
  onRun(run: Run): void | Promise<void>;
}

/** Reads and replays one source as it streams by. Returns the files that gave no transcript. */
export function readRuns(files: readonly InputFile[], options: RunOptions, on: Reading): Promise<Skipped[]> {
  return readBundle(
    files,
    (head) => {
      const { pushAll, finish } = startRun(head, options);
      return { events: pushAll, close: (info) => on.onRun(finish(info)) };
    },
    { onBytes: on.onBytes, cameAlong: on.cameAlong },
  );
}
