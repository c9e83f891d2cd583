import type { Page } from '@playwright/test';

/** A database with its layout. Blobs stand as `{ $text }`, so that it is plain JSON. */
export interface DatabaseDump {
  name: string;
  version: number;
  stores: {
    name: string;
    keyPath: string | null;
    indexes: { name: string; keyPath: string; multiEntry: boolean }[];
    records: [key: IDBValidKey, value: unknown][];
  }[];
}

/** A page of the app's address at which the app does not run, and so holds no database open. */
export async function leaveApp(page: Page): Promise<void> {
  await page.goto('examples/index.json');
}

/** Makes these databases, as an earlier visit would have left them. */
export async function loadDatabases(page: Page, databases: DatabaseDump[]): Promise<void> {
  await leaveApp(page);
  await page.evaluate(async (json) => {
    const dumps: DatabaseDump[] = JSON.parse(json, (_key, value) => (value?.$text ? new Blob([value.$text]) : value));
    for (const { name, version, stores } of dumps) {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        for (const { name, keyPath, indexes, records } of stores) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const { name, keyPath, multiEntry } of indexes) store.createIndex(name, keyPath, { multiEntry });
          for (const [key, value] of records) store.put(value, keyPath ? undefined : key);
        }
      };
      await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
      opening.result.close();
    }
  }, JSON.stringify(databases));
}

/** Calls one method of one object store, such as `count` or `put`, behind the app's back. */
export function inStore<Result>(page: Page, path: string, method: string, ...values: unknown[]): Promise<Result> {
  return page.evaluate(
    ([[database, store], method, values]) =>
      new Promise<Result>((resolve, reject) => {
        const opening = indexedDB.open(`doubletake-${database}`);
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(store, 'readwrite');
          const request = transaction.objectStore(store)[method](...values);
          transaction.oncomplete = () => resolve(request.result);
          transaction.onabort = () => reject(transaction.error);
          opening.result.close();
        };
      }),
    [path.split('/'), method, values] as const,
  );
}

/** Ends the tab's process, as a crash or the system would, and gives a new tab of the same browser. */
export async function killTab(page: Page): Promise<Page> {
  const session = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent('crash');
  session.send('Page.crash').catch(() => {});
  await crashed;
  await page.close();
  return page.context().newPage();
}

/** Lets the address store this many bytes in all. Undefined lifts the limit. */
export async function limitStorage(page: Page, quotaSize: number | undefined): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize });
}

/** Keeps a write to these stores open for as long as the page lives, so that every other write to them waits. */
export function blockStores(page: Page, database: string, stores?: string[]): Promise<void> {
  return page.evaluate(
    async ([name, only]) => {
      const opening = indexedDB.open(`doubletake-${name}`);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const names = only ?? [...opening.result.objectStoreNames];
      const store = opening.result.transaction(names, 'readwrite').objectStore(names[0]);
      const holdOn = () => (store.count().onsuccess = holdOn);
      holdOn();
    },
    [database, stores] as const,
  );
}

/**
 * From the next page load until `resume`, workers get only the first `allowed` jobs of this name. A test can then
 * interrupt a task that is half done, however fast the machine is.
 */
export async function stallJobs(
  page: Page,
  job: string,
  allowed: number,
): Promise<Record<'release' | 'resume', () => Promise<void>>> {
  await page.addInitScript(
    ([name, most]) => {
      if (sessionStorage.resumed) return;
      const post = Worker.prototype.postMessage;
      let count = 0;
      Worker.prototype.postMessage = function (message, transfer) {
        const send = () => post.call(this, message, transfer);
        if (message.path?.[0] === name && ++count > most && !sessionStorage.resumed)
          addEventListener('resume', send, { once: true });
        else send();
      };
    },
    [job, allowed] as const,
  );
  return {
    /** Lets only those go that are waiting now. */
    release: () => page.evaluate(() => void dispatchEvent(new Event('resume'))),
    resume: () =>
      page.evaluate(() => {
        sessionStorage.resumed = true;
        dispatchEvent(new Event('resume'));
      }),
  };
}
