import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { test } from './support/ordinary';
import { redRun, writeFolder } from './support/runs';
import { blockStores, leaveApp, limitStorage, stallJobs } from './support/storage';
import { expectReport, importFiles, startImport } from './support/workspace';

const small = redRun('small');
/** Too large to be held in memory while it is read. */
const large = redRun('large', { header: { padding: 'x'.repeat(4_100_000) } });

async function expectReplay(page: Page, name: string): Promise<void> {
  await page.goto('transcripts/');
  await page.getByRole('link', { name: `Mend ${name}, part 1` }).click();
  await expect(page.getByRole('region', { name: 'Conversation' })).toContainText('npm test');
  await expect(page.getByRole('region', { name: 'Conversation' })).not.toContainText('part 2');
}

async function expectSourcesToOutlastFiles(page: Page, folder: string): Promise<void> {
  await importFiles(page, writeFolder(folder, { 'small.jsonl': small, 'large.jsonl': large }));
  rmSync(folder, { recursive: true });
  for (const name of ['small', 'large']) await expectReplay(page, name);
  const names = await page.evaluate(async () => [
    ...(await indexedDB.databases()).map(({ name }) => name),
    ...(await Array.fromAsync((await navigator.storage.getDirectory()).keys())),
  ]);
  expect(names.sort()).toEqual(['doubletake-journal', 'doubletake-library']);
}

test('transcripts outlast their files in a private window', ({ page }, info) =>
  expectSourcesToOutlastFiles(page, info.outputPath('runs')));

test('transcripts outlast their files in an ordinary window', ({ ordinary }, info) =>
  expectSourcesToOutlastFiles(ordinary, info.outputPath('runs')));

test('a file that changes between its replay and its storing is kept as it was read, or named', async ({
  ordinary: page,
}, info) => {
  const files = { 'small.jsonl': small, 'large.jsonl': large, 'still.jsonl': redRun('still') };
  const folder = writeFolder(info.outputPath('runs'), { ...files, 'first.jsonl': redRun('first') });
  // The newest file goes alone, and the others share a batch.
  for (const name of Object.keys(files)) utimesSync(join(folder, name), 1e9, 1e9);
  const stalled = await stallJobs(page, 'importBundles', 1);
  await startImport(page, folder);
  await page.getByRole('link', { name: 'See the transcripts' }).waitFor();

  const other = await page.context().newPage();
  await leaveApp(other);
  await blockStores(other, 'library', ['bodies']);
  const writing = page.workers().map((worker) =>
    worker.evaluate(() => {
      const { transaction } = IDBDatabase.prototype;
      return new Promise<void>((resolve) => {
        IDBDatabase.prototype.transaction = function (stores, mode) {
          if (this.name === 'doubletake-library' && mode === 'readwrite') resolve();
          return transaction.call(this, stores, mode);
        };
      });
    }),
  );
  // A worker evaluates in order, so after this each has its watch in place.
  await Promise.all(page.workers().map((worker) => worker.evaluate(() => {})));
  await stalled.resume();
  await Promise.any(writing);
  writeFolder(folder, { 'small.jsonl': redRun('small', { turns: 2 }), 'large.jsonl': `${large}\n` });
  await other.close();

  await expectReport(page, { read: 3, skipped: 1 });
  await expect(page.getByText(/large\.jsonl It changed or moved/)).toBeVisible();
  for (const name of ['small', 'still']) await expectReplay(page, name);
});

test('a file that an ordinary window has no room for stops the import, and says why', async ({ ordinary }, info) => {
  await leaveApp(ordinary);
  await limitStorage(ordinary, 1_000_000);
  await importFiles(ordinary, writeFolder(info.outputPath('runs'), { 'large.jsonl': large }));
  await expect(ordinary.getByText(/The import stopped.*storage is full/)).toBeVisible();
});
