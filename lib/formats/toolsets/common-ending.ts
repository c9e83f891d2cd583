import type { Action } from '../../model/event';
import { amendedEnding, endingOf } from '../common/endings';
import type { Ending } from './toolset';

/** An answer, read as that of a tool with a common name would be. */
export function commonEnding(text: string, kind: Action['kind'], failed = false): Partial<Ending> {
  if (kind !== 'shell' && kind !== 'edit') return {};
  const like: Action = kind === 'shell' ? { kind, command: '' } : { kind, changes: [] };
  return amendedEnding(like, text, { failed }) ?? endingOf(like, text, { failed });
}
