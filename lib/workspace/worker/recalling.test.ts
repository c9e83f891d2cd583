import 'fake-indexeddb/auto';
import { beforeEach, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import { library } from '../storage/library';
import { removeTranscripts } from '../storage/removal';
import { readBodies } from '../storage/pages';
import { bundle } from '../testing/bundles';
import { recallInShop } from '../testing/recall';
import { importBundles } from './importer';
import { refreshSources } from './stored';

const inputs = { settings: DEFAULT_SETTINGS, corrections: [], answerCount: 0 };

beforeEach(async () => removeTranscripts(await (await library()).getAllKeys('holdings')));

test.each([0, 2200])(
  'memory fires found from the prompts alone are those of a whole replay, and go with their source (%i more prompts)',
  async (more) => {
    const earlier = bundle('earlier', '2026-01-01T09:00:00Z', [
      { type: 'prompt', text: 'Invoices must round currency totals with the bankers method, as the auditors require.' },
      { type: 'prompt', text: 'Warehouse labels print sideways unless the thermal driver is restarted first.' },
    ]);
    const later = bundle('later', '2026-02-01T09:00:00Z', [
      { type: 'prompt', text: 'Round currency totals on invoices' },
      { type: 'shell', command: 'npm test', exitCode: 1 },
      { type: 'stop', text: 'Done.' },
      { type: 'prompt', text: 'Next thing' },
      { type: 'prompt', text: 'Warehouse labels print sideways', midTurn: true },
      { type: 'stop', text: 'Done.' },
      ...Array.from({ length: more }, () => ({ type: 'prompt', text: 'Go on' })),
    ]);
    await importBundles([later, earlier], inputs, async () => {});
    const database = await library();
    const [{ id }] = await recallInShop('stamp', inputs);
    async function shown() {
      const { fires, summary } = await database.get('listings', id);
      const bodies = (await readBodies(fires[0])).fires.filter(({ reason }) => reason === 'memory');
      return { fires, counts: summary.fires, bodies };
    }
    const quick = await shown();
    expect(quick.bodies.map(({ followsFire }) => followsFire).sort()).toEqual([false, true]);

    await refreshSources([(await database.get('holdings', id)).sourceId], inputs, () => {});
    expect(await shown()).toEqual(quick);

    await removeTranscripts((await database.getAllKeys('holdings')).filter((other) => other !== id));
    expect(await recallInShop('stamp', inputs)).toMatchObject([{ id }]);
    expect((await shown()).counts.gate).toBe(quick.counts.gate - 2);
  },
);

test('a memory that was cached with no packed prompts still recalls', async () => {
  const earlier = bundle('rule', '2026-01-01T09:00:00Z', [
    { type: 'prompt', text: 'Invoices must round currency totals with the bankers method, as the auditors require.' },
  ]);
  const later = bundle('task', '2026-02-01T09:00:00Z', [{ type: 'prompt', text: 'Round currency totals on invoices' }]);
  await importBundles([later, earlier], inputs, async () => {});
  const database = await library();
  for (const id of await database.getAllKeys('memories')) {
    const { earlierPrompts, ...memory } = await database.get('memories', id);
    await database.put('memories', memory, id);
  }
  const [{ id }] = await recallInShop('stamp', inputs);
  expect((await database.get('listings', id)).fires).toMatchObject([{ reason: 'memory' }]);
});

test('in a project of several batches, each transcript recalls from all of them', async () => {
  const rule = 'Invoices must round currency totals with the bankers method, as the auditors require.';
  const earlier = bundle('earlier', '2026-01-01T09:00:00Z', [{ type: 'prompt', text: rule }]);
  const later = Array.from({ length: 230 }, (_, at) =>
    bundle(`later-${at}`, '2026-02-01T09:00:00Z', [
      { type: 'prompt', text: `Round currency totals on invoices, ${at}` },
    ]),
  );
  await importBundles([earlier, ...later], inputs, async () => {});
  const changes = await recallInShop('many', inputs);
  expect(changes.map(({ rows }) => rows.length)).toEqual(Array(230).fill(1));
  const shelf = await (await library()).get('shelves', '/shop');
  expect([shelf.stamp, shelf.signatures.size]).toEqual(['many', 231]);
  expect(await recallInShop('many', inputs)).toEqual([]);
});
