import { expect, test, type Page } from '@playwright/test';
import { manyRuns, writeFolder } from './support/runs';
import { inStore, leaveApp, stallJobs } from './support/storage';
import { expectAccessible, expectProgress, importFiles, labelCard, startImport } from './support/workspace';

const goTo = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name }).click();

/** Leaves the first `count` transcripts as an older engine would have cached them. */
async function age(page: Page, count: number): Promise<void> {
  await leaveApp(page);
  const listings = await inStore<{ summary: { info: { id: string } } }[]>(page, 'library/listings', 'getAll');
  for (const listing of listings.slice(0, count)) {
    await inStore(page, 'library/listings', 'put', { ...listing, stamp: '0.0.1 older' }, listing.summary.info.id);
  }
}

async function labelTwo(page: Page): Promise<void> {
  await importFiles(page, manyRuns(2));
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 2');
  await labelCard(page, 'n', '2 of 2');
}

test('while a new engine replays the workspace, no screen says that it is empty', async ({ page }) => {
  await labelTwo(page);
  await age(page, 2);
  const stalled = await stallJobs(page, 'refreshSources', 0);
  await page.goto('./');
  await expect(page.getByRole('progressbar', { name: 'Replay' })).toBeVisible();
  await expect(page.getByText('Expected to find your labels here?')).toBeHidden();
  for (const screen of ['Transcripts', 'Results', 'Export', 'Review']) {
    await goTo(page, screen);
    await expect(page).toHaveURL(new RegExp(screen, 'i'));
    await expect(page.getByText('Replaying your transcripts')).toBeVisible();
    await expect(page.getByText(/no such fires|No example fits|Nothing is labelled|No results/)).toHaveCount(0);
  }
  await expectAccessible(page);
  await stalled.resume();
  await expectProgress(page, '2 of 2');
});

test('with part of the workspace replayed, no fire is called gone, and nothing is drawn or packed', async ({
  page,
}) => {
  await labelTwo(page);
  await age(page, 1);
  const stalled = await stallJobs(page, 'refreshSources', 0);
  await page.goto('review/');
  await expectProgress(page, '1 of 1');
  await expect(page.getByText(/Fire gone|This queue is done/)).toHaveCount(0);
  for (const queue of ['gone', 'audit']) {
    await page.goto(`review/?queue=${queue}`);
    await expect(page.getByText('Replaying your transcripts')).toBeVisible();
  }
  await goTo(page, 'Results');
  await expect(page.getByText('These figures cover only those read so far')).toBeVisible();
  await goTo(page, 'Export');
  await expect(page.getByText('Waiting for the transcripts to be read')).toHaveCount(2);
  const downloads = ['pack', 'eval set'].map((name) => page.getByRole('button', { name: `Download the ${name}` }));
  for (const button of downloads) await expect(button).toBeDisabled();
  await stalled.resume();
  for (const button of downloads) await expect(button).toBeEnabled();
  await goTo(page, 'Results');
  await expect(page.getByText('2 transcripts, 2 stops')).toBeVisible();
  await expect(page.getByText('read so far')).toBeHidden();
});

test('an import that has listed nothing yet is not taken for an empty workspace', async ({ page }) => {
  await stallJobs(page, 'importBundles', 0);
  await startImport(page, manyRuns(2));
  for (const screen of ['Review', 'Export', 'Results']) {
    await goTo(page, screen);
    await expect(page).toHaveURL(new RegExp(screen, 'i'));
    await expect(page.getByText('Reading your transcripts')).toBeVisible();
  }
  await page.getByText('A/B replay', { exact: true }).click();
  await expect(page.getByText('Reading your transcripts')).toBeHidden();
});

for (const width of [1280, 900, 390]) {
  test(`at ${width} px, neither an import nor its report covers the verdict buttons`, async ({ page }, info) => {
    await page.setViewportSize({ width, height: 800 });
    const stalled = await stallJobs(page, 'importBundles', 1);
    await startImport(page, writeFolder(info.outputPath('runs'), manyRuns(70)));
    await goTo(page, 'Review');
    const expectClear = async () => {
      for (const name of [/Catch$/, /Harmless$/, /Noise$/, /Unsure$/]) {
        await page.getByRole('button', { name }).click({ trial: true, timeout: 3000 });
      }
    };
    await expect(page.getByRole('article', { name: 'Card' })).toBeVisible();
    await expect(page.getByRole('progressbar', { name: 'Import' })).toBeVisible();
    await expectClear();
    await stalled.resume();
    await expect(page.getByRole('link', { name: 'See the report' })).toBeVisible();
    await expectClear();
  });
}
