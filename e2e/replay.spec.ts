import { expect, test } from '@playwright/test';
import { longRun } from '../lib/replay/testing/long-run';
import { exportSet, labelAll, redRun } from './support/sets';
import { expectAccessible, importExamples, importFiles, storedEntries } from './support/workspace';

const current = (page) => page.locator('article[aria-current]');
const ledger = (page, part) => page.getByRole('complementary', { name: 'Ledger' }).getByRole('region', { name: part });

async function open(page, title) {
  await page.goto('transcripts/');
  await page.getByRole('link', { name: title }).click();
  await expect(current(page)).toBeVisible();
}

test('it opens on the first fire, and the ledger stands as it did at the cursor', async ({ page }) => {
  await importExamples(page);
  await open(page, 'Round coupon discounts');
  await expect(current(page).getByRole('region', { name: 'Hand-back: failed-check' })).toBeInViewport();
  await expect(current(page)).toContainText('confirmed');
  await expect(ledger(page, 'Standing failures')).toContainText('npm test');
  await expectAccessible(page);

  await page.keyboard.press('Home');
  await expect(ledger(page, 'Standing failures')).toContainText('none');
  await page.keyboard.type('jjj');
  await expect(current(page).locator('[data-sign="+"]')).toContainText('Math.round');
  await expect(current(page).getByRole('region', { name: /^Lens/ })).toContainText('?');
  await expect(ledger(page, 'Unchecked edits')).toContainText('src/coupon.js');
  await page.keyboard.press('f');
  await expect(current(page)).toContainText('npm test 2>&1 | tail -30');
  await expect(current(page).locator('pre span[style*="--bad"]').first()).toBeVisible();

  const moment = await current(page).getAttribute('data-moment');
  await expect(page).toHaveURL(new RegExp(`m=${moment}`));
  await page.reload();
  await expect(current(page)).toContainText('tail -30');
});

test('a corrected outcome changes the fires, and any moment can be marked missed', async ({ page }) => {
  await importExamples(page);
  await open(page, 'Round coupon discounts');
  const handBack = page.getByRole('region', { name: 'Hand-back: failed-check' });
  await page.getByLabel('Correct the outcome of npm test', { exact: true }).selectOption('passed');
  await expect(handBack).toHaveCount(0);

  await page.keyboard.press('m');
  await expect(page.getByRole('button', { name: 'Missed here' })).toHaveAttribute('aria-pressed', 'true');
  await expect
    .poll(async () => JSON.stringify(await storedEntries(page, 'labels')))
    .toMatch(/"mechanism":"hand-back".*"verdict":"missed"/);

  await page.getByLabel('Correct the outcome of npm test', { exact: true }).selectOption('');
  await expect(handBack).toHaveCount(1);
});

test('a correction shows while a long run is replayed with it, and leaves the cursor where it is', async ({ page }) => {
  await importFiles(page, { 'long.json': longRun(5000) });
  await open(page, 'Build it');
  await page.keyboard.press('/');
  await page.keyboard.type('Mend part 1234');
  await expect(current(page)).toContainText('Mend part 1234');
  await page.getByRole('searchbox').blur();
  await page.keyboard.type('jj');
  await expect(current(page)).toContainText('npm test');
  const moment = await current(page).getAttribute('data-moment');

  const checks = ledger(page, 'Checks in this call');
  // Read in the page, as the replay may end between two of the test's own steps.
  const meanwhile = page.waitForFunction(() => {
    const replaying = document.querySelector('[aria-label="Replayed so far"]');
    return replaying && [document.querySelector('[aria-label="Checks in this call"] select').value];
  });
  await checks.getByRole('combobox').selectOption('passed');
  expect(await (await meanwhile).jsonValue()).toEqual(['passed']);
  await expect(checks).toContainText('basis: correction');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(current(page)).toHaveAttribute('data-moment', moment);
});

test("an eval set's example offers no correction, which could not change it", async ({ page, browser }) => {
  await importFiles(page, { 'a.json': redRun('a') });
  await labelAll(page, 'review/', () => 'c');
  const set = await exportSet(page);
  const other = await (await browser.newContext()).newPage();
  await importFiles(other, { 'set.jsonl': set });
  await other.goto('transcripts/');
  await other.locator('tbody a').first().click();
  await expect(other.getByRole('complementary', { name: 'Ledger' })).toContainText('basis:');
  await expect(other.getByLabel('Correct the outcome')).toHaveCount(0);
});

test('a corrected outcome stays with its check when a new pattern finds another before it', async ({ page }) => {
  const events = [
    { type: 'prompt', text: 'Prime the pump' },
    { type: 'shell', command: 'pumpctl prime && npm test', output: '', exitCode: 0 },
    { type: 'stop', text: 'Done.' },
  ];
  await importFiles(page, { 'run.json': { schema: 'doubletake.transcript/1', events } });
  await open(page, 'Prime the pump');
  await page.keyboard.press('End');
  const outcomeOf = (key) => page.getByLabel(`Correct the outcome of ${key}`);
  await outcomeOf('npm test').selectOption('failed');
  await expect(ledger(page, 'Standing failures')).toContainText('npm test');

  await importFiles(page, {
    'settings.json': { schema: 'doubletake.settings/1', checks: [{ pattern: '^pumpctl', kind: 'test' }] },
  });
  await open(page, 'Prime the pump');
  await page.keyboard.press('End');
  await expect(outcomeOf('pumpctl')).toHaveValue('');
  await expect(outcomeOf('npm test')).toHaveValue('failed');
});

test('find reaches folded text far down a long run, and jumps land on screen', async ({ page }) => {
  const events = Array.from({ length: 1500 }, (_, n) => [
    { type: 'thinking', text: `${'Weighing it up. '.repeat(40)}\n${n === 1234 ? 'A needle lies here.' : ''}` },
    { type: 'shell', command: `cat part-${n}`, output: 'line\n'.repeat(n % 7), exitCode: 0 },
  ]).flat();
  const run = {
    schema: 'doubletake.transcript/1',
    events: [{ type: 'prompt', text: 'A long run' }, ...events, { type: 'stop', text: 'The end.' }],
  };
  await importFiles(page, { 'long.json': run });
  await open(page, 'A long run');

  await page.keyboard.press('/');
  await page.keyboard.type('NEEDLE');
  await expect(current(page).getByText('A needle lies here.')).toBeInViewport();
  await page.keyboard.press('Escape');
  await page.keyboard.press('j');
  await expect(current(page).getByText('cat part-1234')).toBeInViewport();
  await page.keyboard.press('End');
  await expect(page.getByText('The end.', { exact: true }).first()).toBeInViewport();
  expect(await page.getByRole('article').count()).toBeLessThan(60);
});

test('every step of a run too long for one page can be reached, with its checks and fires', async ({ page }) => {
  const run = longRun();
  const replies = [...Array(360_000).fill('On it.'), 'Far down.'].map((text) => ({ type: 'reply', text }));
  await importFiles(page, { 'long.json': { ...run, events: [...run.events, ...replies] } });
  await page.goto('transcripts/');
  await page.getByRole('link', { name: 'Build it' }).click();
  await expect(page.getByRole('progressbar', { name: 'Read so far' })).toBeVisible();
  await expect(current(page)).toBeVisible({ timeout: 60_000 });

  await page.keyboard.press('Home');
  await page.keyboard.press('f');
  await expect(current(page)).toContainText('cargo build');
  await expect(ledger(page, 'Checks in this call')).toContainText('Its job was heard from later.');
  for (let count = 0; count < 2; count++) await page.keyboard.press('f');
  await expect(ledger(page, 'Standing failures')).toContainText('npm test');
  await page.keyboard.press('j');
  await page.keyboard.press('j');
  await expect(current(page).getByRole('region', { name: /failed-check|repeat-failure/ })).toContainText('Hindsight');

  await page.keyboard.press('End');
  await expect(page.getByText('Far down.')).toBeInViewport();
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  const pane = page.getByRole('region', { name: 'Conversation' });
  await pane.hover();
  await page.mouse.wheel(0, -1e8);
  await page.getByRole('button', { name: 'Earlier steps' }).click();
  await expect(timeline).toHaveAttribute('aria-valuenow', '350000');
  await expect(current(page).getByText('On it.')).toBeInViewport();
  await page.keyboard.press('j');
  await expect(timeline).toHaveAttribute('aria-valuenow', '350001');
  await expect(current(page).getByText('On it.')).toBeInViewport();
  await page.keyboard.press('k');
  await page.getByRole('button', { name: 'Later steps' }).click();
  await expect(timeline).toHaveAttribute('aria-valuenow', '350001');
});

test('a long name leaves room in the ledger, and an open fire shows all of its title', async ({ page }) => {
  const command = `pytest ${Array.from({ length: 20 }, (_, at) => `tests/test_cart_${at}.py`).join(' ')}`;
  await importFiles(page, {
    'run.json': {
      schema: 'doubletake.transcript/1',
      title: 'Long names',
      events: [
        { type: 'prompt', text: 'Run the tests.' },
        { type: 'thinking', text: '**Choosing the tests**\n\nAll of 2**8.' },
        { type: 'shell', command, output: 'bash: line 1: pytest: command not found', exitCode: 127 },
      ],
    },
  });
  await open(page, 'Long names');
  await expect(page.getByRole('button', { name: /^Thinking/ })).toHaveText('ThinkingChoosing the tests All of 2**8.');
  const name = ledger(page, 'Checks in this call').getByRole('button', { name: /tests\/test_cart_0/ });
  expect((await name.boundingBox()).height).toBeLessThan(70);
  await expect(name.locator('code')).toHaveAttribute('title', /tests\/test_cart_19\.py/);
  const head = current(page).getByRole('button', { name: /did not run$/, expanded: true });
  const hidden = await head.evaluate((button) =>
    [button, ...button.children].map((part) => part.scrollWidth - part.clientWidth),
  );
  expect(Math.max(...hidden)).toBe(0);
});

test('the ledger lists the latest checks of a long turn, and all the others on request', async ({ page }) => {
  const checks = Array.from({ length: 25 }, (_, n) => ({ type: 'shell', command: `pytest test_${n}.py`, exitCode: 0 }));
  const events = [{ type: 'prompt', text: 'Try every part' }, ...checks, { type: 'stop', text: 'Done.' }];
  await importFiles(page, { 'run.json': { schema: 'doubletake.transcript/1', events } });
  await open(page, 'Try every part');
  await page.keyboard.press('End');
  const earlier = ledger(page, 'Earlier checks');
  const names = earlier.getByRole('button', { name: /pytest/ }).locator('code');
  const newestFirst = checks.map(({ command }) => command).reverse();
  await expect(names).toHaveText(newestFirst.slice(0, 6));
  await earlier.getByRole('button', { name: 'Show 12 more of 19' }).click();
  await earlier.getByRole('button', { name: 'Show 7 more' }).click();
  await expect(names).toHaveText(newestFirst);
});

test('the notes on a transcript come into view below a long ledger, and none is left out', async ({ page }) => {
  const edits = Array.from({ length: 40 }, (_, n) => ({ type: 'edit', path: `part${n}.py`, before: '1', after: '2' }));
  const checks = edits.map(({ path }) => ({ type: 'shell', command: `pytest test_${path}`, output: '', exitCode: 1 }));
  const events = [{ type: 'prompt', text: 'Mend every part' }, ...checks, ...edits, { type: 'stop', text: 'Done.' }];
  const [head, ...rest] = [{ schema: 'doubletake.transcript/1' }, ...events].map((line) => JSON.stringify(line));
  await importFiles(page, { 'run.jsonl': [head, ...rest, ...Array(30).fill('{"type":"shell"}')].join('\n') });
  await open(page, 'Mend every part');
  await page.keyboard.press('End');
  await page.getByText(/^About this transcript/).click();
  await expect(page.getByText(/Line \d+: /).first()).toBeInViewport({ ratio: 1 });
  await page.locator('details', { hasText: 'About this transcript' }).getByRole('button', { name: /more/ }).click();
  await expect(page.getByText(/Line \d+: /)).toHaveCount(30);
});
