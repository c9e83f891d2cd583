import { expect, it } from 'vitest';
import { replay } from '../../library/replay';
import { readRun } from '../common/testing/trace';
import { LIMITS } from '../limits';
import { answers, callId, calls, runs, saved, says, user } from '../testing/claude';
import { LateCopies } from './late-copies';

const copies = (agentId, messages) =>
  messages.map((message) => ({
    type: 'progress',
    parentToolUseID: callId(agentId),
    data: { type: 'agent_progress', agentId, message },
  }));
const delegates = (agentId) => calls(agentId, 'Agent', { prompt: 'Test it' });
const reports = (agentId) => answers(agentId, 'Over to you.', { agentId });
const red = (command) => runs(command, 'Exit code 1\nbroken', undefined, true);

const linesOf = (records, version = '2.1.70') => saved(records, { version }).split(/(?<=\n)/);
const isCopy = (line) => line.includes('agent_progress');

/** The same lines, with each turn's copies just before the next prompt. */
function delayed(lines) {
  const turns = [[]];
  for (const line of lines) {
    if (line.includes('"content":"Next')) turns.push([]);
    turns.at(-1).push(line);
  }
  return turns.flatMap((turn) => [...turn.filter((line) => !isCopy(line)), ...turn.filter(isCopy)]);
}

const ONE = [user('Go'), delegates('a'), ...copies('a', red('npm test')), reports('a')];
const MENDS = [...runs('npm run test', 'fine'), says('Done.')];
const NEXT = [user('Next'), says('Nothing to do.')];

it.each([
  ['one subagent', [...ONE, ...MENDS, ...NEXT]],
  ['the end of the file', [...ONE, ...MENDS]],
  ['two in turn', [...ONE, delegates('b'), ...copies('b', red('tsc')), reports('b'), ...MENDS, ...NEXT]],
  ['one in each turn', [...ONE, says('Done.'), user('Next'), delegates('b'), ...copies('b', red('tsc')), reports('b')]],
  [
    'two at once',
    [
      ...[user('Go'), delegates('a'), delegates('b'), ...copies('b', red('tsc')), ...copies('a', red('make'))],
      ...[reports('b'), ...copies('a', red('npm test')), reports('a'), ...MENDS, ...NEXT],
    ],
  ],
  [
    'one in the background',
    [user('Go'), delegates('a'), reports('a'), ...runs('ls', ''), ...copies('a', red('tsc')), ...MENDS, ...NEXT],
  ],
])('reads late copies as if they had come on time: %s', async (_, records) => {
  const lines = linesOf(records);
  const events = async (text) => (await readRun(text.join(''))).events.map((event) => ({ ...event, line: 0 }));
  // A later version's records are read just as they stand.
  const inOrder = await events(linesOf(records, '2.1.120'));
  expect(delayed(lines)).not.toEqual(lines);
  expect(await events(delayed(lines))).toEqual(inOrder);
  expect(await events(lines)).toEqual(inOrder);
});

it.each([
  ['stands', [says('Done.')], ['npm test failed']],
  ['its parent mended', MENDS, []],
])("hands back a subagent's failure that %s only where it is owed", async (_, rest, titles) => {
  const { info, events } = await readRun(delayed(linesOf([...ONE, ...rest, ...NEXT])).join(''));
  const fires = replay(info, events).fires.filter(({ mechanism }) => mechanism === 'hand-back');
  expect(fires.map(({ title }) => title)).toEqual(titles);
});

it('holds nothing until a subagent is called, and no more than its limit', () => {
  const order = new LateCopies();
  const [prompt, call] = linesOf(ONE).map((line) => ({ line: 1, value: JSON.parse(line) }));
  const large = { line: 1, value: user('x'.repeat(LIMITS.heldCharacters / 2)) };
  expect(order.take([prompt, call, large])).toEqual([prompt]);
  expect(order.take([large, prompt])).toHaveLength(4);
});
