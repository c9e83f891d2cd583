import type { Action, EventDraft } from '../../model/event';
import { hash } from '../../model/hash';
import { isContextMode } from '../claude-code/context-mode';

// Stored labels are keyed by moments. Whatever is hashed here can never change: moments.test.ts pins it.

/** One agent's history. It holds no time, id of the run, file name or line, so that forks and copies share it. */
export interface Chain {
  link: string;
  /** How many events of each type have come since `link` last moved. */
  since: Partial<Record<EventDraft['type'], number>>;
}

export function startChain(agent = ''): Chain {
  return { link: hash('chain', agent), since: {} };
}

/** Whether an id looks random, as an API's does, and not like a counter that every run repeats. */
export function isDistinctive(id: string): boolean {
  if (id.length < 18) return false;
  // Twelve letters or digits in a row. It runs on every record, where a pattern is too slow.
  for (let at = id.length - 1, run = 0; at >= 0; at--) {
    const unit = id.charCodeAt(at);
    run = (unit >= 48 && unit <= 57) || ((unit | 32) >= 97 && (unit | 32) <= 122) ? run + 1 : 0;
    if (run === 12) return true;
  }
  return false;
}

function gistOf(action: Action): string {
  switch (action.kind) {
    case 'shell':
      return action.command.slice(0, 200);
    case 'edit':
      return action.changes.map((change) => change.path).join('\n');
    case 'read':
      return action.path;
    default:
      return '';
  }
}

function advance(chain: Chain, ...parts: string[]): string {
  chain.link = hash(chain.link, ...parts);
  chain.since = {};
  return chain.link;
}

export function promptMoment(chain: Chain, text: string): string {
  return advance(chain, 'prompt', text.slice(0, 8000), text.slice(8000).slice(-2000));
}

/** `ownId` is the id as the transcript gives it, which may be empty. */
export function callMoment(chain: Chain, ownId: string, tool: string, action?: Action): string {
  // Labels exist on moments that were made without this plugin's commands.
  return advance(chain, 'call', ownId, tool, !action || isContextMode(tool) ? '' : gistOf(action));
}

/** For every other event. These leave the chain alone, so a reader that finds one more of them moves no call. */
export function sideMoment(chain: Chain, type: EventDraft['type'], gist = ''): string {
  const ordinal = (chain.since[type] = (chain.since[type] ?? 0) + 1);
  return hash(chain.link, type, String(ordinal), gist.slice(0, 200));
}

/** Where call ids repeat from run to run, only the output shows that two runs have parted ways. */
export function foldResult(chain: Chain, output: string, exitCode: number | undefined): void {
  advance(chain, 'result', output.slice(-400).trimEnd().slice(-200), exitCode ? String(exitCode) : '');
}
