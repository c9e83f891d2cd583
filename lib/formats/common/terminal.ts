import { STOP_JOB } from './actions';
import type { Dialogue } from './dialogue';
import { afterEcho } from './echo';

/** One terminal that the agent types into and sees only as a screen, as in Terminus. */
export interface TerminalState {
  /** The command whose prompt has not come back. */
  running?: string;
  /** This recording keeps idle prompts, so a screen that ends without one shows a command still running. */
  showsIdlePrompt: boolean;
}

/** What was typed at one prompt, and the lines up to the next. */
interface Exchange {
  typed: string;
  lines: string[];
}

const PROMPT = /^(?:\([\w./-]{1,80}\) )?(?:[\w.-]{1,64}@[\w.-]{1,80}:[^\n#$]{1,200}|(?:ba)?sh-[\d.]{1,8})[#$](?: |$)/;
const HEADING = /(New Terminal Output|Current Terminal Screen):\n/;
const CONFIRMATION = 'Are you sure you want to mark the task as complete?';

/** Terminus shows 10 kB. The cap keeps matching cheap on a file that shows far more. */
const MOST_SHOWN = 50_000;

export function isScreen(text: string): boolean {
  return HEADING.test(text.slice(0, 2000));
}

function split(screen: string): { lead: string[]; exchanges: Exchange[] } {
  const lead: string[] = [];
  const exchanges: Exchange[] = [];
  for (const line of screen.trimEnd().split(/\r?\n/)) {
    const prompt = PROMPT.exec(line);
    if (prompt) exchanges.push({ typed: line.slice(prompt[0].length).trimEnd(), lines: [] });
    else (exchanges.at(-1)?.lines ?? lead).push(line);
  }
  return { lead, exchanges };
}

export function showsIdlePrompt(screen: string): boolean {
  return split(screen).exchanges.at(-1)?.typed === '';
}

/** A long line wraps, so its echo may be only its start. */
function echoes({ typed }: Exchange, command: string): boolean {
  const first = command.trimStart().split('\n', 1)[0]!.trimEnd();
  return typed !== '' && (typed.trimStart() === first || (typed.length >= 30 && first.startsWith(typed)));
}

function printedBy(exchanges: Exchange[], command: string): string {
  const outputs = exchanges.map(({ typed, lines }) =>
    afterEcho(lines.join('\n'), command.slice(command.indexOf(typed) + typed.length)),
  );
  return outputs.filter((output) => output !== '').join('\n');
}

/** Where each open command's echo is. A whole screen also shows earlier runs, so it is matched from the bottom. */
function findEchoes(
  exchanges: Exchange[],
  commands: [string, string][],
  wholeScreen: boolean,
): [string, string, number][] {
  const found: [string, string, number][] = [];
  let bound = wholeScreen ? exchanges.length : -1;
  for (const [callId, command] of wholeScreen ? commands.toReversed() : commands) {
    const index = wholeScreen
      ? exchanges.findLastIndex((exchange, at) => at < bound && echoes(exchange, command))
      : exchanges.findIndex((exchange, at) => at > bound && echoes(exchange, command));
    if (index >= 0) found.push([callId, command, (bound = index)]);
  }
  return wholeScreen ? found.reverse() : found;
}

/** Shares a screen among the commands that were typed. Commands that are not on it yet stay open. */
export function readScreen(terminal: TerminalState, text: string, talk: Dialogue): void {
  const heading = HEADING.exec(text.slice(0, 2000));
  const [screen = '', question] = text.slice(heading ? heading.index + heading[0].length : 0).split(CONFIRMATION);
  const wholeScreen = heading?.[1] === 'Current Terminal Screen';
  const { lead, exchanges } = split(screen.slice(-MOST_SHOWN));
  const { open } = talk.state;
  const commands = [...open].flatMap(([id, action]): [string, string][] =>
    action?.kind === 'shell' ? [[id, action.command.slice(0, MOST_SHOWN)]] : [],
  );
  const found = findEchoes(exchanges, commands.slice(-50), wholeScreen);
  const cut = screen.length > MOST_SHOWN || undefined;
  terminal.showsIdlePrompt ||= exchanges.at(-1)?.typed === '';

  // What stands above the first new command belongs to the one that was running.
  const above = exchanges.slice(0, found[0]?.[2]);
  const earlier = wholeScreen ? above.findLast(({ typed }) => typed !== '') : undefined;
  const news = (earlier?.lines ?? lead).join('\n');
  const back = exchanges.length > 0 && (exchanges.at(-1) !== earlier || found.length > 0);
  const polls = [...open].filter(([, action]) => action?.kind === 'poll');
  const stopped = polls.some(([, action]) => action?.kind === 'poll' && action.input === STOP_JOB);
  const status = terminal.running && !back ? 'running' : terminal.running && stopped ? 'interrupted' : 'ok';
  const lastPoll = polls.pop();
  for (const [id] of polls) open.delete(id);
  if (lastPoll) talk.result(lastPoll[0], news, { bare: true, status });
  else if (terminal.running) talk.job(terminal.running, { status, output: news });
  const wasRunning = terminal.running !== undefined;
  if (back) terminal.running = undefined;

  found.forEach(([callId, command, index], position) => {
    const end = found[position + 1]?.[2] ?? exchanges.length;
    const own = exchanges.slice(index, end).filter(({ typed }) => command.includes(typed));
    const running = terminal.showsIdlePrompt && own.at(-1) === exchanges.at(-1) && own.at(-1)?.typed !== '';
    if (running) terminal.running = callId;
    talk.result(callId, printedBy(own, command), {
      bare: true,
      status: running ? 'running' : 'ok',
      truncated: cut,
    });
  });

  // With no echo to go by (another prompt, or scrolled away), the screen is the end of the last command's output.
  const last = commands.at(-1);
  if (last && found.length === 0 && !wasRunning) talk.result(last[0], lead.join('\n'), { bare: true, truncated: true });
  if (!terminal.running) for (const [callId] of commands) open.delete(callId);

  for (const [callId, action] of [...open])
    if (!action) talk.result(callId, question === undefined ? '' : CONFIRMATION);
}
