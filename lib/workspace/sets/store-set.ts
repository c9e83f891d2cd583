import { importSet } from '../../datasets/eval-set/import';
import { exampleLabels, targetOf } from '../../datasets/eval-set/rows';
import { inputFromBlob, reportingBytes } from '../../formats/input';
import { charactersIn } from '../../model/event-texts';
import { sumOf } from '../../model/lists';
import type { Label } from '../../model/records';
import { targetId } from '../../model/target';
import type { Problem } from '../../model/transcript';
import type { PathedFile, ShownExample } from '../api';
import { inShares, type OnShare } from '../sources';
import { atomically } from '../storage/connect';
import { explainFailure } from '../storage/failure';
import { journal } from '../storage/journal';
import { WaitingEntries } from '../storage/waiting';
import { shownExample } from '../worker/stored-examples';

export interface StoredSet {
  /** One for each example that could be read. */
  fireIds: string[];
  /** Those that were new. */
  stored: ShownExample[];
  labels: Label[];
  problems: Problem[];
}

/** About how many characters it has besides the text of its events. */
const REST_OF_EXAMPLE = 5000;

async function store(entries: WaitingEntries): Promise<void> {
  const write = (await journal()).transaction('entries', 'readwrite', { durability: 'strict' });
  await atomically(write, () => entries.putIn(write.store));
}

/** Runs in a worker, since handing a whole set to the page or to storage is one long task. It stores all or none. */
export async function storeSet(file: PathedFile, knownIds: readonly string[], onShare: OnShare): Promise<StoredSet> {
  const set: StoredSet = { fireIds: [], stored: [], labels: [], problems: [] };
  const [known, entries] = [new Set(knownIds), new WaitingEntries()];
  // Storing takes about a third of the time.
  const onBytes = inShares([file], (share) => onShare((share * 2) / 3));
  for await (const read of importSet(reportingBytes(inputFromBlob(file.path, file.blob), onBytes))) {
    if (read.problem !== undefined) {
      set.problems.push({ line: read.line, message: read.problem });
      continue;
    }
    const { example } = read;
    set.fireIds.push(targetId(targetOf(example)));
    set.labels.push(...exampleLabels(example));
    if (known.has(example.id)) continue;
    const entry = { id: example.id, document: example };
    entries.add({ log: 'examples', id: entry.id, entry }, sumOf(example.input.events, charactersIn) + REST_OF_EXAMPLE);
    set.stored.push(shownExample(entry));
  }
  await store(entries).catch((error: unknown) => {
    throw new Error(`It was not saved. ${explainFailure(error)}`);
  });
  return set;
}
