import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { breathe, pacer } from './breathe';
import {
  announceRecalls,
  catalogue,
  loadCatalogue,
  reloadListings,
  showCatalogue,
  showCatalogueInSteps,
} from './catalogue';
import { useWorkspace } from './state';
import { library } from './storage/library';
import { removeTranscripts } from './storage/removal';
import { bundle } from './testing/bundles';
import { recallInShop } from './testing/recall';
import { importBundles } from './worker/importer';

vi.mock('./breathe', () => ({ breathe: vi.fn(), pacer: vi.fn(() => () => {}) }));
vi.mock('./tabs');

const inputs = { settings: DEFAULT_SETTINGS, corrections: [], answerCount: 0 };
const TURNS = 1100;

async function imported(id: string, at: string, events: object[]) {
  let storedAs;
  await importBundles([bundle(id, at, events)], inputs, async ({ admitted }) => {
    storedAs ??= admitted[0]?.id;
  });
  return storedAs;
}

const longRun = (name: string) =>
  imported(
    name,
    '2026-02-01T09:00:00Z',
    Array.from({ length: TURNS }, (_, turn) => [
      { type: 'prompt', text: turn === 1 ? 'Round currency totals on invoices' : `${name} ${turn}` },
      { type: 'shell', command: 'npm test', exitCode: 1 },
      { type: 'stop', text: 'Done.' },
    ]).flat(),
  );

test('a listing that is stored in pieces comes back whole and in order, also once it has recalls', async () => {
  const id = await longRun('long');
  expect((await (await library()).get('listings', id)).pieces.length).toBeGreaterThan(1);
  await imported('earlier', '2026-01-01T09:00:00Z', [
    { type: 'prompt', text: 'Invoices must round currency totals with the bankers method, as the auditors require.' },
  ]);
  await recallInShop('stamp', inputs);
  await loadCatalogue();
  const { fires, stops, summary } = catalogue().get(id);
  expect(stops.map(({ turn }) => turn)).toEqual(Array.from({ length: TURNS }, (_, at) => at + 1));
  expect(fires).toHaveLength(Object.values(summary.fires).reduce((sum, count) => sum + count));
  expect(fires.filter(({ reason }) => reason === 'memory')).toHaveLength(1);
});

test('a long listing that is deleted while it is read does not come back', async () => {
  const id = await longRun('deleted');
  let goOn;
  vi.mocked(breathe).mockReturnValueOnce(new Promise((resolve) => (goOn = resolve)));
  const reloads = [reloadListings([id])];
  await removeTranscripts([id]);
  reloads.push(reloadListings([id]));
  // A write waits for the reads before it.
  await removeTranscripts([]);
  goOn();
  await Promise.all(reloads);
  expect(catalogue().has(id)).toBe(false);
});

test.each([
  ['as it was', []],
  ['grown since', [{ type: 'prompt', text: 'Now run it.' }]],
])('a listing that is %s takes up its recalls, and equals the stored one', async (name, more) => {
  const said = 'Parcels must be weighed in grams before the courier label is printed, as the depot requires.';
  await imported('parcels', '2026-03-01T09:00:00Z', [{ type: 'prompt', text: said }]);
  const events = [
    { type: 'prompt', text: `Print the courier label for weighed parcels, ${name}` },
    { type: 'shell', command: 'npm test', exitCode: 1 },
    { type: 'stop', text: 'Done.' },
  ];
  const id = await imported(name, '2026-04-01T09:00:00Z', events);
  await reloadListings([id]);
  const changes = await recallInShop(name, inputs);
  expect(changes.find((change) => change.id === id).rows).toHaveLength(1);
  if (more.length) {
    expect(await imported(name, '2026-04-01T09:00:00Z', [...events, ...more])).toBe(id);
    await reloadListings([id]);
  }
  await announceRecalls(changes);
  expect(catalogue().get(id)).toEqual(await (await library()).get('listings', id));
});

test('transcripts are shown in the order of their ids, as they come and go', async () => {
  const ids = [];
  for (const name of 'abcdefgh') {
    ids.push(await imported(name, '2026-05-01T09:00:00Z', [{ type: 'prompt', text: name }]));
  }
  await reloadListings(ids);
  await removeTranscripts(ids.slice(2, 5));
  await reloadListings([...ids, 'absent']);
  showCatalogue();
  expect(useWorkspace.getState().transcripts.map(({ info }) => info.id)).toEqual([...catalogue().keys()].sort());
  expect(ids.filter((id) => catalogue().has(id))).toHaveLength(5);
});

test('a listing with a damaged piece is left out, to be made again', async () => {
  const id = await longRun('damaged');
  const database = await library();
  await database.put('listings', { ...(await database.get('listings', id)), pieces: ['{"fires":['] }, id);
  await reloadListings([id]);
  expect(catalogue().has(id)).toBe(false);
});

/** Begins a showing, and holds it after its first step until the result is called. */
async function heldShowing() {
  showCatalogue();
  let goOn;
  const pace = vi.fn().mockReturnValueOnce(new Promise((resolve) => (goOn = resolve)));
  vi.mocked(pacer).mockReturnValueOnce(pace);
  const showing = showCatalogueInSteps();
  await vi.waitFor(() => expect(pace).toHaveBeenCalled());
  return () => (goOn(), showing);
}

test('a transcript that comes during a showing in steps is in none of its lists, and in all of the next', async () => {
  const id = await imported('late', '2026-06-01T09:00:00Z', [
    { type: 'prompt', text: 'Mend the late delivery' },
    { type: 'shell', command: 'npm test', exitCode: 1 },
    { type: 'stop', text: 'Done.' },
  ]);
  function listedIn() {
    const { transcripts, fires, stops } = useWorkspace.getState();
    const ofRows = [fires, stops].map((rows) => rows.some(({ transcriptId }) => transcriptId === id));
    return [transcripts.some(({ info }) => info.id === id), ...ofRows];
  }
  const finish = await heldShowing();
  const reload = reloadListings([id]);
  // A write waits for the reads before it.
  await removeTranscripts([]);
  await finish();
  expect(listedIn()).toEqual([false, false, false]);
  await reload;
  await showCatalogueInSteps();
  expect(listedIn()).toEqual([true, true, true]);
});

test('a showing in steps does not replace a later one', async () => {
  const finish = await heldShowing();
  showCatalogue();
  const { fires } = useWorkspace.getState();
  await finish();
  expect(useWorkspace.getState().fires).toBe(fires);
});
