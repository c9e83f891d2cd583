import { expect, test, type Page } from '@playwright/test';
import { manyRuns, redRun as redLines, writeFolder } from './support/runs';
import { redRun } from './support/sets';
import { inStore, leaveApp, stallJobs } from './support/storage';
import { expectAccessible, expectProgress, goTo, importFiles, labelCard, startImport } from './support/workspace';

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

test('the figures of a large workspace stand still during an import, say so, and catch up', async ({ page }, info) => {
  await importFiles(page, { 'long.jsonl': redLines('long', { turns: 2000 }) });
  const stalled = await stallJobs(page, 'importBundles', 0);
  await startImport(page, writeFolder(info.outputPath('runs'), manyRuns(300)));
  await goTo(page, 'Results');
  await expect(page.getByText('These figures cover only those read so far')).toBeVisible();
  await expect(async () => {
    await stalled.release();
    await expect(page.getByText('These figures will catch up when that ends')).toBeVisible({ timeout: 5000 });
  }).toPass();
  await expect(page.getByText('1 transcript, 2,000 stops')).toBeVisible();
  await stalled.resume();
  await expect(page.getByText('301 transcripts, 2,300 stops')).toBeVisible();
  await expect(page.getByText('These figures')).toBeHidden();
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

test('progress moves within one long transcript', async ({ page }) => {
  const { events, ...head } = redRun('long');
  const reads = Array(400).fill({ type: 'shell', command: 'cat log', output: 'A line of the log.\n'.repeat(4000) });
  const lines = [head, ...events.toSpliced(1, 0, ...reads)].map((line) => JSON.stringify(line));
  await importFiles(page, { 'long.jsonl': lines.join('\n') });
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 1');
  await age(page, 1);

  await page.addInitScript(() => {
    window.partway = new Set();
    new MutationObserver(() => {
      for (const { ariaLabel, ariaValueNow, ariaValueMax } of document.querySelectorAll('[role=progressbar]'))
        if (+ariaValueNow > 0 && +ariaValueNow < +ariaValueMax) window.partway.add(ariaLabel);
      if (/with [1-9]\d?% searched/.test(document.body?.textContent)) window.partway.add('Search');
    }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  });
  const expectPartway = (name) => expect.poll(() => page.evaluate(() => [...window.partway])).toContain(name);
  await page.goto('export/');
  await expectPartway('Replay');
  await expectPartway('Preparing the examples');
  await goTo(page, 'Transcripts');
  await page.getByRole('searchbox').fill('a needle');
  await page.getByLabel(/inside/i).check();
  await expectPartway('Search');
});
