import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { inputFromText, readTranscripts } from '../../formats';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import { replay } from '../../replay/replay';
import { fireRow, stopRow } from '../../replay/rows';
import { longRun } from '../../replay/testing/long-run';
import { importBundles } from '../worker/importer';
import { bodiesRange, library } from './library';
import { unpacked } from './packing';
import { readBodies } from './pages';

function importText(text) {
  const bundle = { files: [{ path: 'long.json', blob: new Blob([text]) }], size: text.length };
  return importBundles([bundle], { settings: DEFAULT_SETTINGS, corrections: [], answerCount: 0 }, async () => {});
}

test('every fire and stop of a long run is stored whole, on the page of its event', async () => {
  const text = JSON.stringify(longRun());
  await importText(text);
  const [{ info, events }] = (await readTranscripts([inputFromText('long.json', text)])).transcripts;
  const whole = replay(info, events, { history: [] });

  const pages = await (await library()).getAll('bodies', bodiesRange(info.id));
  expect(pages.flatMap(({ fires }) => fires)).toEqual(whole.fires);
  expect(pages.flatMap(({ stops }) => stops)).toEqual(whole.stops);
  for (const fire of [whole.fires[0], whole.fires[1000], whole.fires.at(-1)]) {
    expect((await readBodies({ transcriptId: info.id, index: fire.index })).fires).toContainEqual(fire);
  }
});

test('of two states of a long run in one file, only the longer is left in any page or row', async () => {
  const longer = { ...longRun(3500), id: 'twice' };
  const shorter = { ...longer, hiddenTests: undefined, events: longer.events.slice(0, -5) };
  const text = [shorter, longer].map((run) => JSON.stringify(run)).join('\n');
  await importText(text);
  const { info, events } = (await readTranscripts([inputFromText('long.json', text)])).transcripts[1];
  const whole = replay(info, events, { history: [] });

  const database = await library();
  const pages = await database.getAll('bodies', bodiesRange(info.id));
  expect(pages.length).toBeGreaterThan(128);
  expect(pages.flatMap(({ fires }) => fires)).toEqual(whole.fires);
  const { fires, stops } = await unpacked(await database.get('listings', info.id));
  expect(fires).toEqual(whole.fires.map((fire) => fireRow(fire, info.id)));
  expect(stops).toEqual(whole.stops.map((stop) => stopRow(stop, info.id)));
});
