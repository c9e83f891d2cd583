import { actionOf } from '../common/actions';
import type { Dialogue } from '../common/dialogue';
import { decoded, fields } from '../common/fields';

export function readCall(id: string | undefined, tool: string, input: unknown, talk: Dialogue): void {
  const args = tool === 'Execute' && fields(decoded(input));
  const command = args && actionOf('shell', { command: args.command, background: args.fireAndForget });
  talk.callAs(command, id, tool, input);
}

/** Droid says this in the agent's role when a run without a person needs a permission. */
export const isEndedEarly = (text: string): boolean => text.startsWith('Exec ended early: ');
