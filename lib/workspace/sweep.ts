import { proxy, type Remote } from 'comlink';
import { groupBy, sumOf } from '../model/lists';
import { inBatches } from './batches';
import { catalogue } from './catalogue';
import type { Pool } from './pool';
import type { OnShare } from './sources';
import { library, type Holding } from './storage/library';
import { readInPages } from './storage/paging';
import type { Engine } from './worker/engine.worker';

export interface TaskOptions {
  /** Only the ratio of the two means anything. */
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

const EVENTS_A_BATCH = 4000;
const USUAL_EVENTS = 200;
const HOLDINGS_A_PAGE = 2000;

export async function allHoldings(): Promise<Holding[]> {
  const holdings: Holding[] = [];
  for await (const { values } of readInPages(await library(), 'holdings', HOLDINGS_A_PAGE)) holdings.push(...values);
  return holdings;
}

export function eventsIn(holdings: readonly Holding[]): number {
  return sumOf(holdings, ({ id }) => catalogue().get(id)?.summary.counts.events ?? USUAL_EVENTS);
}

export function bySource(holdings: readonly Holding[]): Holding[][] {
  return [...groupBy(holdings, ({ sourceId }) => sourceId).values()];
}

/** Gives the sources of these transcripts to the workers, a batch at a time. */
export function sweep<Result>(
  pool: Pool,
  holdings: readonly Holding[],
  job: (engine: Remote<Engine>, sourceIds: string[], onShare: OnShare) => Promise<Result>,
  take: (result: Result) => void | Promise<void>,
  onProgress: TaskOptions['onProgress'],
): Promise<void> {
  const batches = inBatches(bySource(holdings), eventsIn, EVENTS_A_BATCH).map((batch) => ({
    sourceIds: batch.map((held) => held[0]!.sourceId),
    events: eventsIn(batch.flat()),
    share: 0,
  }));
  const total = sumOf(batches, ({ events }) => events);
  const report = (): void =>
    onProgress?.(
      sumOf(batches, ({ events, share }) => events * share),
      total,
    );
  report();
  return pool.each(batches, async (batch) => {
    let running = true;
    // Shares come on a channel of their own, so the last of them can follow the result.
    const onShare = proxy((share: number) => {
      if (!running) return;
      batch.share = share;
      report();
    });
    const result = await pool
      .callTwice((engine) => job(engine, batch.sourceIds, onShare))
      .finally(() => (running = false));
    await take(result);
    batch.share = 1;
    report();
  });
}
