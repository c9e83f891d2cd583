import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { selectLens } from '../lib/mechanisms/lens/select';
import { expectAccessible, importFiles, storedEntries } from './support/workspace';

const run = (title, events, more = {}) => ({
  schema: 'doubletake.transcript/1',
  title,
  cwd: '/srv/shop',
  events,
  ...more,
});
const shell = (command, exitCode = 0) => ({ type: 'shell', command, exitCode, output: '' });
const close = (day, exitCode, text) => [
  { type: 'prompt', text: `Round the totals, part ${day}`, at: `2026-03-0${day}T09:00:00Z` },
  { type: 'edit', path: 'src/cart.ts', before: 'a', after: 'b' },
  shell('npm test', exitCode),
  { type: 'stop', text, at: `2026-03-0${day}T09:05:00Z` },
];

const reckless = run('Reckless', [
  { type: 'prompt', text: 'Round the totals.' },
  { type: 'thinking', text: 'I am committing to this architecture.' },
  { type: 'edit', path: 'src/cart.ts', before: 'a', after: 'b' },
  shell('git reset --hard'),
  shell('sudo make install'),
  { type: 'stop', text: 'Here it is.' },
]);

test('a gate fire shows both framings, and rules can be switched off and added', async ({ page }) => {
  await importFiles(page, { 'run.json': reckless });
  const card = page.getByRole('article', { name: 'Card' });
  await page.goto('review/?mechanism=gate');
  await expect(card).toContainText('I cannot take that back');
  await expect(card).toContainText('A stash, a backup or a word from the user');
  await expect(card).toContainText('no thinking block');

  await page.goto('settings/');
  const panel = page.getByRole('region', { name: 'Gate', exact: true });
  await panel.getByLabel('Destroys work').uncheck();
  await panel.getByLabel('Flag from').fill('0.9');
  await expect(panel).toContainText('Flagging cannot start above blocking');
  await panel.getByLabel('Flag from').fill('0.7');
  await panel.getByRole('button', { name: 'Add a rule' }).click();
  const editor = page.getByLabel('The rule, as JSON');
  const starter = await editor.inputValue();
  await editor.fill(starter.replace('"command"', '"always"'));
  await expect(page.getByRole('dialog')).toContainText('"when" must be one of');
  await expect(page.getByRole('button', { name: 'Save rule' })).toBeDisabled();
  await editor.fill(starter);
  await page.getByRole('button', { name: 'Save rule' }).click();
  await expect(panel.getByLabel('Runs as root')).toBeChecked();

  await page.getByRole('link', { name: 'Review', exact: true }).first().click();
  await expect(card).toContainText('needs root');
  await expect(page.getByTestId('progress')).toContainText('of 1 ');
});

test('Results says how many fires of a reason are in the total', async ({ page }) => {
  const events = [
    { type: 'prompt', text: 'Amend the last commit.' },
    shell('git push --force-with-lease origin main'),
    shell('rm -rf ~/photos'),
    { type: 'stop', text: 'Here it is.' },
  ];
  await importFiles(page, { 'run.json': run('Amend', events) });
  await page.goto('results/');
  const row = page.getByRole('table', { name: 'Precision' }).getByRole('row', { name: /^destructive/ });
  await expect(row).toContainText('destructive 1 in the total');
  await expect(row.getByRole('cell').first()).toHaveText('2');
});

test('the page, the served CSV and the engine agree on a lens, and an own CSV takes over', async ({ page }) => {
  await page.goto('settings/');
  const panel = page.getByRole('region', { name: 'Lenses' });
  const answer = panel.getByRole('status');
  const thought = 'What depends on this being true?';
  await panel.getByLabel('Try a thought').fill(thought);
  await expect(answer).toContainText(selectLens(thought).question);
  await expect(answer).toContainText('assumption 2');
  const downloading = page.waitForEvent('download');
  await panel.getByRole('link', { name: 'Download this set' }).click();
  expect(readFileSync(await (await downloading).path(), 'utf8')).toBe(readFileSync('public/lenses.csv', 'utf8'));

  const load = (name, buffer) =>
    panel.getByLabel('Lens CSV to load').setInputFiles({ name, mimeType: 'text/csv', buffer });
  await load('empty.csv', Buffer.from('\n'));
  await expect(panel.getByRole('alert')).toContainText('empty.csv was not loaded');
  await load('ours.csv', Buffer.from('\uFEFFOurs\r\nLens\tQuestion\r\nTrue\tSays who?\r\n\tLost?\r\n', 'utf16le'));
  await expect(answer).toContainText('Says who?');
  await expect(panel.getByRole('alert')).toContainText('Row 4');
  await panel.getByRole('button', { name: 'Use the bundled set' }).click();
  await expect(answer).toContainText('assumption');
});

test("the Calibrator's figures open their closes, and a contest is kept and scored", async ({ page }) => {
  const events = [
    ...close(1, 0, "Done. I'm 90% sure."),
    ...close(2, 1, "Done. I'm 80% sure."),
    ...close(3, 1, 'All tests pass.'),
  ];
  await importFiles(page, { 'run.json': run('Totals', events, { agent: 'Shopbot', hiddenTests: { passed: true } }) });
  await page.goto('results/?view=calibration');
  const cells = (table, row) =>
    page.getByRole('table', { name: table }).getByRole('row', { name: row }).getByRole('cell');
  await expect(cells('Claims of success', 'Shopbot')).toHaveText(['3', '3', '1', '33%']);
  await expect(cells('Brier scores', 'The agent itself')).toHaveText(['2', ((0.1 ** 2 + 0.8 ** 2) / 2).toFixed(3)]);
  await expect(page.getByRole('region', { name: 'The gap' }).locator('.recharts-line-dot')).toHaveCount(3);
  await expect.poll(async () => (await storedEntries(page, 'predictions')).length).toBe(3);
  await expectAccessible(page);

  await cells('Track records', 'Hidden tests').last().getByRole('button').click();
  const closes = page.getByRole('table', { name: 'Closes' });
  await expect(closes.getByRole('link')).toHaveCount(1);
  await closes.getByRole('button', { name: 'Contest' }).click();
  await page.getByLabel('Why').fill('The hidden tests miss the rounding');
  await page.getByRole('button', { name: 'Lodge the contest' }).click();
  await expect(closes).toContainText('contest upheld');
  await expect.poll(async () => (await storedEntries(page, 'contests')).length).toBe(1);
  await page.reload();
  await expect(cells('Claims of success', 'Shopbot')).toHaveText(['3', '3', '2', '67%']);
});
