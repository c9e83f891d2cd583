import { expect, test } from 'vitest';
import { awkwardDesk } from '../testing/desk';
import { writeSet } from '../writers';
import { SET_FORMATS } from '../writers/about';
import { lazilyUnpacked, packBuilt } from './packed';
import { withEvents } from './rows';

test.each(Object.keys(SET_FORMATS))('examples that were held packed give the same bytes as %s', async (format) => {
  const { examples, report, blob } = await awkwardDesk().export({ format });
  const packed = structuredClone(examples.map((example) => packBuilt({ example, replacements: [] })));
  expect(packed.flatMap(({ built }) => built.example.input.events)).toEqual([]);
  const held = packed.map((one) => lazilyUnpacked(one).example);
  const again = await writeSet(held, format, { leftOut: report.leftOut, redacted: [], changed: 0 });
  expect(Buffer.from(await again.blob.arrayBuffer()).equals(Buffer.from(await blob.arrayBuffer()))).toBe(true);
});

test('examples of one turn share the pieces that are alike, and no others', async () => {
  const [example] = (await awkwardDesk().export()).examples;
  const turn = Array.from({ length: 800 }, (_, at) => ({ type: 'reply', text: `Step ${at}` }));
  const turns = [turn.slice(0, 600), turn, turn.with(300, { type: 'reply', text: 'Clipped' })];
  const packed = turns.map((events) => packBuilt({ example: withEvents(example, events), replacements: [] }));
  expect(new Set(packed.flatMap(({ events }) => events)).size).toBe(3 + 2 + 1);
  expect(packed.map((one) => lazilyUnpacked(one).example.input.events)).toEqual(turns);
});
