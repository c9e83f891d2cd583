import 'fake-indexeddb/auto';
import { afterEach, expect, test, vi } from 'vitest';
import { itemsOf } from '../model/packed-list';
import { longRun } from '../replay/testing/long-run';
import { catalogue, reloadListings, showCatalogue } from './catalogue';
import { followTranscript } from './following';
import { replayInputs } from './inputs';
import { openWorkspace } from './open';
import { refresh } from './refresh';
import { useWorkspace } from './state';
import { storePredictions } from './storage/journal';
import { library } from './storage/library';
import { bundle } from './testing/bundles';
import { importBundles } from './worker/importer';
import * as stored from './worker/stored';
import * as viewer from './worker/viewer';

const engine = {
  ...viewer,
  view: vi.fn(viewer.view),
  storeViewed: vi.fn(viewer.storeViewed),
  refreshSources: vi.fn(stored.refreshSources),
  recallIn: () => [],
  storePredictions,
};
const worker = { call: async (job) => job(engine), stop: vi.fn() };
vi.mock('./pool', () => ({
  startWorker: () => worker,
  Pool: { run: (task) => task({ callTwice: worker.call, each: (items, handle) => Promise.all(items.map(handle)) }) },
}));
vi.mock('./storage/locks', async (real) => ({ ...(await real()), exclusively: (_, work) => work() }));
vi.mock('./breathe', () => ({ breathe: vi.fn(), pacer: () => () => {} }));
vi.mock('./tabs');
vi.mock('./open');

const turn = (text) => [
  { type: 'prompt', text },
  { type: 'shell', command: 'npm test', exitCode: 1 },
  { type: 'stop', text: 'Done.' },
];

async function imported(name, events = turn(name)) {
  let id;
  const inputs = replayInputs(useWorkspace.getState());
  await importBundles([bundle(name, '2026-02-01T09:00:00Z', events)], inputs, async ({ admitted }) => {
    id ??= admitted[0]?.id;
  });
  await reloadListings([id]);
  showCatalogue();
  return id;
}

function correct(id, outcome) {
  const [moment] = catalogue().get(id).checkMoments;
  const at = new Date().toISOString();
  const correction = { id: `${id} ${outcome}`, at, transcriptId: id, moment, position: 0, key: 'npm test', outcome };
  useWorkspace.setState(({ logs }) => ({ logs: { ...logs, corrections: [...logs.corrections, correction] } }));
}

let end;
async function follow(id) {
  const heard = [];
  end = followTranscript(id, (followed) => heard.push(followed));
  await vi.waitFor(() => expect(heard.at(-1)?.transcript).toBeDefined());
  const outcomes = () =>
    [...itemsOf(heard.at(-1).transcript.outline.rows)].flatMap(({ checks }) => checks.map(({ outcome }) => outcome));
  return { heard, outcomes };
}

/** Holds the next replay back until the function that it returns is called. */
function holdReplay() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  engine.view.mockImplementationOnce((...given) => released.then(() => viewer.view(...given)));
  return release;
}

afterEach(() => {
  end?.();
  vi.clearAllMocks();
});

test('a correction is replayed once, for both the screen and the stored fires', async () => {
  const id = await imported('corrected');
  const { outcomes } = await follow(id);
  expect(outcomes()).toEqual(['failed']);
  expect(catalogue().get(id).summary.outcomes.failed).toBe(1);

  const release = holdReplay();
  correct(id, 'passed');
  const refreshed = refresh();
  await vi.waitFor(() => expect(engine.view).toHaveBeenCalledTimes(2));
  await imported('meanwhile');
  release();
  await refreshed;
  expect(outcomes()).toEqual(['passed']);
  expect(catalogue().get(id).summary.outcomes).toMatchObject({ passed: 1, failed: 0 });
  await refresh();
  expect(engine.view).toHaveBeenCalledTimes(2);
  expect(engine.refreshSources).not.toHaveBeenCalled();
});

test("what the screen's replay stores is what a refresh would", async () => {
  const id = await imported('either way', longRun(2100).events);
  await follow(id);
  correct(id, 'passed');
  await refresh();
  expect(engine.storeViewed).toHaveBeenCalledTimes(1);
  const database = await library();
  const cache = () => Promise.all([...database.objectStoreNames].map((store) => database.getAll(store)));
  const byScreen = await cache();
  const { sourceId } = await database.get('holdings', id);
  await stored.refreshSources([sourceId], replayInputs(useWorkspace.getState()), () => {});
  expect(JSON.stringify(await cache())).toBe(JSON.stringify(byScreen));
});

test("where the screen's replay cannot be stored, it stays on view and the refresh does the work", async () => {
  const id = await imported('unstored');
  const { outcomes } = await follow(id);
  engine.storeViewed.mockRejectedValueOnce(new DOMException('Full', 'QuotaExceededError'));
  correct(id, 'passed');
  await refresh();
  expect(outcomes()).toEqual(['passed']);
  expect(engine.refreshSources).toHaveBeenCalledTimes(1);
  expect(catalogue().get(id).summary.outcomes.passed).toBe(1);
});

test("the screen's replay is not stored over a later one of another tab", async () => {
  const id = await imported('two tabs');
  await follow(id);
  const release = holdReplay();
  correct(id, 'passed');
  await vi.waitFor(() => expect(engine.view).toHaveBeenCalledTimes(2));
  const { sourceId } = await (await library()).get('holdings', id);
  await reloadListings(await stored.refreshSources([sourceId], replayInputs(useWorkspace.getState()), () => {}));
  release();
  await refresh();
  expect(engine.storeViewed).not.toHaveBeenCalled();
  expect(await viewer.storeViewed()).toEqual([]);
});

test('a correction of another transcript starts no replay', async () => {
  const [id, other] = [await imported('on view'), await imported('another')];
  await follow(id);
  correct(other, 'passed');
  await refresh();
  expect(engine.view).toHaveBeenCalledTimes(1);
});

test('a longer file is shown with its new events', async () => {
  const { heard, outcomes } = await follow(await imported('growing'));
  await imported('growing', [...turn('growing'), ...turn('And again')]);
  await vi.waitFor(() => expect(outcomes()).toEqual(['failed', 'failed']));
  const { events, find } = heard.at(-1).transcript;
  expect(await events(await find('and again'))).toMatchObject([{ type: 'prompt', text: 'And again' }]);
});

test('a replay that a later one overtakes is given up, and leaves the transcript readable', async () => {
  const id = await imported('overtaken');
  const inputs = replayInputs(useWorkspace.getState());
  const before = await (await library()).getAll('seen');
  const [first, second] = await Promise.allSettled([1, 2].map(() => viewer.view(id, { inputs }, () => {})));
  expect(first.reason?.name).toBe('AbortError');
  expect(second.value.summary.info.id).toBe(id);
  expect(await (await library()).getAll('seen')).toEqual(before);
});

test('leaving stops the worker, and nothing more is heard of a replay under way', async () => {
  const id = await imported('left');
  const { heard } = await follow(id);
  const release = holdReplay();
  correct(id, 'passed');
  await vi.waitFor(() => expect(engine.view).toHaveBeenCalledTimes(2));
  const count = heard.length;
  end();
  expect(worker.stop).toHaveBeenCalled();
  release();
  await refresh();
  expect(heard).toHaveLength(count);
});

test('the first replay waits for the stored corrections and settings', async () => {
  const id = await imported('loading');
  let loaded;
  vi.mocked(openWorkspace).mockReturnValueOnce(new Promise((resolve) => (loaded = resolve)));
  const following = follow(id);
  await (await library()).get('holdings', id);
  correct(id, 'passed');
  loaded();
  const { outcomes } = await following;
  await refresh();
  expect(outcomes()).toEqual(['passed']);
  expect(engine.view).toHaveBeenCalledTimes(1);
});

test('a replay that failed is tried again for its own new file, and not for those of others', async () => {
  const id = await imported('failing');
  engine.view.mockRejectedValueOnce(new Error('Unreadable'));
  let latest;
  end = followTranscript(id, (followed) => (latest = followed));
  await vi.waitFor(() => expect(latest).toEqual({ error: 'Unreadable' }));
  await imported('unrelated');
  await refresh();
  expect(engine.view).toHaveBeenCalledTimes(1);
  await imported('failing', [...turn('failing'), ...turn('Once more')]);
  await vi.waitFor(() => expect(latest.transcript).toBeDefined());
});
