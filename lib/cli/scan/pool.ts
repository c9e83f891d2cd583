import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { inRuns, sumOf } from '../../model/lists';
import type { Bundle } from '../bundles';
import { weightOf, type Item, type Job } from './items';
import { ScanThread } from './thread';
import { collectGarbage, tuneV8 } from './v8';

const MB = 1 << 20;
/** Below this, a thread takes longer to start and warm up than it saves. */
const WORTH_THREADS = 48 * MB;
/** More would pass 400 MB of memory between them. */
const MOST_THREADS = 3;
const TASK = { bytes: 4 * MB, bundles: 64 };
/** What a transcript's replay keeps grows with it, so files past this are never read side by side. */
const HUGE = 200 * MB;
/** Output that waits for an earlier file, or for a slow reader. Past this, workers wait too. */
const MOST_WAITING = 16 * MB;

export interface Consumer {
  /** Gets every item in the order of the bundles, one at a time. */
  take(item: Item): Promise<void>;
  onBundle?(): void;
}

const sizeOf = (bundles: Bundle[]): number => sumOf(bundles.flat(), ({ size }) => size);

/** Runs of bundles, so that small files do not each cost a round trip. */
function tasksOf(bundles: Bundle[]): Bundle[][] {
  return inRuns(bundles, (bundle) => Math.max(sizeOf([bundle]), TASK.bytes / TASK.bundles), TASK.bytes);
}

const anyLarge = (bundles: Bundle[]): boolean => bundles.some((bundle) => sizeOf([bundle]) > HUGE / 4);

/** A larger young heap is collected less often, and is faster. It is given only where the memory can be spared. */
function youngHeapMb(threads: number, bundles: Bundle[]): number {
  return (anyLarge(bundles) ? 48 : 96) / (threads > 2 ? 2 : 1);
}

export async function scanInThreads(threads: ScanThread[], bundles: Bundle[], consumer: Consumer): Promise<void> {
  const tasks = tasksOf(bundles).values();
  let allTaken: Promise<unknown> = Promise.resolve();
  let waiting = 0;

  async function take(items: Item[]): Promise<void> {
    for (const item of items) {
      await consumer.take(item);
      waiting -= weightOf(item);
    }
  }

  async function work(thread: ScanThread): Promise<void> {
    for (const task of tasks) {
      // This task's items queue behind those of every earlier task, and the next task's behind its last.
      let taken = allTaken;
      let release!: (last: Promise<unknown>) => void;
      allTaken = new Promise((resolve) => (release = resolve));
      allTaken.catch(() => {});
      try {
        const huge = sizeOf(task) > HUGE;
        if (huge) await taken;
        for await (const { items, bundleEnded } of thread.scan(task)) {
          // Only a new worker gives the memory back at once, and planning a huge transcript's questions needs it.
          if (huge && bundleEnded) await thread.close();
          for (const item of items) waiting += weightOf(item);
          taken = taken.then(() => take(items));
          taken.catch(() => {});
          if (bundleEnded) consumer.onBundle?.();
          if (waiting > MOST_WAITING) await taken;
        }
      } finally {
        release(taken);
      }
    }
  }

  try {
    await Promise.all(threads.map(work));
    await allTaken;
  } finally {
    await Promise.all(threads.map((thread) => thread.close()));
  }
}

/** Scans on this thread, or on several where that pays or `jobs` asks for it. The items are the same either way. */
export async function scanBundles(bundles: Bundle[], job: Job, consumer: Consumer, jobs?: number): Promise<void> {
  tuneV8();
  // The build puts it beside the chunks' folder. Run from source there is none, and one thread does the work.
  const script = fileURLToPath(new URL('../scan-worker.js', import.meta.url));
  const wanted = jobs ?? (sizeOf(bundles) < WORTH_THREADS ? 1 : Math.min(availableParallelism(), MOST_THREADS));
  const count = Math.min(wanted, tasksOf(bundles).length);
  // Only a worker's young heap can be bounded. Left alone on Node 24, it takes a large file past 400 MB.
  if ((count > 1 || anyLarge(bundles)) && existsSync(script)) {
    collectGarbage();
    const threads = Array.from({ length: count }, () => new ScanThread(script, job, youngHeapMb(count, bundles)));
    return scanInThreads(threads, bundles, consumer);
  }
  const { scanBundle } = await import('./job');
  for (const bundle of bundles) {
    await scanBundle(bundle, job, consumer.take);
    consumer.onBundle?.();
  }
}
