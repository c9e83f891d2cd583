import { expect, test, type Page } from '@playwright/test';
import { redRun } from './support/runs';
import { blockStores, inStore, leaveApp, stallJobs } from './support/storage';
import { expectTranscripts, goTo, importFiles, startImport } from './support/workspace';

/** Leaves an erase half done, with the library empty, until the page that this gives is closed. */
async function startErasing(page: Page): Promise<Page> {
  const blocker = await page.context().newPage();
  await leaveApp(blocker);
  await page.getByRole('button', { name: 'Erase everything…' }).click();
  await blockStores(blocker, 'journal');
  await page.getByRole('button', { name: 'Erase everything', exact: true }).click();
  await expect.poll(() => inStore(blocker, 'library/holdings', 'count')).toBe(0);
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
    expect(await inStore(page, 'library/sources', 'count')).toBe(0);
    await expectTranscripts(page, 0);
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
