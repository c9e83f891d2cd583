import { examplesIn, keptOf } from '../../datasets/eval-set/rows';
import type { Example } from '../../datasets/eval-set/schema';
import { inRuns } from '../../model/lists';
import type { LogEntry } from '../../model/logs';
import type { ShownExample } from '../api';
import { standInFor } from '../examples';
import { journal, readLog } from '../storage/journal';

// The events of imported examples can run to hundreds of megabytes, so only workers read them.

export async function storedExample(id: string): Promise<Example> {
  const entry = await (await journal()).get('entries', ['examples', id]);
  const [example] = entry ? examplesIn([entry as LogEntry<'examples'>]) : [];
  if (!example) throw new Error('An imported example has just been deleted.');
  return example;
}

export function shownExample(entry: LogEntry<'examples'>): ShownExample {
  const [example] = examplesIn([entry]);
  return example ? { id: entry.id, kept: keptOf(example), standIn: standInFor(example) } : { id: entry.id };
}

export type OnExamples = (some: ShownExample[]) => void | Promise<void>;

/** The page reads a message in one task. */
const EXAMPLES_A_MESSAGE = 1000;

export async function handOver(examples: readonly ShownExample[], take: OnExamples): Promise<void> {
  for (const some of inRuns(examples, () => 1, EXAMPLES_A_MESSAGE)) await take(some);
}

/** Hands over the log as the page holds it, and gives how many damaged entries it left out. */
export async function listExamples(take: OnExamples): Promise<number> {
  const { sound, damaged } = await readLog('examples', shownExample);
  await handOver(sound, take);
  return damaged;
}
