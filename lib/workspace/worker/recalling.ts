import { recall } from '../../mechanisms/gate/recall';
import type { Passage } from '../../mechanisms/mechanism';
import { withOnly } from '../../model/default-settings';
import type { Fire } from '../../model/fire';
import { hash } from '../../model/hash';
import { inRuns } from '../../model/lists';
import type { TranscriptInfo } from '../../model/transcript';
import { startReplay } from '../../replay/replay';
import { fireRow } from '../../replay/rows';
import type { ReplayOptions } from '../../replay/types';
import { askedWith, keyOf, type AnswerCounts } from '../asked';
import type { ReplayInputs } from '../inputs';
import { editionOf, isRecall, withRecallRows, type RecallRows } from '../recall-rows';
import {
  bodiesRange,
  library,
  writeLibrary,
  type LibraryWrite,
  type Listing,
  type Memory,
  type Recalls,
} from '../storage/library';
import { packed, unpacked } from '../storage/packing';
import { pagesOf } from '../storage/pages';
import { promptsOf } from './memory';
import { replayOptions } from './runs';

/** These fires rest on prompts alone, so replaying only those spares reading the transcript a second time. */
function replayPrompts(info: TranscriptInfo, memory: Memory, options: ReplayOptions): Pick<Change, 'fires' | 'keys'> {
  const settings = withOnly('gate', options.settings);
  const replay = startReplay(info, { ...options, settings, questions: Boolean(options.answers?.size) });
  for (const { event, earlierReply = '', ...place } of promptsOf(memory)) {
    Object.assign(replay.state, place, { scene: { ...replay.state.scene, reply: earlierReply } });
    replay.push(event);
  }
  const { fires, questions } = replay.finish(info);
  return { fires: fires.filter(isRecall), keys: questions.map(({ id }) => keyOf(id)) };
}

function putRecallFires(write: LibraryWrite, listing: Listing, fires: Fire[], change: RecallRows): Promise<unknown> {
  const { id } = change;
  return Promise.all([
    write.objectStore('listings').put(packed(withRecallRows(listing, change)), id),
    listing.recalled && write.objectStore('bodies').delete(bodiesRange(id, 'recalled')),
    ...Array.from(pagesOf({ fires, stops: [] }), ([page, own]) =>
      write.objectStore('bodies').put(own, [id, 'recalled', page]),
    ),
  ]);
}

function recallsOf(memory: Memory, history: readonly Passage[]): Recalls {
  const byPrompt: Recalls['byPrompt'] = [];
  for (const { event } of promptsOf(memory)) {
    const recalled = recall(history, memory.project, memory.since, event.text);
    if (recalled.length) byPrompt.push([event.moment, recalled]);
  }
  return { signature: byPrompt.length ? hash(JSON.stringify(byPrompt)) : '', byPrompt };
}

/** A project can have tens of thousands of transcripts. Only their passages are all held at once. */
const AT_A_TIME = 200;

async function memoriesOf(ids: readonly string[]): Promise<(Memory | undefined)[]> {
  const { store } = (await library()).transaction('memories');
  return Promise.all(ids.map((id) => store.get(id)));
}

interface Change {
  id: string;
  recalls: Recalls;
  fires: Fire[];
  /** Of the questions that these rest on. */
  keys: number[];
}

function putChanges(changes: readonly Change[], counts: AnswerCounts | undefined): Promise<RecallRows[]> {
  return writeLibrary(async (write) => {
    const made = changes.map(async ({ id, recalls, fires, keys }) => {
      // It may have been replaced or deleted since it was read.
      const stored = await write.objectStore('listings').get(id);
      if (!stored?.summary?.info) return [];
      const listing = await unpacked(stored);
      const rows = fires.map((fire) => fireRow(fire, id));
      const asked = counts ? askedWith(keys, counts, listing.asked) : listing.asked;
      const change = { id, edition: editionOf(listing), rows, recalled: recalls.signature, asked };
      const store = write.objectStore('recalls');
      await Promise.all([
        recalls.signature ? store.put(recalls, id) : store.delete(id),
        putRecallFires(write, listing, fires, change),
      ]);
      return change;
    });
    return (await Promise.all(made)).flat();
  });
}

/** Hears what changed in the stored listings of a batch, and the share of the project that is done with it. */
export type OnRecalled = (changed: RecallRows[], share: number) => Promise<void>;

/** Works out what each prompt of a project recalls. */
export async function recallIn(
  project: string,
  stamp: string,
  inputs: ReplayInputs,
  onRecalled: OnRecalled,
): Promise<void> {
  const [options, database] = await Promise.all([replayOptions(inputs), library()]);
  const batches = inRuns(await database.getAllKeysFromIndex('memories', 'project', project), () => 1, AT_A_TIME);
  const history: Passage[] = [];
  let lastRead: (Memory | undefined)[] = [];
  for (const ids of batches) {
    lastRead = await memoriesOf(ids);
    for (const [at, transcriptId] of ids.entries())
      for (const passage of lastRead[at]?.passages ?? []) history.push({ ...passage, transcriptId });
  }
  const signatures = new Map<string, string>();
  for (const [place, ids] of batches.entries()) {
    const memories = batches.length === 1 ? lastRead : await memoriesOf(ids);
    const { store } = database.transaction('listings');
    const listings = await Promise.all(ids.map((id) => store.get(id)));
    // All the work is done before the write, which holds up every other worker.
    const changes = ids.flatMap((id, at) => {
      const [memory, listing] = [memories[at], listings[at]];
      if (!memory) return [];
      const recalls = recallsOf(memory, history);
      signatures.set(id, recalls.signature);
      if (!listing?.summary?.info || listing.recalled === recalls.signature) return [];
      const found = replayPrompts(listing.summary.info, memory, { ...options, history: new Map(recalls.byPrompt) });
      return { id, recalls, ...found };
    });
    await onRecalled(
      changes.length ? await putChanges(changes, options.answerCounts) : [],
      (place + 1) / batches.length,
    );
  }
  await database.put('shelves', { project, stamp, signatures });
}
