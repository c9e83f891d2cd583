// Some versions end a command's output with an alias, and let the agent run it again by that alone.

import { detach } from '../../model/text';
import { remember } from '../bounded';
import { string, type Fields } from '../common/fields';
import { isDistinctive } from '../run/moments';
import type { ClaudeState } from './state';

const ALIAS = /\[rerun: (\w{1,12})\]/;

export function noteAlias({ aliases }: ClaudeState, command: string, answer: string): void {
  const alias = ALIAS.exec(answer.slice(-200))?.[1];
  if (alias) remember(aliases, detach(alias), command);
}

/** The command that a call asks for again. Where ids repeat, reading its answer as a command's would move moments. */
export function rerunCommand({ aliases }: ClaudeState, callId: string, input: Fields): string | undefined {
  const alias = input.command === undefined ? string(input.rerun) : undefined;
  return alias !== undefined && isDistinctive(callId) ? aliases.get(alias) : undefined;
}
