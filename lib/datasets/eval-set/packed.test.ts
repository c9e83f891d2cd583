import { expect, test } from 'vitest';
import { awkwardDesk } from '../testing/desk';
import { writeSet } from '../writers';
import { SET_FORMATS } from '../writers/about';
import { lazilyUnpacked, packBuilt } from './packed';

test.each(Object.keys(SET_FORMATS))('examples that were held packed give the same bytes as %s', async (format) => {
  const { examples, report, blob } = await awkwardDesk().export({ format });
  const packed = structuredClone(examples.map((example) => packBuilt({ example, replacements: [] })));
  expect(packed.flatMap(({ built }) => built.example.input.events)).toEqual([]);
  const held = packed.map((one) => lazilyUnpacked(one).example);
  const again = await writeSet(held, format, { leftOut: report.leftOut, redacted: [], changed: 0 });
  expect(Buffer.from(await again.blob.arrayBuffer()).equals(Buffer.from(await blob.arrayBuffer()))).toBe(true);
});
