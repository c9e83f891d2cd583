import { recall } from '../../mechanisms/gate/recall';
import type { Passage } from '../../mechanisms/mechanism';
import { withOnly } from '../../model/default-settings';
import type { Fire } from '../../model/fire';
import { hash } from '../../model/hash';
import type { TranscriptInfo } from '../../model/transcript';
import { startReplay } from '../../replay/replay';
import { fireRow } from '../../replay/rows';
import type { ReplayOptions } from '../../replay/types';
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
function recallFires(info: TranscriptInfo, memory: Memory, options: ReplayOptions): Fire[] {
  const replay = startReplay(info, { ...options, settings: withOnly('gate', options.settings) });
  for (const { event, earlierReply = '', ...place } of promptsOf(memory)) {
    Object.assign(replay.state, place, { scene: { ...replay.state.scene, reply: earlierReply } });
    replay.push(event);
  }
  return replay.finish(info).fires.filter(isRecall);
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

/** Works out what each prompt of a project recalls. Returns what that changed in the stored listings. */
export async function recallIn(project: string, stamp: string, inputs: ReplayInputs): Promise<RecallRows[]> {
  const options = await replayOptions(inputs);
  const read = (await library()).transaction(['memories', 'listings']);
  const byProject = read.objectStore('memories').index('project');
  const [ids, memories] = await Promise.all([byProject.getAllKeys(project), byProject.getAll(project)]);
  const listings = await Promise.all(ids.map((id) => read.objectStore('listings').get(id)));
  await read.done;
  const history = memories.flatMap(({ passages }, at) =>
    passages.map((passage) => ({ ...passage, transcriptId: ids[at]! })),
  );
  const signatures = new Map<string, string>();
  // All the work is done before the write, which holds up every other worker.
  const changes = memories.flatMap((memory, at) => {
    const [id, listing, recalls] = [ids[at]!, listings[at], recallsOf(memory, history)];
    signatures.set(id, recalls.signature);
    if (!listing?.summary?.info || listing.recalled === recalls.signature) return [];
    const fires = recallFires(listing.summary.info, memory, { ...options, history: new Map(recalls.byPrompt) });
    return { id, recalls, fires };
  });

  return writeLibrary(async (write) => {
    const changed = changes.map(async ({ id, recalls, fires }) => {
      // It may have been replaced or deleted since it was read above.
      const stored = await write.objectStore('listings').get(id);
      if (!stored?.summary?.info) return [];
      const listing = await unpacked(stored);
      const rows = fires.map((fire) => fireRow(fire, id));
      const change = { id, edition: editionOf(listing), rows, recalled: recalls.signature };
      const store = write.objectStore('recalls');
      await Promise.all([
        recalls.signature ? store.put(recalls, id) : store.delete(id),
        putRecallFires(write, listing, fires, change),
      ]);
      return change;
    });
    const [made] = await Promise.all([
      Promise.all(changed),
      write.objectStore('shelves').put({ project, stamp, signatures }),
    ]);
    return made.flat();
  });
}
