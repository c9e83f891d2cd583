import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { ImportCost, Tab, Way } from './browser-tab';
import { Chance } from './chance';
import { FLOOR, measure } from './programs';

export const TARGET = { floors: 3, again: 0.1, megabytes: 1000, taskMs: 100, responseMs: 50, scriptKilobytes: 250 };
const SAMPLES = 40;

export function row(name: string, value: number | undefined, unit: string, target?: number): void {
  const figure = value === undefined ? '-' : value.toFixed(value < 10 ? 2 : 0);
  const verdict =
    target === undefined || value === undefined ? '' : `target ${target}: ${value <= target ? 'met' : 'MISSED'}`;
  console.log(`  ${name.padEnd(50)}${figure.padStart(8)} ${unit.padEnd(9)}${verdict}`.trimEnd());
}

/** `expected` guards the figures against an import that did less than the whole job. */
async function importAll(tab: Tab, folder: string, kind: string, expected?: number, way?: Way): Promise<ImportCost> {
  const cost = await tab.import(folder, way);
  const count = cost.counts[kind];
  if (!count || count !== (expected ?? count)) throw new Error(`The import reported ${JSON.stringify(cost.counts)}.`);
  return cost;
}

export function responseRow(name: string, times: number[]): void {
  times.sort((a, b) => a - b);
  const label = `${name} (median ${times[times.length >> 1]?.toFixed(0)}), 95% within`;
  row(label, times[Math.ceil(times.length * 0.95) - 1], 'ms', TARGET.responseMs);
}

async function responses(
  tab: Tab,
  name: string,
  watched: string,
  act: (sample: number) => Promise<void>,
): Promise<void> {
  const times: number[] = [];
  for (let sample = 0; sample < SAMPLES; sample++) times.push(await tab.respond(watched, () => act(sample)));
  responseRow(name, times);
}

/** Every script that the Start screen loads on an empty workspace, inline ones included. */
export async function firstScreen(tab: Tab): Promise<void> {
  const scripts: Promise<Buffer>[] = [];
  tab.page.on(
    'response',
    (response) => response.request().resourceType() === 'script' && scripts.push(response.body()),
  );
  await tab.start();
  await tab.page.waitForLoadState('networkidle');
  const inline = Buffer.from((await tab.page.locator('script:not([src])').allTextContents()).join('\n'));
  const bytes = [inline, ...(await Promise.all(scripts))].reduce((sum, script) => sum + gzipSync(script).length, 0);
  row('script, gzipped', bytes / 1000, 'kB', TARGET.scriptKilobytes);
}

/** Returns the seconds that the first import took. */
export async function archive(tab: Tab, folder: string, scratch: string, expected?: number): Promise<number> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const floor = measure(FLOOR, { folder, files: paths.filter((path) => statSync(path).isFile()) }, scratch);
  const first = await importAll(tab, folder, 'read', expected);
  row('floor', floor.seconds, 's');
  row('import', first.seconds, 's');
  row('import over the floor', first.seconds / floor.seconds, 'times', TARGET.floors);
  row("CPU of the whole browser over the floor's", first.cpuSeconds / floor.cpuSeconds!, 'times');
  row('until the first transcript is listed', first.firstSeconds, 's');
  row('longest task on the main thread (0: under 50)', first.longestTaskMs, 'ms', TARGET.taskMs);
  row('memory of the tab', await tab.peakMegabytes(), 'MB', TARGET.megabytes);
  row('reopening, over the import', (await tab.start()) / first.seconds, 'times', TARGET.again);
  const again = await importAll(tab, folder, 'already here', expected);
  row('a second import, over the first', again.seconds / first.seconds, 'times', TARGET.again);
  const picked = await importAll(tab, folder, 'already here', expected, 'picker');
  row('longest task with the folder picker', picked.longestTaskMs, 'ms', TARGET.taskMs);
  row("the same, after the picker's own listing", picked.longestLaterTaskMs, 'ms');
  await modelPlan(tab);
  await resultsWhileReplaying(tab);
  return first.seconds;
}

export async function hugeFile(tab: Tab, folder: string): Promise<void> {
  const { page } = tab;
  const cost = await importAll(tab, folder, 'read', 1);
  row('import', cost.seconds, 's');
  row('longest task on the main thread (0: under 50)', cost.longestTaskMs, 'ms', TARGET.taskMs);
  row('memory of the tab', await tab.peakMegabytes(), 'MB', TARGET.megabytes);
  await page.getByRole('link', { name: 'See the transcripts' }).click();
  await page.locator('tbody a').first().click();
  const began = performance.now();
  await tab.secondsWhen(CURRENT_STEP);
  row('opening its replay', (performance.now() - began) / 1000, 's');
  row('memory of the tab, with the replay', await tab.peakMegabytes(), 'MB', TARGET.megabytes);
}

const CURRENT_STEP = '[aria-label="Conversation"] article[aria-current]';

/** Call it with a replay on view. */
export async function replaySteps(tab: Tab): Promise<void> {
  const { page } = tab;
  // A step costs most at the end of a turn, where the ledger has most behind it.
  await page.keyboard.press('End');
  await responses(tab, 'a step', CURRENT_STEP, () => page.keyboard.press('k'));
  const { x, y, width, height } = (await page.getByRole('slider', { name: 'Timeline' }).boundingBox())!;
  // Multiples of the golden ratio fall far apart, and never twice in one place.
  const place = (sample: number): number => 0.15 + 0.8 * ((sample * 0.618) % 1);
  await responses(tab, 'a jump', CURRENT_STEP, (sample) => page.mouse.click(x + width * place(sample), y + height / 2));
}

/** Call it with a replay on view. */
export async function correction(tab: Tab): Promise<void> {
  const { page } = tab;
  await page.keyboard.press('End');
  await page.keyboard.press('Shift+F');
  const began = performance.now();
  const seconds = (): number => (performance.now() - began) / 1000;
  await page.getByLabel('Correct the outcome of').first().selectOption('unknown');
  await page.getByText('basis: correction').first().waitFor();
  row('correcting an outcome, until the replay shows it', seconds(), 's');
  await tab.caughtUp();
  row('the same, until its fires are stored', seconds(), 's');
  row('memory of the tab, with the correction', await tab.peakMegabytes(), 'MB', TARGET.megabytes);
}

/** Works out what a model would be asked about the whole workspace. Nothing is sent. */
async function modelPlan(tab: Tab): Promise<void> {
  const { page } = tab;
  await page.getByRole('link', { name: 'Settings', exact: true }).first().click();
  await page.getByLabel('Provider').selectOption('ollama');
  const began = performance.now();
  await page.getByRole('button', { name: 'Save and show the plan' }).click();
  await tab.secondsWhen('[aria-label="Plan"]');
  row("a model's plan", (performance.now() - began) / 1000, 's');
  row('memory of the tab, with the plan', await tab.peakMegabytes(), 'MB', TARGET.megabytes);
}

/** Call it with Settings on view. It leaves a replay of the whole workspace running. */
async function resultsWhileReplaying(tab: Tab): Promise<void> {
  const { page } = tab;
  await page.getByLabel('Give each saved edit a verdict too').check();
  // Long enough for the workers to start. A small workspace is done by then.
  await page.waitForTimeout(1000);
  const results = page.getByRole('link', { name: 'Results', exact: true }).first();
  row('opening Results while a setting is applied', await tab.respond('main h1', () => results.click()), 'ms');
}

/** Labels the first cards of the queue, and waits for the set that they make. */
export async function exportSet(tab: Tab, labels: number): Promise<void> {
  const { page } = tab;
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await tab.secondsWhen('[aria-label="Card"]');
  for (let count = 0; count < labels; count++) await tab.respond('[aria-label="Card"]', () => page.keyboard.press('c'));
  const began = performance.now();
  await page.getByRole('link', { name: 'Export', exact: true }).click();
  await page.getByText(`${labels} examples in `).waitFor();
  row(`an eval set of ${labels} examples`, (performance.now() - began) / 1000, 's');
  row('memory of the tab, with the set', await tab.peakMegabytes(), 'MB', TARGET.megabytes);
}

/** Short runs in one file, each with one hand-back. */
function writeShortRuns(folder: string, count: number): void {
  const chance = new Chance(1);
  const runs = Array.from({ length: count }, (_, at) => ({
    schema: 'doubletake.transcript/1',
    id: `run-${at}`,
    project: `project-${at % 20}`,
    events: [
      { type: 'prompt', at: new Date(1.7e12 + chance.below(3e10)).toISOString(), text: `Mend part ${chance.hex(8)}` },
      { type: 'edit', path: 'src/a.ts', before: '1', after: '2' },
      { type: 'shell', command: 'npm test', output: '', exitCode: 1 },
      { type: 'stop', text: 'Done. All tests pass.' },
    ],
  }));
  mkdirSync(folder);
  writeFileSync(join(folder, 'runs.jsonl'), runs.map((run) => JSON.stringify(run)).join('\n'));
}

export async function longLists(tab: Tab, folder: string, count: number): Promise<void> {
  const { page } = tab;
  writeShortRuns(folder, count);
  await importAll(tab, folder, 'read', count);
  await page.getByRole('link', { name: 'See the transcripts' }).click();
  await tab.secondsWhen('tbody a');
  // By position: a locator's click runs checks of its own in the page, inside the time that is measured.
  const headings = await Promise.all(['Title', 'Date'].map((name) => page.getByRole('button', { name }).boundingBox()));
  function sort(sample: number): Promise<void> {
    const { x, y, width, height } = headings[sample % 2]!;
    return page.mouse.click(x + width / 2, y + height / 2);
  }
  await responses(tab, 'a sort', 'tbody', sort);
  await responses(tab, 'a filter', 'tbody', (sample) =>
    page.getByRole('searchbox').fill(`project-${10 + (sample % 10)}`),
  );
  await page.getByRole('searchbox').clear();
  await page.locator(`table[aria-rowcount="${count + 2}"]`).evaluate(({ parentElement: scroller }) => {
    scroller!.scrollTop = scroller!.scrollHeight / 2;
  });
  await tab.secondsWhen(`tr[aria-rowindex="${(count >> 1) + 3}"]`);
  await responses(tab, 'a sort, scrolled down', 'tbody', sort);
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await tab.secondsWhen('[aria-label="Card"]');
  await responses(tab, 'key to next card', '[aria-label="Card"]', () => page.keyboard.press('c'));
  await labelTheRest(tab);
  for (let card = 0; card <= SAMPLES; card++) await page.keyboard.press('k');
  await responses(tab, 'the same, all labelled', '[aria-label="Card"]', () => page.keyboard.press('h'));
}

/** Call it with a queue on view. */
export async function labelTheRest({ page }: Tab): Promise<void> {
  await page.getByRole('button', { name: 'Select all open' }).click();
  await page.keyboard.press('n');
  await page
    .getByTestId('progress')
    .filter({ hasText: /^(\S+) of \1 / })
    .waitFor();
  await page.getByTestId('saved').filter({ hasText: 'Saved' }).waitFor();
}
