import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type CDPSession, type Page } from '@playwright/test';
import { findChromium } from '../chromium.mjs';

declare global {
  interface Window {
    longTasks: { startTime: number; duration: number }[];
    pickedAt: number;
    response: Promise<number>;
  }
}

const PATIENCE_MS = 1_800_000;
const WATCH_MS = 500;

// A string, because tsx adds a `__name` helper to functions, and the page has to be given one.
const PROBES = `
  window.__name = (value) => value;
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.toJSON())))
    .observe({ type: 'longtask' });
  for (const type of ['change', 'drop']) addEventListener(type, () => (window.pickedAt = performance.now()), true);
`;

export type Way = 'drop' | 'picker';

export interface ImportCost {
  seconds: number;
  /** Until the first transcript is listed. */
  firstSeconds: number;
  cpuSeconds: number;
  longestTaskMs: number;
  /** The longest that began once the browser had listed the folder and handed it to the app. */
  longestLaterTaskMs: number;
  /** The report's counts, by name. */
  counts: Record<string, number>;
}

/** The app in a browser with a fresh profile on disk. A private window would keep its storage in memory. */
export class Tab {
  private peak?: number;

  private constructor(
    readonly page: Page,
    private readonly browser: CDPSession,
  ) {}

  static async use<Result>(baseURL: string, scratch: string, work: (tab: Tab) => Promise<Result>): Promise<Result> {
    const context = await chromium.launchPersistentContext(mkdtempSync(join(scratch, 'profile-')), {
      baseURL,
      executablePath: findChromium(),
      viewport: { width: 1280, height: 800 },
    });
    let watch: NodeJS.Timeout | undefined;
    try {
      context.setDefaultTimeout(PATIENCE_MS);
      await context.addInitScript(PROBES);
      const tab = new Tab(context.pages()[0]!, await context.browser()!.newBrowserCDPSession());
      // Chromium resets a process's high-water mark now and then, so one reading at the end can miss the peak.
      watch = setInterval(() => void tab.peakMegabytes().catch(() => {}), WATCH_MS);
      return await work(tab);
    } finally {
      clearInterval(watch);
      await context.close();
    }
  }

  /** Opens the Start screen, and gives the seconds until the workspace is ready. */
  async start(): Promise<number> {
    await this.page.goto('./', { waitUntil: 'commit' });
    return this.secondsWhen('button:enabled + input[webkitdirectory]');
  }

  /** From the drop or choice of the folder until the report shows and nothing is left to replay. */
  async import(folder: string, way: Way = 'drop'): Promise<ImportCost> {
    const { page } = this;
    await this.start();
    await page.evaluate(() => (window.longTasks.length = 0));
    const cpuBefore = await this.cpuSeconds();
    await (way === 'drop' ? this.drop(folder) : page.locator('input[webkitdirectory]').setInputFiles(folder));
    const first = await this.secondsWhen('[aria-label="Your workspace"]');
    await this.secondsWhen('[aria-label="Import report"]');
    const { began, ended, longTasks } = await page.evaluate(async () => {
      await navigator.locks.request('doubletake-refresh', () => {});
      return { began: window.pickedAt / 1000, ended: performance.now() / 1000, longTasks: window.longTasks };
    });
    const longestSince = (time: number): number =>
      Math.max(0, ...longTasks.filter(({ startTime }) => startTime >= time).map(({ duration }) => duration));
    const cpuSeconds = (await this.cpuSeconds()) - cpuBefore;
    const items = await page.locator('[aria-label="Import report"] > ul > li').allTextContents();
    const counts = Object.fromEntries(
      items.map((text) => [text.replace(/^\S+ /, ''), Number(text.replace(/\D/g, ''))]),
    );
    return {
      seconds: ended - began,
      firstSeconds: first - began,
      cpuSeconds,
      longestTaskMs: longestSince(0),
      longestLaterTaskMs: longestSince(began * 1000),
      counts,
    };
  }

  /** Waits until no stored transcript is left to replay. */
  async caughtUp(): Promise<void> {
    await this.page.evaluate(() => navigator.locks.request('doubletake-refresh', () => {}));
  }

  /** The time on the page's clock at which an element is there. */
  async secondsWhen(selector: string): Promise<number> {
    const found = await this.page.waitForFunction((own) => document.querySelector(own) && performance.now(), selector, {
      polling: 10,
    });
    return (await found.jsonValue())! / 1000;
  }

  /** Milliseconds from the input event to the end of the first frame in which `watched` reads differently. */
  async respond(watched: string, act: () => Promise<void>): Promise<number> {
    await this.page.evaluate((selector) => {
      const read = (): string | undefined => document.querySelector(selector)?.outerHTML;
      const before = read();
      const listening = new AbortController();
      let began: number | undefined;
      for (const type of ['keydown', 'pointerdown', 'input']) {
        addEventListener(type, (event) => (began ??= event.timeStamp), { capture: true, signal: listening.signal });
      }
      window.response = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} did not change.`)), 30_000);
        const observer = new MutationObserver(() => {
          if (began === undefined || !read() || read() === before) return;
          observer.disconnect();
          listening.abort();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began!)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      });
    }, watched);
    await act();
    const milliseconds = await this.page.evaluate(() => window.response);
    // A quick reviewer's pace.
    await this.page.waitForTimeout(150);
    return milliseconds;
  }

  /** The most memory that the tab's process has held, workers included. Only Linux tells. */
  async peakMegabytes(): Promise<number | undefined> {
    const { processInfo } = await this.browser.send('SystemInfo.getProcessInfo');
    const paths = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => `/proc/${id}/status`);
    const peaks = paths
      .filter(existsSync)
      .map((path) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(path, 'utf8'))?.[1] ?? 0));
    if (peaks.length) this.peak = Math.max(this.peak ?? 0, (Math.max(...peaks) * 1024) / 1e6);
    return this.peak;
  }

  async drop(folder: string): Promise<void> {
    const input = await this.page.context().newCDPSession(this.page);
    const drag = { x: 900, y: 20, data: { items: [], files: [folder], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await input.send('Input.dispatchDragEvent', { type, ...drag });
  }

  private async cpuSeconds(): Promise<number> {
    const { processInfo } = await this.browser.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  }
}
