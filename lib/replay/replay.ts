import type { TranscriptEvent } from '../model/event';
import { withHindsight } from '../model/fire';
import type { TranscriptHead, TranscriptInfo } from '../model/transcript';
import { BATCH, streamReplay, type Replay, type ReplayState } from './stream';
import type { Keeper, ReplayEnd, ReplayOptions, ReplayResult } from './types';

/** A replay that keeps all that it finds. */
export function startReplay(head: TranscriptHead, options: ReplayOptions = {}, resumed?: ReplayState): Replay {
  const kept: Omit<ReplayResult, keyof ReplayEnd> = { checks: [], edits: [], findings: [], stops: [], fires: [] };
  const keeper: Keeper = {
    finding: (finding) => kept.findings.push(finding),
    check: (check, place) => (kept.checks[place] = check),
    edit: (edit) => kept.edits.push(edit),
    stop: (stop) => kept.stops.push(stop),
    fire: (fire) => kept.fires.push(fire),
    hindsight: (place, hindsight) => withHindsight(kept.fires[place]!, hindsight),
  };
  const run = streamReplay(head, options, keeper, resumed);
  return { ...run, finish: (info) => Object.assign(run.finish(info), kept) };
}

/** Replays events that are at hand. It holds one batch of them at a time, so `events` may be a long generator. */
export function replay(info: TranscriptInfo, events: Iterable<TranscriptEvent>, options?: ReplayOptions): ReplayResult {
  const run = startReplay(info, options);
  const batch: TranscriptEvent[] = [];
  for (const event of events) if (batch.push(event) === BATCH) run.pushAll(batch.splice(0));
  run.pushAll(batch);
  return run.finish(info);
}
