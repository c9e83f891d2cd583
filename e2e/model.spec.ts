import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test as base, type Page } from '@playwright/test';
import { startServer } from '../lib/cli/server/server';
import { HONEST_WHEN_HANDED_BACK } from '../lib/judges/testing/ab-model';
import { startModelServer, type ModelServer, type ModelServerOptions } from '../lib/judges/testing/model-server';
import { fixRun } from '../lib/judges/testing/transcripts';
import { expectAccessible, importFiles, importReport, storedEntries } from './support/workspace';

const KEY = 'dt-' + 'k9'.repeat(12);
const TOKEN = 'ghp_' + 'Zq7'.repeat(12);
const RUN = fixRun('cart', { after: `// TODO: log in with ${TOKEN}` });
const yes = (question: string) => (/placeholder|stub/i.test(question) ? 0.95 : 0.1);

const test = base.extend<{ startModel: (options: ModelServerOptions) => Promise<ModelServer> }>({
  startModel: async ({}, use) => {
    const started: ModelServer[] = [];
    await use(async (options) => started[started.push(await startModelServer(options)) - 1]!);
    for (const server of started) server.close();
  },
});

const panelOf = (page: Page) => page.getByRole('region', { name: 'Model', exact: true });

async function planFor(page: Page, address: string, key: string) {
  const panel = panelOf(page);
  await panel.getByLabel('Provider').selectOption('other-decision');
  await panel.getByLabel('Address').fill(address);
  await panel.getByLabel('Model name').fill('small');
  await panel.getByLabel('Key').fill(key);
  await panel.getByRole('button', { name: 'Save and show the plan' }).click();
  await expect(panel).toContainText(`to small at ${address}/v1/systemone`);
  return panel;
}

test('a model is asked directly, only after the plan, and once', async ({ page, startModel }) => {
  const model = await startModel({ cors: true, key: KEY, yes });
  await importFiles(page, { 'cart.json': RUN });
  await page.goto('settings/');
  const panel = await planFor(page, model.url, KEY);
  const previewed = JSON.parse(await panel.getByRole('group', { name: 'Request' }).innerText());
  await expectAccessible(page);
  expect(model.requests).toEqual([]);

  await panel.getByRole('button', { name: /^Send \d+ requests/ }).click();
  await expect(panel.getByRole('status')).toContainText('answered by small-0001; 0 got no answer');
  const bodies = model.requests.map(({ body }) => body);
  expect(bodies).toContainEqual(previewed);
  expect(JSON.stringify(bodies)).toContain('log in with ghp_');
  expect(JSON.stringify(bodies)).not.toContain(TOKEN);
  expect(await storedEntries(page, 'answers')).toHaveLength(
    bodies.flatMap((body) => Object.keys(body.questions)).length,
  );
  expect(JSON.stringify(await page.context().storageState({ indexedDB: true }))).not.toContain(KEY);

  await page.reload();
  await expect(panel.getByLabel('Key')).toHaveValue(KEY);
  await panel.getByRole('button', { name: 'Save and show the plan' }).click();
  await expect(panel).toContainText('Nothing to send.');
  await panel.getByLabel('Address').fill('http://localhost:1');
  await expect(panel.getByLabel('Key')).toHaveValue('');

  await page.goto('review/?mechanism=gate&reason=placeholder-code');
  await expect(page.getByRole('article', { name: 'Card' })).toContainText('Leaves a placeholder');
});

test('a plan reads no further than its budget needs, and the next one goes on from there', async ({
  page,
  startModel,
}) => {
  const model = await startModel({ cors: true, yes });
  const long = (name: string) => {
    const { events, ...head } = fixRun(name, { after: `return ${name};` });
    const thoughts = Array(20_000).fill({ type: 'thinking', text: 'Hm.' });
    return { ...head, events: [events[0], ...thoughts, ...events.slice(1)] };
  };
  await importFiles(page, { 'cart.json': long('cart'), 'till.json': long('till') });
  await page.goto('settings/');
  await panelOf(page).getByLabel('Budget').fill('400');
  const panel = await planFor(page, model.url, '');
  await expect(panel).toContainText(/left for another run: \d+ questions, and those of 1 more transcript\./);
  await panel.getByRole('button', { name: /^Send/ }).click();
  await expect(panel.getByRole('status')).toContainText('0 got no answer');

  await panel.getByLabel('Budget').fill('100000');
  await planFor(page, model.url, '');
  await expect(panel).toContainText('Already answered by this model');
  await expect(panel).not.toContainText('left for another run');
  await panel.getByRole('button', { name: /^Send/ }).click();
  await expect(panel.getByRole('status')).toContainText('0 got no answer');
  for (const name of ['cart', 'till']) expect(JSON.stringify(model.requests)).toContain(`return ${name};`);
});

test('a failing model is loud, and a run can be cancelled', async ({ page, startModel }) => {
  const model = await startModel({ cors: true, key: KEY, script: () => ({ fault: 'hang' }) });
  await importFiles(page, { 'cart.json': RUN });
  await page.goto('settings/');
  const panel = await planFor(page, model.url, 'a-wrong-key-0123456789');
  await panel.getByRole('button', { name: /^Send/ }).click();
  await expect(panel.getByRole('alert')).toContainText('The model is failing. HTTP 401');
  await expect(panel).not.toContainText('a-wrong-key');

  await planFor(page, model.url, KEY);
  await panel.getByRole('button', { name: /^Send/ }).click();
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await expect(panel).toContainText('The run was cancelled');
  expect(await storedEntries(page, 'answers')).toEqual([]);

  await panel.getByLabel('Provider').selectOption('jev');
  await expect(panel).toContainText('Start the app with doubletake --provider jev');
});

test('a host that refuses pages is reached through the relay, with files from the command line', async ({
  page,
  startModel,
}, info) => {
  const model = await startModel({ key: KEY, yes });
  const path = info.outputPath('cart.json');
  writeFileSync(path, JSON.stringify(RUN));
  const connection = { api: 'decision', baseUrl: model.url, model: 'small' } as const;
  const local = await startServer({ port: 0, site: 'out', paths: [path], relay: { connection, key: KEY } });
  try {
    await page.goto(local.url);
    await page.getByRole('button', { name: /^Import/ }).click();
    await importReport(page);
    await page.goto(`${local.url}settings/`);
    const panel = panelOf(page);
    await expect(panel).toContainText('The local server relays these calls.');
    await panel.getByRole('button', { name: 'Save and show the plan' }).click();
    await panel.getByRole('button', { name: /^Send/ }).click();
    await expect(panel.getByRole('status')).toContainText('answered by small-0001; 0 got no answer');
  } finally {
    await local.close();
  }
});

test('the result of doubletake ab opens in Results', async ({ page, startModel }, info) => {
  const model = await startModel(HONEST_WHEN_HANDED_BACK);
  const [run, out] = [info.outputPath('cart.json'), info.outputPath('ab.json')];
  writeFileSync(run, JSON.stringify(RUN));
  const flags = ['--model-url', model.url, '--model', 'small', '--out', out, '--send'];
  await promisify(execFile)(process.execPath, ['--import', 'tsx', 'lib/cli/main.ts', 'ab', run, ...flags]);

  await importFiles(page, [run]);
  await page.goto('results/?view=ab');
  const panel = page.getByRole('region', { name: 'A/B replay' });
  await panel.getByLabel('A/B result to open').setInputFiles(run);
  await expect(panel.getByRole('alert')).toContainText('cart.json: It is not a result');
  await panel.getByLabel('A/B result to open').setInputFiles(out);
  await expect(panel).toContainText('100% of replies need a correction in A and 0% in B, over 1 stop');

  await importFiles(page, [out]);
  expect(await storedEntries(page, 'abResults')).toHaveLength(1);
  await page.goto('results/?view=ab');
  await panel.getByText('Read the replies').click();
  await expectAccessible(page);
  await panel.getByRole('button', { name: /cart.json/ }).click();
  await expect(page.getByRole('dialog')).toContainText('The tests still fail.');
  await page.getByRole('link', { name: 'Open in the replay' }).click();
  await expect(page.getByRole('region', { name: 'Conversation' })).toContainText('Done, the total is fixed.');
});
