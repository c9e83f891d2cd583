import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { jsonLines, manyRuns, redRun, writeFolder } from './support/runs';
import { exportSet, labelAll } from './support/sets';
import { blockStores, inStore, killTab, leaveApp, limitStorage, stallJobs } from './support/storage';
import {
  expectProgress,
  expectReport,
  expectTranscripts,
  importFiles,
  labelCard,
  startImport,
  storedEntries,
} from './support/workspace';

const RUNS = 70;
const manyFiles = (folder: string) => writeFolder(folder, manyRuns(RUNS));

test('a tab killed mid-import leaves whole transcripts, and the same drop finishes the job', async ({ page }, info) => {
  const folder = manyFiles(info.outputPath('runs'));
  await stallJobs(page, 'importBundles', 3);
  await startImport(page, folder);
  await page.getByRole('link', { name: 'See the transcripts' }).waitFor();
  const next = await killTab(page);

  await leaveApp(next);
  const kept = await inStore<number>(next, 'library/holdings', 'count');
  expect(kept).toBeGreaterThan(0);
  expect(kept).toBeLessThan(RUNS);
  for (const store of ['sources', 'listings']) expect(await inStore(next, `library/${store}`, 'count')).toBe(kept);
  await startImport(next, folder);
  await expectReport(next, { read: RUNS - kept, alreadyHere: kept });
});

test('a tab killed just after a key press keeps every label that it showed as saved', async ({ page }) => {
  await importFiles(page, manyRuns(3));
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 3');
  await labelCard(page, 'n', '2 of 3');
  const next = await killTab(page);
  await next.goto('review/');
  await expectProgress(next, '2 of 3');
});

test('a label does not wait for a write to the transcripts', async ({ page }) => {
  await importFiles(page, manyRuns(2));
  await page.goto('review/');
  await expect(page.getByRole('article', { name: 'Card' })).toContainText('Mend run');
  await blockStores(page, 'library');
  await labelCard(page, 'c', '1 of 2');
  expect(await storedEntries(page, 'labels')).toHaveLength(1);
});

test('with storage full, a label is taken back and an import stops, each saying what to do', async ({ page }) => {
  await leaveApp(page);
  await limitStorage(page, 400_000);
  await importFiles(page, manyRuns(2));
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 2');

  const noise = randomBytes(600_000).toString('base64');
  const report = await importFiles(page, { 'large.jsonl': redRun('large', { header: { noise } }) });
  await expect(report).toContainText('stopped early');
  await expect(page.getByText(/The import stopped.*storage is full. Delete some transcripts/)).toBeVisible();
  await expectTranscripts(page, 2);

  await page.goto('review/');
  await expectProgress(page, '1 of 2');
  await limitStorage(page, 1);
  // The browser asks about the quota again only when a write is larger than the room that it was last promised.
  await inStore(page, 'journal/values', 'put', noise, 'filler').catch(() => {});
  await page.keyboard.press('n');
  await expect(page.getByText(/The label was not saved.*storage is full/)).toBeVisible();
  await expectProgress(page, '1 of 2');

  await limitStorage(page, undefined);
  await page.reload();
  await labelCard(page, 'n', '2 of 2');
});

test('an eval set is stored whole or not at all, and another tab then has it too', async ({ page, browser }) => {
  const maker = await (await browser.newContext()).newPage();
  await importFiles(maker, manyRuns(1));
  await labelAll(maker, 'review/', () => 'c');
  const example = JSON.parse(await exportSet(maker));
  const lines = Array.from({ length: 45 }, (_, at) => {
    const padding = { type: 'thinking', turn: 1, moment: 'padding', text: randomBytes(30_000).toString('base64') };
    const input = { ...example.input, events: [padding, ...example.input.events] };
    return { ...example, id: `example-${at}`, subject: `part-${at}`, labels: [], input };
  });
  const set = { 'set.jsonl': jsonLines(lines) };

  await leaveApp(page);
  await limitStorage(page, 400_000);
  await expect(await importFiles(page, set)).toContainText(/It was not saved.*storage is full/);
  expect(await storedEntries(page, 'examples')).toEqual([]);

  await limitStorage(page, undefined);
  const other = await page.context().newPage();
  await other.goto('export/');
  await expect(other.getByText('Nothing is labelled yet')).toBeVisible();
  await expect(await importFiles(page, set)).toContainText('Imported 45 examples');
  await expect(other.getByRole('status').filter({ hasText: '45 examples in' })).toBeVisible();
});

test('where storage is refused, the page says so and offers no import', async ({
  playwright,
  launchOptions,
  baseURL,
}, info) => {
  const profile = info.outputPath('profile');
  mkdirSync(join(profile, 'Default'), { recursive: true });
  const blockSiteData = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify(blockSiteData));
  const context = await playwright.chromium.launchPersistentContext(profile, {
    channel: 'chromium',
    ...launchOptions,
    baseURL,
  });
  const page = await context.newPage();
  // Firefox refuses this as well.
  await page.addInitScript(() => {
    window.BroadcastChannel = class {
      constructor() {
        throw new DOMException('The operation is insecure.', 'SecurityError');
      }
    };
  });
  await page.goto('./');
  await expect(page.getByText('Allow site data for this address')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Choose files' })).toBeDisabled();
  await page.goto('settings/');
  await page.getByLabel('Your name').fill('ana');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The settings were not saved')).toBeVisible();
  await expect(page.getByLabel('Your name')).toHaveValue('');
  await context.close();
});

test('a file that changes during its import costs only itself', async ({ page }, info) => {
  const folder = writeFolder(info.outputPath('runs'), manyRuns(4));
  const stalled = await stallJobs(page, 'importBundles', 0);
  await Promise.all([page.waitForEvent('worker', { timeout: 90_000 }), startImport(page, folder)]);
  writeFolder(folder, { 'run-1.jsonl': redRun('run1', { turns: 2 }) });
  utimesSync(join(folder, 'run-1.jsonl'), 1e9, 1e9);
  await stalled.resume();
  await expectReport(page, { read: 3, skipped: 1 });
  await expect(page.getByText('It changed or moved while it was being read')).toBeVisible();
});

test('two tabs label at once, and each sees all of it', async ({ page, context }) => {
  const other = await context.newPage();
  await expectTranscripts(other, 0);
  await importFiles(page, manyRuns(6));
  await expect(other.getByText('6 transcripts')).toBeVisible();
  for (const tab of [page, other]) await tab.getByRole('link', { name: 'Review', exact: true }).click();
  for (const tab of [page, other]) await expectProgress(tab, '0 of 6');
  for (let step = 0; step < 3; step++) {
    const card = other.getByRole('article', { name: 'Card' });
    const target = await card.getAttribute('data-target');
    await other.keyboard.press('j');
    await expect(card).not.toHaveAttribute('data-target', target!);
  }
  for (const done of [2, 4]) {
    for (const tab of [page, other]) await expect(tab.getByRole('article', { name: 'Card' })).toContainText('Mend run');
    await Promise.all([page.keyboard.press('c'), other.keyboard.press('n')]);
    for (const tab of [page, other]) await expectProgress(tab, `${done} of 6`);
  }
  const verdicts = (await storedEntries(page, 'labels')).map(({ verdict }) => verdict);
  expect(verdicts.sort()).toEqual(['catch', 'catch', 'noise', 'noise']);
});

test('a worker that dies mid-import is replaced, and nothing is missing', async ({ page }, info) => {
  const stalled = await stallJobs(page, 'importBundles', 1);
  await startImport(page, manyFiles(info.outputPath('runs')));
  await page.getByRole('link', { name: 'See the transcripts' }).waitFor();
  const [victim] = page.workers();
  await Promise.all([victim.waitForEvent('close'), victim.evaluate(() => void setTimeout(() => self.close()))]);
  await stalled.resume();
  await expectReport(page, { read: RUNS });
});

test('where every worker dies, the file is named and the user told what to do', async ({ page }) => {
  await page.addInitScript(() => {
    const Real = Worker;
    window.Worker = class extends Real {
      constructor() {
        super('/no-such-worker.js');
      }
    };
  });
  const report = await importFiles(page, { 'run.jsonl': redRun('one') });
  await expect(report).toContainText(/run\.jsonl The worker that was reading it stopped.*import it again/);
});

test('an old tab makes way for an upgrade, and shows nothing more as saved', async ({ page, context }) => {
  await importFiles(page, manyRuns(3));
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 3');

  const newer = await context.newPage();
  await leaveApp(newer);
  await newer.evaluate(async () => {
    const opening = indexedDB.open('doubletake-journal', 99);
    await new Promise((resolve) => (opening.onsuccess = resolve));
  });
  const banner = page.getByText('A newer version of Doubletake has opened this workspace');
  await expect(banner).toBeVisible();
  await page.keyboard.press('n');
  await expect(page.getByText('The label was not saved')).toBeVisible();
  await expectProgress(page, '1 of 3');
  expect(await storedEntries(newer, 'labels')).toMatchObject([{ verdict: 'catch' }]);
  await page.reload();
  await expect(banner).toBeVisible();
});

test('a damaged entry or a lost cache costs nothing else', async ({ page }) => {
  await importFiles(page, manyRuns(2));
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 2');
  await leaveApp(page);
  const [id] = await inStore<string[]>(page, 'library/listings', 'getAllKeys');
  await inStore(page, 'library/listings', 'clear');
  await inStore(page, 'library/bodies', 'clear');
  await inStore(page, 'library/listings', 'put', { summary: 7 }, id);
  await inStore(page, 'journal/entries', 'put', { id: 'bad', verdict: 7 }, ['labels', 'bad']);
  await inStore(
    page,
    'journal/values',
    'put',
    { schema: 'doubletake.settings/1', reviewer: 'ana', off: 7 },
    'settings',
  );

  await page.goto('transcripts/');
  await expect(page.getByText('Left out 1 damaged entry among the stored labels')).toBeVisible();
  await expect(page.getByText('their defaults are in use: off')).toBeVisible();
  await expect(page.getByRole('link', { name: '1 of 1' })).toBeVisible();
  await expect(page.getByRole('link', { name: '0 of 1' })).toBeVisible();
  expect(await storedEntries(page, 'labels')).toHaveLength(2);
  await page.goto('settings/');
  await expect(page.getByLabel('Your name')).toHaveValue('ana');
});

test('the policy of every page lets only its own scripts run, and no remote image load', async ({ page }) => {
  const violations: string[] = [];
  await page.exposeFunction('violated', (directive: string) => violations.push(directive));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => window.violated(event.effectiveDirective)),
  );
  await importFiles(page, manyRuns(1));
  for (const route of ['transcripts', 'replay', 'review', 'results', 'export', 'settings']) {
    await page.goto(`${route}/`, { waitUntil: 'networkidle' });
    await expect(page.locator('meta[http-equiv=Content-Security-Policy]')).toHaveAttribute(
      'content',
      /default-src 'none'/,
    );
  }
  expect(violations).toEqual([]);

  // The test's own server under its other name, which is another origin.
  const elsewhere = page.url().replace('127.0.0.1', 'localhost');
  await page.evaluate((src) => {
    const add = (tag: string, fields: object) =>
      document.body.append(Object.assign(document.createElement(tag), fields));
    add('script', { textContent: 'window.ran = true' });
    add('img', { src });
    add('iframe', { src });
    new FontFace('remote', `url(${src})`).load().catch(() => {});
  }, elsewhere);
  await expect.poll(() => violations.toSorted()).toEqual(['font-src', 'frame-src', 'img-src', 'script-src-elem']);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});
