import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pool } from './pool';
import { claimRightOfWay } from './right-of-way';

vi.mock('comlink', () => ({ wrap: (thread) => ({ thread, holdLock: async () => undefined }) }));

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal(
    'Worker',
    class extends EventTarget {
      terminate() {}
    },
  );
});

afterEach(() => {
  claimRightOfWay()();
  vi.runAllTimers();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const JOB_MS = 1000;

/** A task of many jobs. `busyAfter` lets time pass, and counts the workers that then have one. */
function task(cores: number, count = 1000) {
  vi.stubGlobal('navigator', { hardwareConcurrency: cores });
  const running = new Map();
  const done = [];
  const items = Array.from({ length: count }, (_, item) => item);
  const ended = Pool.run((pool) =>
    pool.each(items, (item) =>
      pool.call(async ({ thread }) => {
        running.set(item, thread);
        await new Promise((resolve) => setTimeout(resolve, JOB_MS));
        running.delete(item);
        done.push(item);
      }),
    ),
  );
  return {
    async busyAfter(milliseconds: number) {
      await vi.advanceTimersByTimeAsync(milliseconds);
      return new Set(running.values()).size;
    },
    async finish() {
      await Promise.all([ended, vi.runAllTimersAsync()]);
      expect(done).toEqual(items);
    },
  };
}

test.each([
  [1, 1, 1],
  [2, 2, 1],
  [4, 4, 3],
  [8, 4, 4],
])('on %i cores a task keeps %i workers busy, and %i while the page has right of way', async (cores, all, fewer) => {
  const { busyAfter, finish } = task(cores);
  expect(await busyAfter(JOB_MS)).toBe(all);
  const release = claimRightOfWay();
  expect(await busyAfter(JOB_MS)).toBe(fewer);
  expect(await busyAfter(10 * JOB_MS)).toBe(fewer);
  release();
  expect(await busyAfter(JOB_MS)).toBe(all);
  await finish();
});

test('the workers take the core back from a screen that is left idle for a minute', async () => {
  claimRightOfWay();
  const { busyAfter, finish } = task(2);
  expect(await busyAfter(50_000)).toBe(1);
  claimRightOfWay();
  expect(await busyAfter(50_000)).toBe(1);
  expect(await busyAfter(11_000)).toBe(2);
  await finish();
});

test('a task that ends while the page has right of way has done every job', async () => {
  const { busyAfter, finish } = task(2, 9);
  claimRightOfWay();
  expect(await busyAfter(JOB_MS)).toBe(1);
  await finish();
});

test('no item is begun after one has failed', async () => {
  vi.stubGlobal('navigator', { hardwareConcurrency: 1 });
  const begun = [];
  const failing = Pool.run((pool) =>
    pool.each([0, 1, 2, 3], async (item) => {
      begun.push(item);
      if (item === 0) throw new Error('No room');
      await new Promise((resolve) => setTimeout(resolve, JOB_MS));
    }),
  );
  await expect(failing).rejects.toThrow('No room');
  await vi.runAllTimersAsync();
  expect(begun).toEqual([0, 1]);
});
