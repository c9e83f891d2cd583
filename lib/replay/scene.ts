import { isFromLead } from '../mechanisms/lead';
import type { TranscriptEvent } from '../model/event';
import type { Scene } from '../model/fire';
import type { UserWords } from '../model/said';
import { clipMiddle, clipStart, oneLine } from '../model/text';

/** Most prompts this short lean on what the agent had just said, in whatever words or language. */
const SHORT_PROMPT = 100;

export const NO_SCENE: Scene = { prompt: '', reply: '' };

/** A turn's prompt and the main agent's latest words. It is the same object for as long as they stay the same. */
export function sceneAfter(before: Scene, event: TranscriptEvent, newTurn: boolean = false): Scene {
  const scene: Scene = newTurn ? { prompt: '', reply: '', earlierReply: before.reply } : before;
  if (event.agent) return scene;
  const { prompt } = scene;
  if (!prompt && isFromLead(event)) return { prompt: event.text, relayed: true, reply: '' };
  if (event.type === 'reply') return { ...scene, reply: event.text };
  if (event.type === 'prompt')
    return { ...scene, prompt: prompt ? `${prompt}\n\n${event.text}` : event.text, said: undefined, reply: '' };
  return scene;
}

export function sceneWith(scene: Scene, said: readonly UserWords[]): Scene {
  const last = said.findLast(({ text }) => text);
  if (!last) return scene;
  return {
    ...scene,
    said: { text: oneLine(last.text, 240), question: last.question && clipStart(last.question, 160) },
  };
}

/** As much of the turn before as a card shows. */
export function earlierShown({ prompt, earlierReply = '' }: Scene): string {
  return prompt && prompt.length <= SHORT_PROMPT ? clipStart(earlierReply.trim(), 300) : '';
}

/** Clips scenes for cards. The fires and stops of one scene share one copy, which is then stored once. */
export function sceneClipper(): (scene: Scene) => Scene {
  const clipped = new WeakMap<Scene, Scene>();
  let last = { whole: '', prompt: '' };
  return (scene) => {
    if (!clipped.has(scene)) {
      if (last.whole !== scene.prompt) last = { whole: scene.prompt, prompt: clipMiddle(scene.prompt, 1500) };
      const shown: Scene = { prompt: last.prompt, reply: clipMiddle(scene.reply, 4000) };
      if (scene.relayed) shown.relayed = true;
      if (scene.said) shown.said = scene.said;
      const earlierReply = earlierShown(scene);
      if (earlierReply) shown.earlierReply = earlierReply;
      clipped.set(scene, shown);
    }
    return clipped.get(scene)!;
  };
}
