import { expect, test, type Page } from '@playwright/test';
import { manyRuns, redRun } from './support/runs';
import { inStore } from './support/storage';
import { expectAccessible, expectProgress, importFiles, labelCard, storedEntries } from './support/workspace';

const RUNS = {
  'a.jsonl': redRun('apple', { turns: 2, header: { project: 'shop', hiddenTests: { passed: false } } }),
  'b.jsonl': redRun('birch', { turns: 3, header: { project: 'shop' } }),
  'c.jsonl': redRun('cedar', { turns: 1, header: { project: 'bank' } }),
};

function expectRows(page: Page, ...names: string[]): Promise<void> {
  return expect(page.getByRole('link', { name: /^Mend/ })).toHaveText(names.map((name) => `Mend ${name}, part 1`));
}

test('sort, filters and search are in the URL, and Back undoes them', async ({ page }) => {
  await importFiles(page, RUNS);
  await page.getByRole('link', { name: 'See the transcripts' }).click();
  await page.getByRole('button', { name: 'Turns' }).click();
  await expectRows(page, 'birch', 'apple', 'cedar');
  await page.getByRole('button', { name: 'Turns' }).click();
  await page.getByLabel('Filter by project').selectOption('shop');
  await expect(page).toHaveURL(/sort=turns&project=shop/);
  await page.reload();
  await expectRows(page, 'apple', 'birch');
  await expectAccessible(page);
  await page.goBack();
  await expectRows(page, 'cedar', 'apple', 'birch');

  await page.getByLabel('Show only').selectOption('tests-failed');
  await expectRows(page, 'apple');
  await page.getByRole('button', { name: 'Clear' }).click();
  await page.getByRole('searchbox').pressSequentially('BANK mend');
  await expectRows(page, 'cedar');
  await page.getByRole('searchbox').fill('NOTE 3');
  await expect(page.getByText('No transcript matches')).toBeVisible();
  await page.getByLabel('Search inside too').click();
  await expectRows(page, 'birch');
  await page.getByRole('cell', { name: 'shop' }).click();
  await expect(page).toHaveURL(/replay\/\?t=/);
});

test('Back, Forward and the header follow a sort without a reload', async ({ page }) => {
  await importFiles(page, RUNS);
  await page.goto('transcripts/?sort=title');
  await page.getByRole('button', { name: 'Turns' }).click();
  await expectRows(page, 'birch', 'apple', 'cedar');
  await expect(page).toHaveURL(/sort=-turns$/);
  await page.goBack();
  await expectRows(page, 'apple', 'birch', 'cedar');
  await page.goForward();
  await expectRows(page, 'birch', 'apple', 'cedar');
  await page.getByRole('searchbox').fill('cedar');
  await page.getByRole('link', { name: /^Mend cedar/ }).click();
  await expect(page).toHaveURL(/replay/);
  await page.goBack();
  await expectRows(page, 'cedar');
  await page.getByRole('link', { name: 'Transcripts', exact: true }).click();
  await expect(page.getByRole('link', { name: /^Mend/ })).toHaveCount(3);
  await expect(page).toHaveURL(/transcripts\/$/);
});

test('a link clicked in the frame of a sort opens, and Back returns to that sort', async ({ page }) => {
  await importFiles(page, RUNS);
  await page.goto('transcripts/?sort=title');
  // A slow answer keeps the navigation open until that frame has passed.
  await page.route('**/replay/**', (route) => setTimeout(() => route.continue(), 200));
  await page.getByRole('button', { name: 'Turns' }).evaluate((heading: HTMLElement) => {
    heading.click();
    document.querySelector<HTMLElement>('tbody a')!.click();
  });
  await expect(page).toHaveURL(/replay/);
  await page.goBack();
  await expectRows(page, 'birch', 'apple', 'cedar');
  await page.goBack();
  await expectRows(page, 'apple', 'birch', 'cedar');
});

test('the search box loses no key, however fast it is typed in', async ({ page }) => {
  await importFiles(page, RUNS);
  await page.goto('transcripts/');
  const box = page.getByRole('searchbox');
  for (const delay of [0, 4, 8, 16, 24]) {
    await box.clear();
    await box.pressSequentially('cedar part one two three', { delay });
    await box.press('Home');
    await box.pressSequentially('mend ', { delay });
    await expect(box).toHaveValue('mend cedar part one two three');
    await expect(page).toHaveURL(/q=mend\+cedar\+part\+one\+two\+three$/);
  }
});

test('a long list draws only the rows in view', async ({ page }) => {
  await importFiles(page, manyRuns(120));
  await page.goto('transcripts/?sort=title');
  await expect(page.getByRole('link', { name: 'Mend run0,' })).toBeVisible();
  expect(await page.getByRole('row').count()).toBeLessThan(40);
  await page.getByRole('table').evaluate((table) => table.parentElement!.scrollBy(0, 1e6));
  await expect(page.getByRole('link', { name: 'Mend run99,' })).toBeInViewport();
});

test('deleting asks first where there are labels, and keeps them for the next import', async ({ page }) => {
  await importFiles(page, RUNS);
  await page.goto('transcripts/?sort=title');
  await page.getByRole('link', { name: '0 of 2' }).click();
  await labelCard(page, 'c', '1 of 2');
  await page.goto('transcripts/?sort=title');
  await page.getByLabel('Select Mend birch').click();
  await page.getByLabel('Select Mend cedar').click({ modifiers: ['Shift'] });
  await page.getByRole('button', { name: 'Delete 2 transcripts' }).click();
  await expectRows(page, 'apple');

  await page.getByLabel('Select all').check();
  for (const answer of ['Keep', 'Delete']) {
    await page.getByRole('button', { name: 'Delete 1 transcript' }).click();
    const dialog = page.getByRole('dialog', { name: 'Delete 1 transcript with 1 label?' });
    await dialog.getByRole('button', { name: answer }).click();
  }
  await expect(page.getByText('No transcripts yet')).toBeVisible();
  for (const store of ['sources', 'bodies']) expect(await inStore(page, `library/${store}`, 'count')).toBe(0);
  expect(await storedEntries(page, 'labels')).toHaveLength(1);
  await importFiles(page, RUNS);
  await page.goto('review/');
  await expectProgress(page, '1 of 6');
});

test('a long deletion shows its progress, and takes only what was selected', async ({ page }) => {
  const runs = Array.from({ length: 230 }, (_, at) => redRun(at < 210 ? `old${at}` : `new${at}`));
  await importFiles(
    page,
    Object.fromEntries(runs.map((run, at) => [`${at < 210 ? 'stale' : 'fresh'}-${at}.jsonl`, run])),
  );
  await page.goto('transcripts/?q=stale-');
  await page.getByLabel('Select all').check();
  await page.evaluate(() => {
    window.shown = new Set();
    const note = () => window.shown.add(document.querySelector('[aria-label="Deletion"]')?.ariaValueNow);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await page.getByRole('button', { name: 'Delete 210 transcripts' }).click();
  await expect(page.getByText('Deleted 210 transcripts')).toBeVisible();
  expect(await page.evaluate(() => [...window.shown].filter(Boolean))).toEqual(['0', '100', '200']);
  expect(await inStore(page, 'library/sources', 'count')).toBe(20);
  await expect(page.getByText('0 of 20 transcripts')).toBeVisible();
});
