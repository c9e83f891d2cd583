import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { test } from './support/ordinary';
import { redRun } from './support/runs';
import { blockStores, inStore, leaveApp, stallJobs } from './support/storage';
import {
  expectAccessible,
  expectTranscripts,
  goTo,
  importFiles,
  labelCard,
  startImport,
  storedEntries,
} from './support/workspace';

async function erase(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Erase everything…' }).click();
  await page.getByRole('button', { name: 'Erase everything', exact: true }).click();
}

/** Leaves an erase half done, with the library gone, until the page that this gives is closed. */
async function startErasing(page: Page): Promise<Page> {
  const blocker = await page.context().newPage();
  await leaveApp(blocker);
  await expect(page.getByRole('button', { name: 'Erase everything…' })).toBeVisible();
  await blockStores(blocker, 'journal');
  await erase(page);
  const names = () => blocker.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));
  await expect.poll(names).not.toContain('doubletake-library');
  return blocker;
}

for (const where of ['the same tab', 'another tab']) {
  test(`erasing during an import in ${where} leaves nothing behind`, async ({ page, context }) => {
    await importFiles(page, { 'first.jsonl': redRun('first') });
    const stalled = await stallJobs(page, 'importBundles', 0);
    await startImport(page, { 'late.jsonl': redRun('late') });
    await expect(page.getByRole('button', { name: 'Cancel' })).toBeVisible();
    const erasing = where === 'the same tab' ? page : await context.newPage();
    await (erasing === page ? goTo(page, 'Settings') : erasing.goto('settings/'));
    const blocker = await startErasing(erasing);
    await stalled.resume();
    await expect.poll(() => page.workers().length, { timeout: 15_000 }).toBe(0);
    const questions: string[] = [];
    page.on('dialog', (dialog) => (questions.push(dialog.type()), dialog.accept()));
    await Promise.all([page.waitForEvent('load'), erasing.waitForEvent('load'), blocker.close()]);
    expect(questions).toEqual([]);
    await expectTranscripts(page, 0);
    expect(await inStore(page, 'library/sources', 'count')).toBe(0);
  });
}

test('a tab that stood aside for an erase works again when the erasing tab is closed', async ({ page, context }) => {
  await importFiles(page, { 'first.jsonl': redRun('first') });
  const erasing = await context.newPage();
  await erasing.goto('settings/');
  const blocker = await startErasing(erasing);
  await Promise.all([page.waitForEvent('load'), erasing.close()]);
  await blocker.close();
  await importFiles(page, { 'next.jsonl': redRun('next') });
  await expectTranscripts(page, 1);
});

test('a tab takes no label while another erases', async ({ page, context }) => {
  await importFiles(page, { 'first.jsonl': redRun('first') });
  await goTo(page, 'Review');
  await expect(page.getByRole('article', { name: 'Card' })).toBeVisible();
  const erasing = await context.newPage();
  await erasing.goto('settings/');
  const blocker = await startErasing(erasing);
  await page.keyboard.press('c');
  for (const tab of [page, erasing]) await expect(tab.getByRole('status')).toContainText('Erasing the workspace');
  await expectAccessible(page);
  await Promise.all([page.waitForEvent('load'), blocker.close()]);
  await expectTranscripts(page, 0);
  expect(await storedEntries(page, 'labels')).toEqual([]);
});

test('an erase that fails says so, and leaves the transcripts and their labels whole', async ({ page }) => {
  await importFiles(page, { 'first.jsonl': redRun('first') });
  await goTo(page, 'Review');
  await labelCard(page, 'c', '1 of 1');
  await goTo(page, 'Settings');
  await page.evaluate(() => {
    indexedDB.deleteDatabase = () => {
      throw new DOMException('The disk failed.', 'UnknownError');
    };
  });
  await erase(page);
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/Not everything was erased.*The disk failed/);
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Reload' }).click()]);
  expect(await storedEntries(page, 'labels')).toHaveLength(1);
  await expectTranscripts(page, 1);
});

test("an erase leaves no text of a transcript in the browser's files", async ({ ordinary, profile }) => {
  const marker = 'Kq7Zx2Wv9Jb4';
  function holdsMarker(name: string): boolean {
    try {
      return readFileSync(join(profile, name)).includes(marker);
    } catch {
      // A folder, or a file that the browser has just removed.
      return false;
    }
  }
  const holders = () => readdirSync(profile, { recursive: true, encoding: 'utf8' }).filter(holdsMarker);
  await importFiles(ordinary, { 'first.jsonl': redRun(marker) });
  await expect.poll(holders).not.toEqual([]);
  await goTo(ordinary, 'Settings');
  await Promise.all([ordinary.waitForEvent('load'), erase(ordinary)]);
  await expect.poll(holders).toEqual([]);
});
