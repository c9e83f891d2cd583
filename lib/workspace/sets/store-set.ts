import { importSet } from '../../datasets/eval-set/import';
import { SET_QUEUE_SCHEMA } from '../../datasets/eval-set/names';
import { exampleLabels, targetOf } from '../../datasets/eval-set/rows';
import type { Example } from '../../datasets/eval-set/schema';
import { inputFromBlob, reportingBytes } from '../../formats/input';
import { nameOf } from '../../formats/paths';
import { charactersIn } from '../../model/event-texts';
import { hash } from '../../model/hash';
import type { LogEntry } from '../../model/logs';
import { sumOf } from '../../model/lists';
import { targetId } from '../../model/target';
import type { Problem } from '../../model/transcript';
import type { PathedFile, ShownExample } from '../api';
import { inShares, type OnShare } from '../sources';
import { atomically } from '../storage/connect';
import { explainFailure } from '../storage/failure';
import { journal } from '../storage/journal';
import { WaitingEntries } from '../storage/waiting';
import { handOver, shownExample, type OnExamples } from '../worker/stored-examples';

type SetLog = 'examples' | 'labels' | 'queues';

export interface StoredSet {
  /** How many examples could be read. */
  read: number;
  /** How many were new. */
  labels: number;
  problems: Problem[];
}

/** About how long each is as JSON, without the text of events. */
const CHARACTERS = { label: 600, example: 5000 };

async function store(entries: WaitingEntries): Promise<void> {
  const write = (await journal()).transaction('entries', 'readwrite', { durability: 'strict' });
  await atomically(write, () => entries.putIn(write.store));
}

/**
 * Runs in a worker, since handing a whole set to the page or to storage is one long task. It stores the examples, labels
 * and queue that are not `known`, all or none, and then hands those examples over.
 */
export async function storeSet(
  file: PathedFile,
  known: Record<SetLog, Set<string>>,
  onShare: OnShare,
  take: OnExamples,
): Promise<StoredSet> {
  const entries = new WaitingEntries();
  const fireIds: string[] = [];
  const shown: ShownExample[] = [];
  const problems: Problem[] = [];
  let labels = 0;

  function addNew<Log extends SetLog>(log: Log, entry: LogEntry<Log>, characters: number): boolean {
    if (known[log].has(entry.id)) return false;
    known[log].add(entry.id);
    entries.add({ log, id: entry.id, entry }, characters);
    return true;
  }

  function add(example: Example): void {
    fireIds.push(targetId(targetOf(example)));
    for (const label of exampleLabels(example)) if (addNew('labels', label, CHARACTERS.label)) labels++;
    const entry = { id: example.id, document: example };
    const characters = CHARACTERS.example + sumOf(example.input.events, charactersIn);
    if (addNew('examples', entry, characters)) shown.push(shownExample(entry));
  }

  // Storing takes about half of the time.
  const onBytes = inShares([file], (share) => onShare(share / 2));
  for await (const read of importSet(reportingBytes(inputFromBlob(file.path, file.blob), onBytes))) {
    if (read.problem === undefined) add(read.example);
    else problems.push({ line: read.line, message: read.problem });
  }
  const document = { schema: SET_QUEUE_SCHEMA, name: nameOf(file.path), fireIds };
  if (shown.length) addNew('queues', { id: hash(fireIds.join()), document }, 0);
  await store(entries).catch((error: unknown) => {
    throw new Error(`It was not saved. ${explainFailure(error)}`);
  });
  await handOver(shown, take);
  return { read: fireIds.length, labels, problems };
}
