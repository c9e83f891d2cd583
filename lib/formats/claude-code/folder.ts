import type { Place } from '../common/dialogue';
import { string, type Fields } from '../common/fields';
import type { ClaudeState } from './state';

/**
 * The folder that a record's commands start in, or undefined where the shell has to be followed. A fork writes its own
 * folder over those of the history that it copies. That is right only for a subagent, whose `cd` does not last, and
 * after a stop in the desktop app, which takes the shell back to the project.
 */
export function folderOfRecord(state: ClaudeState, { at, agent }: Place, record: Fields): string | undefined {
  const copied = state.openedAt !== undefined && at !== undefined && at < state.openedAt;
  const atStart = agent !== undefined || (record.entrypoint === 'claude-desktop' && !state.usedShell);
  return copied && !atStart ? undefined : string(record.cwd);
}
