import { startPassages } from '../../mechanisms/gate/passages';
import type { Recalled } from '../../mechanisms/mechanism';
import type { TranscriptEvent } from '../../model/event';
import type { Fire } from '../../model/fire';
import { itemsOf, PackedList } from '../../model/packed-list';
import { projectOf } from '../../model/project';
import { clipMiddle } from '../../model/text';
import type { TranscriptInfo } from '../../model/transcript';
import { earlierShown, NO_SCENE, sceneAfter } from '../../replay/scene';
import { library, type Memory, type PlacedPrompt } from '../storage/library';

// The gate's memory looks at a project's earlier transcripts, which an import may not have reached yet. So each replay
// keeps its prompts and passages, and recalling.ts matches them up afterwards.

const LONGEST_PROMPT = 16_000;

interface MemoryCollector {
  /** Call it after `fire` for the fires before this event. */
  event(event: TranscriptEvent): void;
  fire(fire: Fire): void;
  finish(info: TranscriptInfo): Memory | undefined;
}

export function startMemory(): MemoryCollector {
  const passages = startPassages();
  const prompts = new PackedList<PlacedPrompt>();
  let since: string | undefined;
  let index = -1;
  let opening = '';
  let turn = 0;
  let scene = NO_SCENE;
  let interruption = Infinity;
  return {
    event(event) {
      index++;
      since ||= event.at;
      passages.event(event);
      scene = sceneAfter(scene, event, event.turn !== turn);
      turn = event.turn;
      if (event.type === 'call') opening ||= event.moment;
      if (event.type !== 'prompt' || event.agent) return;
      const clipped = { ...event, text: clipMiddle(event.text, LONGEST_PROMPT) };
      prompts.push({
        event: clipped,
        index,
        opening,
        interrupted: index > interruption,
        earlierReply: earlierShown(scene),
      });
    },
    fire(fire) {
      if (fire.interrupts) interruption = Math.min(interruption, fire.index);
    },
    finish(info) {
      const project = projectOf(info.cwd);
      if (!project || !since) return undefined;
      const { pieces, loose } = prompts.finish();
      return { project, since, earlierPrompts: pieces, prompts: loose, passages: passages.finish(info) };
    },
  };
}

export function promptsOf({ earlierPrompts = [], prompts }: Memory): Iterable<PlacedPrompt> {
  return itemsOf({ pieces: earlierPrompts, loose: prompts });
}

export interface Recollection {
  /** For `ReplayOptions`. */
  history: Map<string, Recalled[]>;
  signatures: Map<string, string>;
}

/** What the prompts of these transcripts recall, as last worked out. */
export async function recollection(transcriptIds: readonly string[]): Promise<Recollection> {
  const { store } = (await library()).transaction('recalls');
  const stored = await Promise.all(transcriptIds.map((id) => store.get(id)));
  return {
    history: new Map(stored.flatMap((recalls) => recalls?.byPrompt ?? [])),
    signatures: new Map(stored.map((recalls, at) => [transcriptIds[at]!, recalls?.signature ?? ''])),
  };
}
