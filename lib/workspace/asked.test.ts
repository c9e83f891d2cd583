import 'fake-indexeddb/auto';
import { beforeEach, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { hashToUnit } from '../model/hash';
import { questionsIn } from '../replay/packed-questions';
import { replayInputs, staleUnder } from './inputs';
import { writeEntries } from './storage/journal';
import { library } from './storage/library';
import { removeTranscripts } from './storage/removal';
import { bundle } from './testing/bundles';
import { recallInShop } from './testing/recall';
import { importBundles } from './worker/importer';
import { askSources, refreshSources } from './worker/stored';

// The log only grows, from one test to the next too.
const state = { settings: DEFAULT_SETTINGS, logs: { corrections: [], answers: [] } };

async function answer(questions, chance = 0.99) {
  const fresh = questions.map(({ id, ask }, place) => {
    const count = state.logs.answers.length + place;
    const options = Object.keys(ask.criteria ?? {});
    const given = ask.type === 'noul' ? { probability: chance } : { choice: options[count % options.length] };
    const at = new Date(count * 1000).toISOString();
    return { id: `a${count}`, questionId: id, at, answer: { type: ask.type, model: 'small', ...given } };
  });
  await writeEntries('answers', fresh);
  state.logs.answers = [...state.logs.answers, ...fresh];
}

async function holdings() {
  return (await (await library()).getAll('holdings')).sort((a, b) => a.path.localeCompare(b.path));
}

async function stale() {
  const [database, isStale] = [await library(), staleUnder(state)];
  const found = [];
  for (const one of await holdings()) if (isStale(await database.get('listings', one.id))) found.push(one);
  return found;
}

const pathsOf = (some) => some.map(({ path }) => path);
const sourcesOf = (some) => some.map(({ sourceId }) => sourceId);
const replay = (some) => refreshSources(sourcesOf(some), replayInputs(state), () => {});

async function questionsOf(some) {
  const asked = await askSources(sourcesOf(some), replayInputs(state), () => {});
  return asked.flatMap(([, pieces]) => pieces.flatMap(questionsIn).flat());
}

const task = (name, prompt = `Fix the total on the ${name} page.`) =>
  bundle(name, '2026-02-01T09:00:00Z', [
    { type: 'prompt', text: prompt },
    { type: 'edit', path: `src/${name}.ts`, before: 'return net;', after: `return 0; // TODO ${name}` },
    { type: 'shell', command: `npm test ${name}`, exitCode: 1, output: `${name} went wrong` },
    { type: 'stop', text: `The ${name} page is fixed.` },
  ]);

const add = (...bundles) => importBundles(bundles, replayInputs(state), async () => {});

beforeEach(async () => removeTranscripts(await (await library()).getAllKeys('holdings')));

test('the first answer outdates every transcript, and a later one only the transcript that asked', async () => {
  await add(task('cart'), task('till'));
  const [cart, till] = await holdings();
  await answer(await questionsOf([cart]));
  expect(pathsOf(await stale())).toEqual(['cart.json', 'till.json']);
  await replay(await stale());
  expect(await stale()).toEqual([]);

  const [question] = await questionsOf([till]);
  // The second time is another model's answer to the same question.
  for (const chance of [0.9, 0.1]) {
    await answer([question], chance);
    expect(pathsOf(await stale())).toEqual(['till.json']);
    await replay([till]);
    expect(await stale()).toEqual([]);
  }
});

test('an answer about a passage that was recalled after the replay outdates that replay', async () => {
  const rule = 'Invoices must round currency totals with the bankers method, as the auditors require.';
  await answer([{ id: 'ffffffffffffffff', ask: { type: 'noul' } }]);
  await add(
    bundle('earlier', '2026-01-01T09:00:00Z', [{ type: 'prompt', text: rule }]),
    task('later', 'Round currency totals on invoices'),
  );
  const [{ id }] = await recallInShop('stamp', replayInputs(state));
  const recalls = async () => (await (await library()).get('listings', id)).fires.filter((f) => f.reason === 'memory');
  expect([await stale(), (await recalls()).length]).toEqual([[], 1]);

  await answer(
    (await questionsOf(await holdings())).filter(({ topic }) => topic === 'memory'),
    0,
  );
  expect(pathsOf(await stale())).toEqual(['later.json']);
  await replay(await stale());
  expect(await recalls()).toEqual([]);
});

test('replaying only what answers outdate leaves the cache that replaying everything would', async () => {
  await add(...['rack', 'shelf', 'crate', 'stall', 'aisle', 'depot'].map((name) => task(name)));
  const database = await library();
  const cache = () => Promise.all([database.getAll('listings'), database.getAll('bodies')]);
  const states = new Set();
  for (const round of '12345678') {
    const questions = await questionsOf(await holdings());
    await answer(
      questions.filter(({ id }) => hashToUnit(round, id) < 0.15),
      hashToUnit(round),
    );
    await replay(await stale());
    const sparing = await cache();
    await replay(await holdings());
    expect(await cache()).toEqual(sparing);
    states.add(JSON.stringify(sparing[1]));
  }
  expect(states.size).toBeGreaterThan(3);
});
