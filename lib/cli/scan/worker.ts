import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { Bundle } from '../bundles';
import { weightOf, type Item, type Job } from './items';
import { scanBundle } from './job';

/** Either a bundle has ended, or the worker is in the middle of one and waits for a word before it sends more. */
export interface WorkerMessage {
  items: Item[];
  bundleEnded: boolean;
}

const MOST_UNSENT = 1 << 20;

const port = parentPort!;
let items: Item[] = [];
let weight = 0;

function send(bundleEnded: boolean): void {
  const questions = items.flatMap((item) => ('scanned' in item ? item.scanned.questions : []));
  const moved = questions.map(({ buffer }) => buffer as ArrayBuffer);
  port.postMessage({ items, bundleEnded } satisfies WorkerMessage, moved);
  items = [];
  weight = 0;
}

/** A bundle's last item always goes with the word of its end, so that the worker can be ended before it is taken. */
async function emit(item: Item): Promise<void> {
  if (weight >= MOST_UNSENT) {
    send(false);
    await once(port, 'message');
  }
  items.push(item);
  weight += weightOf(item);
}

for (;;) {
  const [bundles] = (await once(port, 'message')) as [Bundle[]];
  for (const bundle of bundles) {
    await scanBundle(bundle, workerData as Job, emit);
    send(true);
  }
}
