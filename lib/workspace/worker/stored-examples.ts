import { examplesIn, withEvents } from '../../datasets/eval-set/rows';
import type { Example } from '../../datasets/eval-set/schema';
import type { LogEntry } from '../../model/logs';
import type { ShownExample } from '../api';
import { standInFor } from '../examples';
import { journal, readLog, type SoundLog } from '../storage/journal';

// The events of imported examples can run to hundreds of megabytes, so only workers read them.

export async function storedExample(id: string): Promise<Example> {
  const entry = await (await journal()).get('entries', ['examples', id]);
  const [example] = entry ? examplesIn([entry as LogEntry<'examples'>]) : [];
  if (!example) throw new Error('An imported example has just been deleted.');
  return example;
}

export function shownExample(entry: LogEntry<'examples'>): ShownExample {
  const [example] = examplesIn([entry]);
  return example ? { id: entry.id, document: withEvents(example, []), standIn: standInFor(example) } : entry;
}

/** The log as the page holds it. */
export function listExamples(): Promise<SoundLog<ShownExample>> {
  return readLog('examples', shownExample);
}
