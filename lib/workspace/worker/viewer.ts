import { transfer } from 'comlink';
import type { OpenExample } from '../../datasets/eval-set/open';
import { readBundle } from '../../formats';
import type { TranscriptEvent } from '../../model/event';
import type { BatchSink, TranscriptHead } from '../../model/transcript';
import { BATCH, streamReplay, type Replay } from '../../replay/stream';
import type { ReplayEnd } from '../../replay/types';
import type { OpenTranscript } from '../api';
import { stampFor, type ReplayInputs } from '../inputs';
import type { Outline } from '../outline';
import { sourceOf } from '../sources';
import { storedInputs } from '../stored-input';
import { markUnreadable } from '../storage/removal';
import { replaceCached, toCached, type Replayed } from './cache';
import { EventPages } from './event-pages';
import { recollection } from './memory';
import { Outliner } from './outliner';
import { replayOptions, startRun, type Run } from './runs';
import { storedExample } from './stored-examples';

export type Opened = Pick<OpenTranscript, 'summary' | 'traces' | 'outline'>;

const EVENTS_A_REPORT = 5000;

/** The events of the one transcript that this worker holds open. A second replay of the same source keeps them. */
let held: { sourceId?: string; pages: EventPages } = { pages: new EventPages() };
let viewing: AbortController | undefined;
let unstored: Replayed | undefined;

function addEvents(events: readonly TranscriptEvent[], outliner: Outliner, pages: EventPages | undefined): void {
  for (const event of events) {
    pages?.add(event);
    outliner.event(event);
  }
}

/** The digests grow with the transcript, and the screen shows none of them. */
function openedAs({ summary, traces }: ReplayEnd, id: string, outliner: Outliner): Opened {
  return { summary: { ...summary, info: { ...summary.info, id }, digests: {} }, traces, outline: outliner.finish() };
}

/** Handing these over spares two copies of most of an outline. */
function buffersOf({ rows, findings, rowOfEvent, momentKeys }: Outline): Transferable[] {
  return [...rows.pieces, ...findings.pieces, rowOfEvent, momentKeys].map(({ buffer }) => buffer);
}

export interface Viewing {
  inputs: ReplayInputs;
  /** Whether to keep what `storeViewed` needs. */
  toStore: boolean;
}

/**
 * Undefined if the workspace has no transcript of this id. `onEvents` hears how many have been read. A
 * later call makes this one throw.
 */
export async function view(
  transcriptId: string,
  { inputs, toStore }: Viewing,
  onEvents: (count: number) => void,
): Promise<Opened | undefined> {
  viewing?.abort();
  forgetUnstored();
  const { signal } = (viewing = new AbortController());
  const source = await sourceOf(transcriptId);
  if (!source) return undefined;
  const { holding } = source;
  const pages = holding.sourceId === held.sourceId ? undefined : new EventPages();
  const { history, signatures } = await recollection([transcriptId]);
  const options = await replayOptions(inputs, history);
  let opened: Opened | undefined;
  let run: Run | undefined;
  function start(head: TranscriptHead, outliner: Outliner): Pick<Replay<ReplayEnd>, 'pushAll' | 'finish'> {
    if (!toStore) return streamReplay(head, options, outliner);
    const { pushAll, finish } = startRun(head, options, outliner);
    return { pushAll, finish: (info) => (run = finish(info)).result };
  }
  function open(head: TranscriptHead): BatchSink {
    const outliner = new Outliner();
    const replay = start(head, outliner);
    let count = 0;
    return {
      events(events) {
        // A row should get its checks and fires before it is packed.
        for (let at = 0; at < events.length; at += BATCH) {
          const batch = events.slice(at, at + BATCH);
          addEvents(batch, outliner, pages);
          replay.pushAll(batch);
          count += batch.length;
          if (count % EVENTS_A_REPORT < batch.length) onEvents(count);
        }
      },
      close: (info) => void (opened = openedAs(replay.finish(info), transcriptId, outliner)),
    };
  }
  const skipped = await readBundle(storedInputs(source.files), open, { only: holding, signal });
  if (opened && pages) held = { sourceId: holding.sourceId, pages };
  if (run) unstored = { holding, cached: toCached(run, stampFor(inputs), signatures.get(transcriptId)) };
  if (opened) return transfer(opened, buffersOf(opened.outline));
  await markUnreadable([transcriptId]);
  throw new Error(`${holding.path} could not be read again. ${skipped[0]?.message ?? ''} Import it once more.`);
}

/** Makes the latest replay the transcript's cache. Returns its id, unless nothing was stored. */
export function storeViewed(): Promise<string[]> {
  const replayed = unstored ? [unstored] : [];
  forgetUnstored();
  return replaceCached(replayed);
}

export function forgetUnstored(): void {
  unstored = undefined;
}

export async function viewExample(id: string): Promise<Opened> {
  const { events, result } = await readExample(id);
  const outliner = new Outliner();
  held = { pages: new EventPages() };
  addEvents(events, outliner, held.pages);
  result.findings.forEach((finding) => outliner.finding(finding));
  result.checks.forEach((check, place) => outliner.check(check, place));
  result.fires.forEach((fire) => outliner.fire(fire));
  return openedAs(result, result.summary.info.id, outliner);
}

async function readExample(id: string): Promise<OpenExample> {
  return (await import('../../datasets/eval-set/open')).openExample(await storedExample(id));
}

/** All that a card shows of an example. */
export async function exampleBody(id: string): Promise<Pick<OpenExample, 'fire' | 'stop'>> {
  const { fire, stop } = await readExample(id);
  return { fire, stop };
}

export function viewedEvents(indices: number[]): Promise<TranscriptEvent[]> {
  return held.pages.get(indices);
}

export function findInViewed(text: string): Promise<number[]> {
  return held.pages.find(text);
}
