import { proxy, type Remote } from 'comlink';
import { groupBy } from '../model/lists';
import { inBatches } from './batches';
import { catalogue } from './catalogue';
import type { Pool } from './pool';
import type { OnShare } from './sources';
import { library, type Holding } from './storage/library';
import type { Engine } from './worker/engine.worker';

export interface TaskOptions {
  /** `done` counts a long transcript in fractions. */
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

const EVENTS_A_BATCH = 4000;
const USUAL_EVENTS = 200;

export async function allHoldings(): Promise<Holding[]> {
  return (await library()).getAll('holdings');
}

/** Gives the sources of these transcripts to the workers, a batch at a time. */
export function sweep<Result>(
  pool: Pool,
  holdings: readonly Holding[],
  job: (engine: Remote<Engine>, sourceIds: string[], onShare: OnShare) => Promise<Result>,
  take: (result: Result) => void | Promise<void>,
  onProgress: TaskOptions['onProgress'],
): Promise<void> {
  const eventsIn = (held: Holding[]): number =>
    held.reduce((sum, { id }) => sum + (catalogue().get(id)?.summary.counts.events ?? USUAL_EVENTS), 0);
  const sources = [...groupBy(holdings, ({ sourceId }) => sourceId).values()];
  let done = 0;
  onProgress?.(done, holdings.length);
  const underWay = new Map<Holding[][], number>();
  const report = (): void =>
    onProgress?.(
      [...underWay.values()].reduce((sum, part) => sum + part, done),
      holdings.length,
    );
  return pool.each(inBatches(sources, eventsIn, EVENTS_A_BATCH), async (batch) => {
    const sourceIds = batch.map((held) => held[0]!.sourceId);
    const count = batch.flat().length;
    underWay.set(batch, 0);
    // Shares come on a channel of their own, so the last of them can follow the result.
    const onShare = proxy((share: number) => {
      if (!underWay.has(batch)) return;
      underWay.set(batch, share * count);
      report();
    });
    try {
      await take(await pool.callTwice((engine) => job(engine, sourceIds, onShare)));
    } finally {
      underWay.delete(batch);
    }
    done += count;
    report();
  });
}
