import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { inputFromText, readTranscripts } from '../../formats';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import { replay } from '../../replay/replay';
import { longRun } from '../../replay/testing/long-run';
import { importBundles } from '../worker/importer';
import { bodiesRange, library } from './library';
import { readBodies } from './pages';

test('every fire and stop of a long run is stored whole, on the page of its event', async () => {
  const text = JSON.stringify(longRun());
  const bundle = { files: [{ path: 'long.json', blob: new Blob([text]) }], size: text.length };
  await importBundles([bundle], { settings: DEFAULT_SETTINGS, corrections: [], answerCount: 0 }, async () => {});
  const [{ info, events }] = (await readTranscripts([inputFromText('long.json', text)])).transcripts;
  const whole = replay(info, events, { history: [] });

  const pages = await (await library()).getAll('bodies', bodiesRange(info.id));
  expect(pages.flatMap(({ fires }) => fires)).toEqual(whole.fires);
  expect(pages.flatMap(({ stops }) => stops)).toEqual(whole.stops);
  for (const fire of [whole.fires[0], whole.fires[1000], whole.fires.at(-1)]) {
    expect((await readBodies({ transcriptId: info.id, index: fire.index })).fires).toContainEqual(fire);
  }
});
