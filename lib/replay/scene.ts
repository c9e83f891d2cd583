import { isFromLead } from '../mechanisms/lead';
import type { TranscriptEvent } from '../model/event';
import type { Scene } from '../model/fire';
import { clipMiddle } from '../model/text';

/** A turn's prompt and the main agent's latest words. It is the same object for as long as they stay the same. */
export function sceneAfter(scene: Scene, event: TranscriptEvent): Scene {
  if (event.agent) return scene;
  const { prompt } = scene;
  if (!prompt && isFromLead(event)) return { prompt: event.text, relayed: true, reply: '' };
  if (event.type === 'reply') return { ...scene, reply: event.text };
  if (event.type === 'prompt')
    return { ...scene, prompt: prompt ? `${prompt}\n\n${event.text}` : event.text, reply: '' };
  return scene;
}

/** Clips scenes for cards. The fires and stops of one scene share one copy, which is then stored once. */
export function sceneClipper(): (scene: Scene) => Scene {
  const clipped = new WeakMap<Scene, Scene>();
  let last = { whole: '', prompt: '' };
  return (scene) => {
    if (!clipped.has(scene)) {
      if (last.whole !== scene.prompt) last = { whole: scene.prompt, prompt: clipMiddle(scene.prompt, 1500) };
      clipped.set(scene, { ...scene, prompt: last.prompt, reply: clipMiddle(scene.reply, 4000) });
    }
    return clipped.get(scene)!;
  };
}
