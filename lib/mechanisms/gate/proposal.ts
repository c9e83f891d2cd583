import type { EventOf, FileChange } from '../../model/event';
import type { Citation } from '../../model/fire';
import { oneLine } from '../../model/text';
import type { Step } from '../mechanism';
import { shellChanges } from './changes';
import { locate } from './paths';
import { commandOf, onlyLooks, type Command } from './programs';

/** An edit or a command that is about to run. */
export interface Proposal {
  event: EventOf<'call'>;
  /** The command line, for a command. */
  line?: string;
  commands: Command[];
  /** Paths are as `locate` gives them. */
  changes: FileChange[];
  root: string | undefined;
  /** It is a command that is known to change nothing. */
  looks: boolean;
  /** It runs a check. */
  checks: boolean;
}

/** What a rule's code makes of a proposal. */
export interface Suspicion {
  /** `ask`: code would let it pass, and a model should look. */
  level: 'block' | 'flag' | 'ask';
  /** Whole sentences with no "I" or "you", so that both framings can use them. */
  finding?: string;
  /** The step that it is about, for the title of a line that is too long to show whole. */
  step?: string;
  /** The same for fires of one cause. */
  cause?: string;
  evidence?: Citation[];
  /** True in fact but seldom wrong to do, so it stays out of the default queue. */
  mild?: boolean;
}

function propose(event: EventOf<'call'>, step: Step, root: string | undefined): Proposal | undefined {
  const { action } = event;
  if (action.kind === 'edit') {
    const changes = action.changes.map((change) => ({ ...change, path: locate(change.path, undefined, root) }));
    return { event, line: undefined, commands: [], changes, root, looks: false, checks: false };
  }
  if (action.kind !== 'shell') return undefined;
  const commands = step.intent?.programs.map(commandOf) ?? [];
  const looks = commands.length > 0 && commands.every(onlyLooks);
  const [changes, checks] = [looks ? [] : shellChanges(commands, root), Boolean(step.intent?.checkKeys.length)];
  return { event, line: action.command, commands, changes, root, looks, checks };
}

/** What a step is about to do, if it is an edit or a command. */
export function proposalOf(step: Step, root: string | undefined): Proposal | undefined {
  return step.event.type === 'call' ? (step.proposal ??= propose(step.event, step, root)) : undefined;
}

/** Transcript text for a message: one short line that can neither close its quotes nor pass for a tag. */
export function quoted(text: string, limit = 120): string {
  return `\`${oneLine(text, limit)
    .replace(/\x1b\[[\d;]{0,20}[a-zA-Z]|[\p{Cc}\p{Cf}]/gu, '')
    .replaceAll('`', "'")
    .replace(/<(?=[/a-z!?|])/gi, '‹')}\``;
}
