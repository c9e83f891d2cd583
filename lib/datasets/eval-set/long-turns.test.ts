import { unzipSync, strFromU8 } from 'fflate';
import { expect, test } from 'vitest';
import { script } from '../../replay/testing/script';
import { desk } from '../testing/desk';
import { LONGEST_CUT } from './cut';

const LOG = `${'A line of the log. '.repeat(100)}\n`.repeat(100);
const failTo = (run, name) => run.shell(`pytest ${name}.py`, `E   NameError: name '${name}' is not defined`, 1);

function labelled(run) {
  const own = desk([run]);
  for (const fire of own.fires) if (fire.mechanism === 'diagnosis') own.label(fire, 'catch');
  return own;
}

const lastCommand = ({ input }) => input.events.at(-2).action.command;

test.each([
  ['events', LONGEST_CUT.events, ''],
  ['characters', LONGEST_CUT.characters / LOG.length, LOG],
])('a label past the most %s of a turn is left out and counted, and costs no other', async (_, count, text) => {
  const run = failTo(script().prompt('Go on alone'), 'early');
  for (let at = 0; at < count; at++) run.think(text);
  failTo(failTo(run, 'late').stop().prompt('Next'), 'afterwards');

  const { examples, report } = await labelled(run).export({ redaction: undefined });
  expect(examples.map(lastCommand).sort()).toEqual(['pytest afterwards.py', 'pytest early.py']);
  expect(report).toMatchObject({ changes: [], leftOut: { tooLong: 1, noTranscript: 0 } });
});

test('a label at the last event that fits is exported, and the card counts the one after it', async () => {
  const run = script().prompt('Go on alone');
  while (run.events.length < LONGEST_CUT.events - 2) run.think('');
  const own = labelled(failTo(failTo(run, 'last'), 'over'));

  const { examples, blob } = await own.export({ redaction: undefined, format: 'huggingface' });
  expect(examples.map(lastCommand)).toEqual(['pytest last.py']);
  const card = strFromU8(unzipSync(new Uint8Array(await blob.arrayBuffer()))['README.md']);
  expect(card).toContain('0 without their transcript, 1 too far into a very long turn.');
});

test('the examples of one turn share its clipped events', async () => {
  const run = failTo(failTo(script().prompt('Read the log').shell('cat log', LOG), 'first'), 'second');
  const [first, second] = (await labelled(run).export()).examples.map(({ input }) => input.events[2]);
  expect(first.output.length).toBeLessThan(2000);
  expect(second).toBe(first);
});
