import { spawnSync } from 'node:child_process';
import { expect, test, type Page } from '@playwright/test';
import { downloaded, exportSet, labelAll, quietRun, redRun } from './support/sets';
import { stallJobs } from './support/storage';
import { goTo, importFiles, storedEntries } from './support/workspace';

const greenRun = (id: string) => {
  const run = redRun(id);
  return { ...run, events: run.events.map((event) => ('exitCode' in event ? { ...event, exitCode: 0 } : event)) };
};

// Six fires; two stops after a passing check; eight quiet stops.
const runs = [...[...'abcdef'].map((id) => redRun(id)), ...[...'gh'].map(greenRun), ...[...'stuvwxyz'].map(quietRun)];
const taskOf = (card: string) => /Task (\w)\./.exec(card)![1];
const ANA = { a: 'c', b: 'c', c: 'c', d: 'h', e: 'n', f: 'n' };
const BO = { ...ANA, c: 'n' };

async function signAs(page: Page, name: string) {
  await page.goto('settings/');
  const field = page.getByRole('region', { name: 'Reviewer' }).getByRole('textbox');
  await field.fill(name);
  await field.press('Enter');
  // A read that starts after the write waits for it.
  await storedEntries(page, 'labels');
}

test('two reviewers go from transcripts to a scored set', async ({ page: ana, browser }) => {
  test.slow();
  await importFiles(ana, Object.fromEntries(runs.map((run) => [`${run.id}.json`, run])));
  await signAs(ana, 'Ana');
  await labelAll(ana, 'review/', (card) => ANA[taskOf(card)]);

  // Four stops: both green ones and two of the eight quiet ones. The first of each kind is a miss.
  await ana.goto('review/?queue=audit');
  await ana.getByLabel('Stops').fill('4');
  await ana.getByRole('button', { name: /^Draw/ }).click();
  const audit = new Map<string, string>();
  await labelAll(ana, undefined, (card) => {
    const green = (task: string) => 'gh'.includes(task);
    const task = taskOf(card);
    audit.set(task, [...audit.keys()].some((earlier) => green(earlier) === green(task)) ? 'o' : 'm');
    return audit.get(task)!;
  });

  await ana.goto('export/');
  await expect(ana.getByText('6 fires and 4 stops in 10 transcripts')).toBeVisible();
  const pack = await downloaded(ana, ana.getByRole('button', { name: 'Download the pack' }));

  const bo = await (await browser.newContext()).newPage();
  await signAs(bo, 'Bo');
  await expect(await importFiles(bo, { 'pack.zip': pack })).toContainText('A review pack from Ana');
  expect(await storedEntries(bo, 'labels')).toEqual([]);
  await bo.goto('export/');
  await bo.getByRole('link', { name: 'Review its fires' }).click();
  await labelAll(bo, undefined, (card) => BO[taskOf(card)]);
  await labelAll(bo, 'review/?queue=audit', (card) => audit.get(taskOf(card))!);
  await bo.goto('export/');
  await expect(bo.getByText('6 of 6 fires labelled, 4 of 4 stops audited')).toBeVisible();
  const buffer = await downloaded(bo, bo.getByRole('button', { name: 'Send labels back' }));

  await ana.getByLabel('Labels to merge').setInputFiles({ name: 'bo.json', mimeType: '', buffer });
  await expect(ana.getByText('Merged 10 new labels from Bo. 1 disagreement waits')).toBeVisible();
  await expect(ana.getByText('Left out: 1 in dispute')).toBeVisible();
  await expect(await importFiles(ana, { 'again.json': buffer })).toContainText('Merged 0 new labels');
  await labelAll(ana, 'review/?queue=disagreements', () => 'c');

  const byChance = (3 * 2 + 1 * 1 + 2 * 3) / 36;
  const kappa = (5 / 6 - byChance) / (1 - byChance);
  const alpha = 1 - (11 * 2) / (12 ** 2 - (5 ** 2 + 2 ** 2 + 5 ** 2));
  const misses = 2 * (1 / 2) + 8 * (1 / 2);
  const percent = (share: number) => new RegExp(`^${Math.round(100 * share)}%`);
  await ana.goto('results/');
  const agreement = ana.getByRole('table', { name: 'Agreement: Fires' });
  await expect(agreement).toContainText(`κ ${kappa.toFixed(2)}`);
  await expect(agreement).toContainText(`α ${alpha.toFixed(2)}`);
  const cells = ana
    .getByRole('table', { name: 'Precision' })
    .getByRole('row', { name: /^Hand-back/ })
    .getByRole('cell');
  await expect(cells).toHaveText(['6', /^37\.5/, '3', '1', '2', '0', percent(4 / 6), percent(3 / 6), /more/]);
  await expect(ana.getByTestId('recall')).toHaveText(percent(3 / (3 + misses)));

  const input = await exportSet(ana);
  const examples = input
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const ruled = examples.find(({ labels }) => labels.length === 3);
  expect(ruled.labels.map(({ reviewer, verdict }) => `${reviewer} ${verdict}`)).toEqual([
    'Ana catch',
    'Bo noise',
    'Ana catch',
  ]);
  const args = ['--import', 'tsx', 'lib/cli/main.ts', 'eval', '-', '--json', '--min-precision', '0.6'];
  const { status, stdout } = spawnSync(process.execPath, args, { input, encoding: 'utf8' });
  expect(JSON.parse(stdout)).toMatchObject({
    ...{ examples: 10, tp: 3, fp: 3, fn: 2, tn: 2, precision: 3 / 6, recall: 3 / 5, regressions: [] },
    weighted: { fn: misses, recall: 3 / (3 + misses) },
  });
  expect(status).toBe(1);
});

test('a pack goes on being made on another screen, where it can also be cancelled', async ({ page }) => {
  const stalled = await stallJobs(page, 'sets', 0);
  await importFiles(page, { 'a.json': redRun('a') });
  const progress = page.getByRole('progressbar', { name: 'Packing' });
  async function startAndLeave() {
    await goTo(page, 'Export');
    await page.getByRole('button', { name: 'Download the pack' }).click();
    await goTo(page, 'Review');
    await expect(page.getByTestId('progress')).toBeVisible();
    await expect(progress).toBeVisible();
  }
  await startAndLeave();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(progress).toBeHidden();
  await expect(page.getByRole('complementary', { name: 'Activity' })).toHaveText('');
  await startAndLeave();
  await Promise.all([page.waitForEvent('download'), stalled.resume()]);
  await expect(page.getByText(/Saved doubletake-pack-review.zip .* to your downloads/)).toBeVisible();
});

test('a pack and an import that run at once can each be followed and cancelled', async ({ page }) => {
  await importFiles(page, { 'a.json': redRun('a') });
  await stallJobs(page, 'sets', 0);
  await stallJobs(page, 'importBundles', 0);
  await page.goto('export/');
  await page.getByRole('button', { name: 'Download the pack' }).click();
  await page.getByRole('link', { name: 'Doubletake: start' }).click();
  const buffer = Buffer.from(JSON.stringify(redRun('b')));
  await page.getByLabel('Files to import').setInputFiles({ name: 'b.json', mimeType: '', buffer });
  await goTo(page, 'Review');
  const activity = page.getByRole('complementary', { name: 'Activity' });
  await expect(activity.getByRole('progressbar')).toHaveCount(2);
  await activity.getByText('Packing…').getByRole('button', { name: 'Cancel' }).click();
  await expect(activity.getByRole('progressbar')).toHaveAccessibleName('Import');
});
