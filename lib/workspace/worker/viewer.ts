import type { OpenExample } from '../../datasets/eval-set/open';
import { readBundle } from '../../formats';
import type { TranscriptEvent } from '../../model/event';
import type { BatchSink, TranscriptHead } from '../../model/transcript';
import { BATCH, streamReplay } from '../../replay/stream';
import type { ReplayEnd } from '../../replay/types';
import type { OpenTranscript } from '../api';
import type { ReplayInputs } from '../inputs';
import { inputFiles, sourceOf } from '../sources';
import { markUnreadable } from '../storage/removal';
import { EventPages } from './event-pages';
import { recollection } from './memory';
import { Outliner } from './outliner';
import { replayOptions } from './runs';

export type Opened = Pick<OpenTranscript, 'summary' | 'traces' | 'outline'>;

const EVENTS_A_REPORT = 5000;

/** The events of the one transcript that this worker holds open. A second replay of the same source keeps them. */
let held: { sourceId?: string; pages: EventPages } = { pages: new EventPages() };
let viewing: AbortController | undefined;

function addEvents(events: readonly TranscriptEvent[], outliner: Outliner, pages: EventPages | undefined): void {
  for (const event of events) {
    pages?.add(event);
    outliner.event(event);
  }
}

/** The digests grow with the transcript, and the screen shows none of them. */
function openedAs({ summary, traces }: ReplayEnd, outliner: Outliner): Opened {
  return { summary: { ...summary, digests: {} }, traces, outline: outliner.finish() };
}

/**
 * Undefined if the workspace has no transcript of this id. `onEvents` hears how many have been read. A
 * later call makes this one throw.
 */
export async function view(
  transcriptId: string,
  inputs: ReplayInputs,
  onEvents: (count: number) => void,
): Promise<Opened | undefined> {
  viewing?.abort();
  const { signal } = (viewing = new AbortController());
  const source = await sourceOf(transcriptId);
  if (!source) return undefined;
  const { sourceId } = source.holding;
  const pages = sourceId === held.sourceId ? undefined : new EventPages();
  const options = await replayOptions(inputs, (await recollection([transcriptId])).history);
  let opened: Opened | undefined;
  function open(head: TranscriptHead): BatchSink {
    const outliner = new Outliner();
    const replay = streamReplay(head, options, outliner);
    return {
      events(events) {
        // A row should get its checks and fires before it is packed.
        for (let at = 0; at < events.length; at += BATCH) {
          const batch = events.slice(at, at + BATCH);
          addEvents(batch, outliner, pages);
          replay.pushAll(batch);
          const { index } = replay.state;
          if (index % EVENTS_A_REPORT < batch.length) onEvents(index);
        }
      },
      close: (info) => void (opened = openedAs(replay.finish({ ...info, id: transcriptId }), outliner)),
    };
  }
  const skipped = await readBundle(inputFiles(source.files), open, { only: source.holding, signal });
  if (opened && pages) held = { sourceId, pages };
  if (opened) return opened;
  await markUnreadable([transcriptId]);
  throw new Error(`${source.holding.path} could not be read again. ${skipped[0]?.message ?? ''} Import it once more.`);
}

export async function viewExample(document: object): Promise<Opened> {
  const { events, result } = await readExample(document);
  const outliner = new Outliner();
  held = { pages: new EventPages() };
  addEvents(events, outliner, held.pages);
  result.findings.forEach((finding) => outliner.finding(finding));
  result.checks.forEach((check, place) => outliner.check(check, place));
  result.fires.forEach((fire) => outliner.fire(fire));
  return openedAs(result, outliner);
}

export async function readExample(document: object): Promise<OpenExample> {
  return (await import('../../datasets/eval-set/open')).openExample(document);
}

export function viewedEvents(indices: number[]): Promise<TranscriptEvent[]> {
  return held.pages.get(indices);
}

export function findInViewed(text: string): Promise<number[]> {
  return held.pages.find(text);
}
