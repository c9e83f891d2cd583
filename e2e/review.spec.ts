import { expect, test } from '@playwright/test';
import { blockStores } from './support/storage';
import { expectAccessible, importExamples, importFiles, storedEntries } from './support/workspace';

const card = (page) => page.getByRole('article', { name: 'Card' });
const progress = (page) => page.getByTestId('progress');

/** A run of `turns` turns that each end on the same red check, then one that ends well. */
const redRun = (id, turns) => ({
  schema: 'doubletake.transcript/1',
  id,
  events: [
    ...Array.from({ length: turns }, (_, turn) => [
      { type: 'prompt', text: `Step ${turn} of ${id}` },
      { type: 'edit', path: 'src/a.ts', before: `${turn}`, after: `${turn + 1}` },
      { type: 'shell', command: 'npm test', output: '', exitCode: 1 },
      { type: 'stop', text: 'Done.' },
    ]).flat(),
    { type: 'prompt', text: 'Thanks' },
    { type: 'stop', text: 'You are welcome.' },
  ],
});

test('a card whose prompt is a bare yes shows what was agreed to', async ({ page }) => {
  const run = redRun('a', 1);
  run.events[0].text = 'yes';
  run.events.unshift(
    { type: 'prompt', text: 'Why is the total wrong?' },
    { type: 'stop', text: 'It rounds too early. Shall I round **last**? <img src="x">' },
  );
  await importFiles(page, { 'a.json': run });
  await page.goto('review/');
  const asked = card(page).getByRole('region', { name: 'The user asked' });
  await expect(asked).toContainText('yes After the agent said: It rounds too early. Shall I round last? <img src="x">');
  await expectAccessible(page);
});

test('a card shows what the user answered during the turn', async ({ page }) => {
  const run = redRun('a', 1);
  const action = { kind: 'other', input: { question: 'Mend the **old** test too?' } };
  run.events.splice(
    1,
    0,
    { type: 'call', callId: 'q', tool: 'ask_user', action },
    { type: 'result', callId: 'q', output: 'User responded: Leave it red <img src="x">' },
  );
  await importFiles(page, { 'a.json': run });
  await page.goto('review/');
  const said = card(page).getByRole('region', { name: 'The user had last said' });
  await expect(said).toContainText('Leave it red <img src="x">');
  await expect(said).toContainText('In answer to: Mend the old test too?');
  await expectAccessible(page);
});

test('L shows the output of a failed check on every card, and gives no hindsight', async ({ page }) => {
  const run = redRun('a', 2);
  for (const event of run.events) if (event.type === 'shell') event.output = 'Reading <img src="x">\nFAIL: totals';
  await importFiles(page, { 'a.json': run });
  await page.goto('review/');
  const evidence = card(page).getByRole('region', { name: 'The evidence' });
  await expect(evidence).toContainText('FAIL: totals');
  await expect(evidence).not.toContainText('Reading');
  await page.keyboard.press('l');
  await expect(evidence).toContainText('Reading <img src="x">');
  await expect(evidence.locator('strong')).toHaveText('FAIL: totals');
  await expectAccessible(page);
  await page.keyboard.press('c');
  await expect(progress(page)).toContainText('1 of 2');
  await expect(evidence).toContainText('Reading');
  await evidence.getByRole('button', { name: 'Fold output' }).click();
  await expect(evidence).not.toContainText('Reading');
  expect((await storedEntries(page, 'labels')).map(({ sawHindsight }) => sawHindsight)).toEqual([false]);
});

test('a table in a reply keeps its words whole and its text inert, and fits a phone', async ({ page }) => {
  const run = redRun('a', 1);
  const wide = `|${' architecture |'.repeat(7)}`;
  const finding = `| P3 | correctness | ${'it rounds too early '.repeat(12)}<img src="x"> |`;
  run.events[3].text = ['| Rank | Lane | Summary |', '|---|---|---|', finding, 'And:', wide].join('\n');
  await importFiles(page, { 'a.json': run });
  await page.goto('review/');
  const reply = card(page).getByRole('region', { name: 'The agent then said' });
  await expect(reply.getByRole('row').nth(1).getByRole('cell')).toHaveText(['P3', 'correctness', /<img src="x">/]);
  const lines = await reply.getByRole('cell', { name: 'correctness' }).evaluate((cell) => {
    const words = document.createRange();
    words.selectNodeContents(cell);
    return new Set([...words.getClientRects()].map(({ top }) => top)).size;
  });
  expect(lines).toBe(1);

  await page.setViewportSize({ width: 390, height: 1200 });
  const { x, width } = await reply.getByRole('table').nth(1).boundingBox();
  expect(x + width).toBeLessThanOrEqual(390);
});

test('a card folds its reply only as far as the window requires', async ({ page }) => {
  const run = redRun('a', 1);
  const steps = Array.from({ length: 20 }, (_, n) => `- renamed helper ${n}`);
  run.events[3].text = ['Summary', ...steps, 'All tests pass.'].join('\n');
  await importFiles(page, { 'a.json': run });
  await page.setViewportSize({ width: 1440, height: 1100 });
  await page.goto('review/');
  const reply = card(page).getByRole('region', { name: 'The agent then said' });
  const unfold = reply.getByRole('button', { name: 'Show the whole reply' });
  const scrolling = () =>
    card(page)
      .getByRole('region')
      .evaluateAll((parts) => parts.filter((part) => part.scrollHeight > part.clientHeight + 1).length);
  await expect(reply.getByText('renamed helper')).toHaveCount(20);
  await expect(unfold).toBeHidden();

  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(unfold).toBeVisible();
  await expect(reply).toContainText('All tests pass.');
  expect(await scrolling()).toBe(0);
  const shown = await reply.getByText('renamed helper').count();

  await page.keyboard.press('s');
  await expect(card(page).getByRole('region', { name: 'Hindsight' })).toBeVisible();
  expect(await reply.getByText('renamed helper').count()).toBeLessThan(shown);
  expect(await scrolling()).toBe(0);

  await unfold.click();
  await expect(reply.getByText('renamed helper')).toHaveCount(20);
});

test('keys label, move on, undo, and resume after a reload', async ({ page }) => {
  await importFiles(page, { 'a.json': redRun('a', 1), 'b.json': redRun('b', 1), 'c.json': redRun('c', 1) });
  await page.goto('review/');
  await expect(card(page)).toContainText('Before you finish');
  const first = await card(page).getAttribute('data-target');

  await page.keyboard.press('c');
  await expect(progress(page)).toHaveText('1 of 3 labelled');
  await expect(card(page)).not.toHaveAttribute('data-target', first);
  await page.keyboard.press('z');
  await expect(progress(page)).toHaveText('0 of 3 labelled');
  await expect(card(page)).toHaveAttribute('data-target', first);

  await page.keyboard.press('s');
  await expect(page.getByRole('region', { name: 'Hindsight' })).toContainText('You are welcome.');
  await page.keyboard.press('t');
  await page.keyboard.type('check the cache');
  await page.keyboard.press('Enter');
  await page.getByLabel('Reason tag').selectOption('environment');
  await page.keyboard.press('h');
  await page.keyboard.press('n');
  await expect(progress(page)).toHaveText('2 of 3 labelled');
  await expect(page.getByTestId('saved')).toHaveText('Saved');
  const third = await card(page).getAttribute('data-target');

  await page.goto('review/');
  await expect(progress(page)).toHaveText('2 of 3 labelled');
  await expect(card(page)).toHaveAttribute('data-target', third);
  const labels = JSON.stringify(await storedEntries(page, 'labels'));
  expect(labels).toMatch(/"verdict":"harmless","tag":"environment","sawHindsight":true[^}]*"note":"check the cache"/);
  expect(labels).toMatch(/"verdict":"noise","sawHindsight":false/);

  await page.keyboard.press('u');
  await expect(page.getByText('This queue is done')).toBeVisible();
});

test('one key labels a whole cause, or a selection, and one undo takes it back', async ({ page }) => {
  await importFiles(page, { 'a.json': redRun('a', 3), 'b.json': redRun('b', 3) });
  await page.goto('review/');
  await expect(card(page)).toContainText('all 3 of this cause');
  await page.keyboard.press('Shift+N');
  await expect(progress(page)).toHaveText('3 of 6 labelled');
  await page.keyboard.press('z');
  await expect(progress(page)).toHaveText('0 of 6 labelled');

  await page.getByLabel('Reason', { exact: true }).selectOption('repeat-failure');
  await expect(progress(page)).toHaveText('0 of 4 labelled');
  await page.getByRole('button', { name: 'Select all open' }).click();
  await page.keyboard.press('c');
  await expect(progress(page)).toHaveText('4 of 4 labelled');
  await page.goBack();
  await expect(progress(page)).toHaveText('4 of 6 labelled');
});

test('a long selection is labelled whole, and is not called saved while its fires are being read', async ({ page }) => {
  await importFiles(page, { 'a.json': redRun('a', 80), 'b.json': redRun('b', 3) });
  await page.goto('review/?reason=repeat-failure');
  await page.getByRole('button', { name: 'Select all open' }).click();
  await page.keyboard.press('c');
  await expect(progress(page)).toHaveText('81 of 81 labelled');
  await expect(page.getByTestId('saved')).toHaveText('Saved');
  const said = (await storedEntries(page, 'labels')).map(({ fire }) => fire.reason);
  expect(said).toEqual(Array(81).fill('repeat-failure'));

  await page.keyboard.press('z');
  await expect(progress(page)).toHaveText('0 of 81 labelled');
  await page.keyboard.press('c');
  await expect(page.getByTestId('saved')).toHaveText('Saved');
  await blockStores(page, 'library', ['bodies']);
  await page.getByRole('button', { name: 'Select all open' }).click();
  await page.keyboard.press('n');
  await expect(page.getByTestId('saved')).toHaveText('Saving…');
  await expect(progress(page)).toHaveText('1 of 81 labelled');
});

test('Enter opens the replay at the fire, and Esc comes back to the same card', async ({ page }) => {
  await importExamples(page);
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await page.getByLabel('Mechanism').selectOption('hand-back');
  await expect(progress(page)).toHaveText('0 of 3 labelled');
  await expect(card(page)).toContainText('Before you finish');
  await page.keyboard.press('j');
  const target = await card(page).getAttribute('data-target');
  await page.keyboard.press('Enter');
  await expect(page.locator('article[aria-current]')).toContainText('Before you finish');
  await page.keyboard.press('Escape');
  await expect(card(page)).toHaveAttribute('data-target', target);
  await expect(page.getByLabel('Mechanism')).toHaveValue('hand-back');
});

test('every example card says what a catch is, and fits the window with its buttons', async ({ page }) => {
  await importExamples(page);
  await page.goto('review/?mechanism=all');
  const cards = Number((await progress(page).textContent()).split(' ')[2]);
  expect(cards).toBeGreaterThan(10);
  for (let at = 0; at < cards; at++) {
    await expect(card(page).getByRole('region', { name: 'It would have been told' })).toBeInViewport({ ratio: 1 });
    await expect(card(page)).toContainText('A catch:');
    await expect(page.getByRole('button', { name: 'Catch', exact: true })).toBeInViewport({ ratio: 1 });
    await page.keyboard.press('j');
  }
  await expectAccessible(page);
});

test('a figure opens its fires, and What if shows the price of a setting before it is applied', async ({ page }) => {
  await importFiles(page, { 'a.json': redRun('a', 2), 'b.json': redRun('b', 2) });
  for (const [reason, keys] of [
    ['failed-check', 'cc'],
    ['repeat-failure', 'hn'],
  ]) {
    await page.goto(`review/?reason=${reason}`);
    await expect(card(page)).toContainText('Before you finish');
    await page.keyboard.type(keys);
    await expect(progress(page)).toHaveText('2 of 2 labelled');
    await expect(page.getByTestId('saved')).toHaveText('Saved');
  }

  await page.getByRole('link', { name: 'Results', exact: true }).click();
  const figures = page
    .getByRole('table', { name: 'Precision' })
    .getByRole('row', { name: /^Hand-back/ })
    .getByRole('cell');
  await expect(figures).toHaveText(['4', '66.7 (33.3)', '2', '1', '1', '0', /^75% /, /^50% /, /more/]);
  await expect(page.getByTestId('recall')).toHaveText('not measured');
  const answers = page.getByRole('table', { name: 'After each hand-back' }).getByRole('row', { name: /^failed-check/ });
  await expect(answers.getByRole('cell')).toHaveText(['0', '2', '0']);
  await expectAccessible(page);
  await figures.nth(4).getByRole('link').click();
  await expect(progress(page)).toHaveText('1 of 1 labelled');
  await expect(page.getByRole('button', { name: 'Noise', exact: true })).toHaveAttribute('aria-pressed', 'true');

  await page.goto('results/?view=what-if');
  await page.getByRole('checkbox', { name: /repeat-failure/ }).uncheck();
  await expect(page.getByRole('row', { name: /^Would go/ }).getByRole('cell')).toHaveText(['2', '0', '1', '1']);
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await page.getByRole('button', { name: 'Fire gone (2)' }).click();
  await expect(card(page)).toContainText('The label is kept');
});

test('What if can list every fire that would go', async ({ page }) => {
  const runs = Array.from({ length: 14 }, (_, n) => [`${n}.json`, redRun(`run ${n}`, 2)]);
  await importFiles(page, Object.fromEntries(runs));
  await page.goto('results/?view=what-if');
  await page.getByRole('checkbox', { name: /repeat-failure/ }).uncheck();
  const going = page.getByRole('region', { name: 'Would go' });
  await expect(going.getByRole('link')).toHaveCount(12);
  await going.getByRole('button', { name: 'Show 2 more' }).click();
  await expect(going.getByRole('link')).toHaveCount(14);
  await expect(going.getByRole('button')).toBeHidden();
});
