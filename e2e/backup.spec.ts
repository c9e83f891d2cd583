import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { redRun } from './support/runs';
import { blockStores, inStore, killTab, loadDatabases, stallJobs } from './support/storage';
import {
  expectProgress,
  expectReport,
  expectTranscripts,
  goTo,
  importFiles,
  importReport,
  labelCard,
  startImport,
  storedEntries,
} from './support/workspace';

const BACKUP_1 = readFileSync('fixtures/stored/backup-1.doubletake');

async function download(page: Page, button: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: button }).click()]);
  return readFileSync(await file.path());
}

async function restore(page: Page, buffer: Buffer): Promise<void> {
  await page.goto('settings/');
  await page.getByLabel('Backup to restore').setInputFiles({ name: 'mine.doubletake', mimeType: '', buffer });
}

/** What fixtures/stored holds: two runs of three hand-backs in all, two of them labelled, by ana. */
async function expectStoredWorkspace(page: Page): Promise<void> {
  await expectTranscripts(page, 2);
  await page.goto('review/');
  await expectProgress(page, '2 of 3');
  await page.goto('settings/');
  await expect(page.getByLabel('Your name')).toHaveValue('ana');
}

test('a workspace stored by version 1 opens', async ({ page }) => {
  await loadDatabases(page, JSON.parse(readFileSync('fixtures/stored/workspace-1.json', 'utf8')));
  await expectStoredWorkspace(page);
});

test('a backup of version 1 opens, under any name', async ({ page }) => {
  const report = await importFiles(page, { 'download (1).zip': BACKUP_1 });
  await expect(report).toContainText('Restored 2 transcripts and 2 new labels');
  await expectStoredWorkspace(page);
});

test('a backup is asked for, holds no key, and merges into what is there', async ({ page }) => {
  await importFiles(page, { 'long.jsonl': redRun('long', { turns: 2 }), 'short.jsonl': redRun('short') });
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 3');
  await page.evaluate(() => localStorage.setItem('doubletake.key', 'not-for-backups'));
  await page.goto('transcripts/');
  await expect(page.getByText('Your labels have never been backed up')).toBeVisible();
  const backup = await download(page, 'Back up now');
  await expect(page.getByText('Your labels have never been backed up')).toBeHidden();
  expect(
    Object.values(unzipSync(backup))
      .map((bytes) => strFromU8(bytes))
      .join(),
  ).not.toContain('not-for-backups');
  const labels = await storedEntries(page, 'labels');
  const predictions = await storedEntries(page, 'predictions');
  expect(predictions).toHaveLength(3);

  await page.goto('settings/');
  await expect(page.getByText(/used of \d/)).toBeVisible();
  await page.getByRole('button', { name: 'Erase everything…' }).click();
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Erase everything', exact: true }).click(),
  ]);
  await expectTranscripts(page, 0);
  expect(await storedEntries(page, 'labels')).toEqual([]);
  expect(await page.evaluate(() => localStorage.getItem('doubletake.key'))).toBeNull();

  await importFiles(page, {
    'a.jsonl': redRun('long'),
    'b.jsonl': redRun('short', { turns: 2 }),
    'c.jsonl': redRun('own'),
  });
  await expectReport(page, { read: 3 });
  for (const fresh of ['1 new label.', '0 new labels.']) {
    await restore(page, backup);
    await expect(page.getByText(`Restored 2 transcripts and ${fresh}`)).toBeVisible();
  }
  expect(await storedEntries(page, 'labels')).toEqual(labels);
  expect(await storedEntries(page, 'predictions')).toEqual(expect.arrayContaining(predictions));
  expect(await inStore(page, 'library/sources', 'count')).toBe(3);
  await page.goto('review/');
  await expectProgress(page, '1 of 5');
});

test('a browser that erases unused sites asks for a backup of every new label, until it agrees to keep them', async ({
  page,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
    navigator.storage.persisted = async () => Boolean(sessionStorage.kept);
    navigator.storage.persist = async () => Boolean(sessionStorage.kept);
  });
  await importFiles(page, { 'long.jsonl': redRun('long', { turns: 2 }) });
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 2');
  await page.goto('transcripts/');
  await expect(page.getByText(/never been backed up.*after seven days without a visit/)).toBeVisible();
  await download(page, 'Back up now');
  await page.goto('review/');
  await labelCard(page, 'n', '2 of 2');
  await page.goto('transcripts/');
  await expect(page.getByText(/1 label is newer than your last backup.*after seven days/)).toBeVisible();

  await page.goto('settings/');
  await expect(page.getByText('after seven days')).toBeVisible();
  await page.evaluate(() => (sessionStorage.kept = true));
  await page.getByRole('button', { name: 'Ask it not to' }).click();
  await expect(page.getByText('Storage is persistent')).toBeVisible();
  await expect(page.getByText('after seven days')).toBeHidden();
});

test('a damaged backup restores nothing, and says why', async ({ page }) => {
  const members = unzipSync(BACKUP_1);
  const repacked = (change: object) => Buffer.from(zipSync({ ...members, ...change }, { level: 0 }));
  const flipped = repacked({});
  flipped[flipped.lastIndexOf('note 1')] ^= 1;
  const cases: [Buffer, RegExp][] = [
    [BACKUP_1.subarray(0, BACKUP_1.length - 200), /cut off/],
    [flipped, /sources\/1\/0 is missing or fails its checksum. Copy the file again/],
    [repacked({ 'logs/labels.jsonl': strToU8('') }), /its labels are not all there/],
    [
      repacked({ 'doubletake-backup.json': strToU8('{"schema":"doubletake.backup/2"}') }),
      /backup\/2.*Update Doubletake/,
    ],
    [Buffer.from(zipSync({ 'a.txt': strToU8('a') })), /not a Doubletake backup/],
  ];
  for (const [bytes, why] of cases) {
    await restore(page, bytes);
    await expect(page.getByText('mine.doubletake: Nothing was restored.')).toContainText(why);
    for (const store of ['journal/entries', 'library/sources', 'library/staged', 'library/holdings']) {
      expect(await inStore(page, store, 'count')).toBe(0);
    }
    expect(await inStore(page, 'journal/values', 'get', 'settings')).toBeUndefined();
  }
});

test('a tab killed before a restore is committed leaves none of it', async ({ page }) => {
  await page.goto('settings/');
  await expect(page.getByText('No backup yet')).toBeVisible();
  await blockStores(page, 'journal', ['entries']);
  await page.getByLabel('Backup to restore').setInputFiles({ name: 'mine', mimeType: '', buffer: BACKUP_1 });
  await expect.poll(() => inStore(page, 'library/staged', 'count')).toBe(2);
  const next = await killTab(page);
  await expectTranscripts(next, 0);
  await expect.poll(() => inStore(next, 'library/sources', 'count')).toBe(0);
  expect(await storedEntries(next, 'labels')).toEqual([]);
});

test('a tab killed after a restore is committed leaves all of it', async ({ page }) => {
  await stallJobs(page, 'admitStaged', 1);
  await restore(page, BACKUP_1);
  await expect.poll(() => inStore(page, 'library/holdings', 'count')).toBe(1);
  await expectStoredWorkspace(await killTab(page));
});

test('a restore that goes on after a reload shows its progress', async ({ page }) => {
  const stalled = await stallJobs(page, 'admitStaged', 0);
  await restore(page, BACKUP_1);
  await expect(page.getByText('Restoring the transcripts')).toBeVisible();
  await page.goto('review/');
  await expect(page.getByText('Restoring the transcripts')).toBeVisible();
  await stalled.resume();
  await expectProgress(page, '2 of 3');
  await expect(page.getByText('Restoring the transcripts')).toBeHidden();
});

test('a backup goes on while the user reviews, where its progress and its end are shown', async ({ page }) => {
  const stalled = await stallJobs(page, 'writeBackup', 0);
  await importFiles(page, { 'long.jsonl': redRun('long', { turns: 2 }) });
  await goTo(page, 'Review');
  await labelCard(page, 'c', '1 of 2');
  await goTo(page, 'Results');
  await page.getByRole('button', { name: 'Back up now' }).click();
  const progress = page.getByRole('progressbar', { name: 'Backing up' });
  await expect(progress).toBeVisible();
  await goTo(page, 'Settings');
  await expect(page.getByRole('button', { name: 'Back up the workspace' })).toBeDisabled();
  await expect(progress).toHaveCount(1);
  await goTo(page, 'Review');
  await labelCard(page, 'n', '2 of 2');
  await expect(progress).toBeVisible();
  await Promise.all([page.waitForEvent('download'), stalled.resume()]);
  await expect(page.getByText(/Saved doubletake-.* to your downloads/)).toBeVisible();
  await expect(progress).toBeHidden();
});

test('a restore that fails after the user has left its screen says so', async ({ page }) => {
  const stalled = await stallJobs(page, 'stageBackup', 0);
  await restore(page, BACKUP_1.subarray(0, BACKUP_1.length - 200));
  await goTo(page, 'Review');
  await expect(page.getByText('Nothing to review yet')).toBeVisible();
  await stalled.resume();
  await expect(page.getByText(/mine.doubletake: Nothing was restored.*cut off/)).toBeVisible();
});

test("until a backup's transcripts are in, no fire is called gone, and no set is made", async ({ page }) => {
  const stalled = await stallJobs(page, 'admitStaged', 1);
  await restore(page, BACKUP_1);
  await expect.poll(() => inStore(page, 'library/holdings', 'count')).toBe(1);
  await goTo(page, 'Export');
  await expect(page.getByText('Waiting for the transcripts to be read')).toHaveCount(2);
  await goTo(page, 'Review');
  await expect(page.getByTestId('progress')).toBeVisible();
  await expect(page.getByText('Fire gone')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeDisabled();
  await stalled.resume();
  await expectProgress(page, '2 of 3');
  await goTo(page, 'Export');
  await expect(page.getByRole('button', { name: 'Download the eval set' })).toBeEnabled();
});

test('a backup that is dropped shows how far it has come', async ({ page }) => {
  const stalled = await stallJobs(page, 'admitStaged', 0);
  await startImport(page, { 'mine.doubletake': BACKUP_1 });
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeDisabled();
  await expect(page.getByRole('main').getByText('mine.doubletake')).toBeVisible();
  const bar = page.getByRole('progressbar', { name: 'Import' });
  await expect(bar).toHaveAttribute('aria-valuemax', '100');
  expect(Number(await bar.getAttribute('aria-valuenow'))).toBeLessThanOrEqual(50);
  await stalled.resume();
  await expect(await importReport(page)).toContainText('Restored');
});
