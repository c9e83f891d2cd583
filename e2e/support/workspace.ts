import { statSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** Text or bytes as they are; anything else as JSON. */
export type Contents = string | Buffer | object;

async function openStart(page: Page): Promise<void> {
  await page.goto('./');
  await expect(page.getByRole('button', { name: 'Choose files' })).toBeEnabled();
}

/** The import report, once the import has ended. */
export async function importReport(page: Page): Promise<Locator> {
  const report = page.getByRole('region', { name: 'Import report' });
  await expect(report).toBeVisible({ timeout: 90_000 });
  return report;
}

/** Starts importing files on disk, one folder on disk, or files given by name and contents. */
export async function startImport(page: Page, files: string | string[] | Record<string, Contents>): Promise<void> {
  await openStart(page);
  if (typeof files === 'string' && statSync(files).isDirectory()) {
    return page.getByLabel('Folder to import').setInputFiles(files);
  }
  const input = page.getByLabel('Files to import');
  if (typeof files === 'string' || Array.isArray(files)) return input.setInputFiles(files);
  const bytesOf = (contents: Contents) =>
    Buffer.isBuffer(contents)
      ? contents
      : Buffer.from(typeof contents === 'string' ? contents : JSON.stringify(contents));
  await input.setInputFiles(
    Object.entries(files).map(([name, contents]) => ({ name, mimeType: '', buffer: bytesOf(contents) })),
  );
}

/** Imports from the Start screen, and gives the report. */
export async function importFiles(page: Page, files: string | string[] | Record<string, Contents>): Promise<Locator> {
  await startImport(page, files);
  return importReport(page);
}

export async function importExamples(page: Page): Promise<Locator> {
  await openStart(page);
  await page.getByRole('button', { name: 'Try the examples' }).click();
  return importReport(page);
}

/** The entries of a log as they are in IndexedDB, whatever the screen shows. The app must have been opened. */
export function storedEntries<Entry = Record<string, unknown>>(page: Page, log: string): Promise<Entry[]> {
  return page.evaluate(
    (name) =>
      new Promise<Entry[]>((resolve, reject) => {
        const opening = indexedDB.open('doubletake-journal');
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => {
          const store = opening.result.transaction('entries').objectStore('entries');
          const request = store.getAll(IDBKeyRange.bound([name], [name, []]));
          request.onsuccess = () => resolve(request.result);
          opening.result.close();
        };
      }),
    log,
  );
}

/** Fails on any serious or critical axe violation, in light and in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}: ${id}: ${html.slice(0, 160)}`));
    expect(serious).toEqual([]);
  }
}

/** Waits for the import, and checks the report's four counts. */
export async function expectReport(
  page: Page,
  { read = 0, grown = 0, alreadyHere = 0, skipped = 0 }: Record<string, number | string>,
): Promise<void> {
  await expect((await importReport(page)).getByRole('list').first().getByRole('listitem')).toHaveText([
    `${read} read`,
    `${grown} grown`,
    `${alreadyHere} already here`,
    `${skipped} skipped`,
  ]);
}

/** Gives the card on view a verdict by its key, and waits until the screen shows it as saved. */
export async function labelCard(page: Page, key: string, progress: string): Promise<void> {
  await expect(page.getByRole('article', { name: 'Card' })).toBeVisible();
  await page.keyboard.press(key);
  await expectProgress(page, progress);
  await expect(page.getByTestId('saved')).toHaveText('Saved');
}

/** `progress` is such as "2 of 5". */
export async function expectProgress(page: Page, progress: string): Promise<void> {
  await expect(page.getByTestId('progress')).toContainText(`${progress} labelled`);
}

export async function expectTranscripts(page: Page, count: number): Promise<void> {
  await page.goto('transcripts/');
  const text = count ? `${count} transcript${count === 1 ? '' : 's'}` : 'No transcripts yet';
  await expect(page.getByText(text, { exact: true })).toBeVisible();
}

/** Changes the screen without loading the page again. */
export async function goTo(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name, exact: true }).click();
}
