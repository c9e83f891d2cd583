import type { Action, TranscriptEvent } from './event';
import { sumOf } from './lists';

function actionTexts(action: Action): (string | undefined)[] {
  switch (action.kind) {
    case 'shell':
      return [action.command];
    case 'edit':
      return action.changes.flatMap(({ path, before, after, patch }) => [path, before, after, patch]);
    case 'read':
      return [action.path];
    case 'delegate':
      return [action.prompt];
    default:
      return [action.input];
  }
}

function textsOf(event: TranscriptEvent): (string | undefined)[] {
  if (event.type === 'call') return [event.tool, ...actionTexts(event.action)];
  return 'output' in event ? [event.output] : 'text' in event ? [event.text] : [];
}

export function charactersIn(event: TranscriptEvent): number {
  return sumOf(textsOf(event), (text) => text?.length ?? 0);
}

/** Tells whether an event holds this text, in any letter case. */
export function finder(text: string): (event: TranscriptEvent) => boolean {
  const sought = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'iu');
  return (event) => textsOf(event).some((held) => held && sought.test(held));
}
