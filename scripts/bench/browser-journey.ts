import { labelTheRest, responseRow, row, TARGET } from './browser-rows';
import type { Tab } from './browser-tab';

const CARD = '[aria-label="Card"]';

async function goTo({ page }: Tab, screen: string): Promise<void> {
  await page.getByRole('link', { name: screen, exact: true }).first().click();
}

async function timed(tab: Tab, name: string, work: () => Promise<unknown>): Promise<void> {
  const began = performance.now();
  await work();
  row(name, (performance.now() - began) / 1000, 's');
  row('memory of the tab, so far', await tab.peakMegabytes(), 'MB', TARGET.megabytes);
}

async function reviewWhileImporting(tab: Tab, folder: string): Promise<void> {
  const { page } = tab;
  await tab.start();
  await tab.drop(folder);
  await tab.secondsWhen('[aria-label="Your workspace"]');
  await goTo(tab, 'Review');
  await tab.secondsWhen(CARD);
  await page.evaluate(() => (window.longTasks.length = 0));
  const times: number[] = [];
  const importing = (): Promise<boolean> =>
    page.evaluate(() => Boolean(document.querySelector('[aria-label="Activity"] [role="progressbar"]')));
  while (await importing()) {
    const [done = 0, all = 0] = (await page.getByTestId('progress').innerText())
      .replaceAll(',', '')
      .match(/\d+/g)!
      .map(Number);
    // After the last card there is none to wait for.
    if (all - done > 1) times.push(await tab.respond(CARD, () => page.keyboard.press('c')));
    else await page.waitForTimeout(100);
  }
  await tab.caughtUp();
  responseRow('a key during the import', times);
  const longest = await page.evaluate(() => Math.max(0, ...window.longTasks.map(({ duration }) => duration)));
  row('longest task meanwhile (0: under 50)', longest, 'ms', TARGET.taskMs);
}

/** All that a reviewer does with one archive, in one visit. */
export async function journey(tab: Tab, folder: string): Promise<void> {
  const { page } = tab;
  await reviewWhileImporting(tab, folder);
  await timed(tab, 'labelling the rest of the queue at once', () => labelTheRest(tab));
  await timed(tab, 'an eval set of it', async () => {
    await goTo(tab, 'Export');
    await page.getByText(/examples in /).waitFor();
  });
  await goTo(tab, 'Settings');
  const download = page.waitForEvent('download');
  await timed(tab, 'a backup', () =>
    Promise.all([page.getByRole('button', { name: 'Back up the' }).click(), download]),
  );
  const backup = await (await download).path();
  await goTo(tab, 'Transcripts');
  await page.getByLabel('Select all').check();
  await page.getByRole('button', { name: /^Delete / }).click();
  await timed(tab, 'deleting every transcript', async () => {
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await page.getByText(/^Deleted /).waitFor();
  });
  await goTo(tab, 'Settings');
  await timed(tab, 'restoring them', async () => {
    await page.getByLabel('Backup to restore').setInputFiles(backup);
    await page.getByText(/: Restored /).waitFor();
  });
}
