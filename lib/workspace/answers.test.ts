import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { receiveAnswers } from './answers';
import { addEntries } from './logs';
import { refresh } from './refresh';

vi.mock('./logs', () => ({ addEntries: vi.fn() }));
vi.mock('./refresh', () => ({ refresh: vi.fn() }));

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers().resetAllMocks());

/** The seconds at which refreshes begin, when an answer comes every two seconds for twenty minutes. */
async function refreshesThatTake(seconds: number) {
  const began = [];
  vi.mocked(refresh).mockImplementation(() => {
    began.push(performance.now() / 1000);
    return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  });
  await receiveAnswers(async (save) => {
    for (let count = 0; count < 600; count++) {
      await vi.advanceTimersByTimeAsync(2000);
      await save([]);
    }
  });
  expect(addEntries).toHaveBeenCalledTimes(600);
  return began;
}

test('a small workspace follows a slow model about once a minute, and at the end', async () => {
  const began = await refreshesThatTake(1);
  expect(began.slice(0, 3)).toEqual([60, 122, 184]);
  expect(began.at(-1)).toBe(1200);
});

test('a large one rests ten times as long as it worked', async () => {
  expect(await refreshesThatTake(30)).toEqual([60, 390, 720, 1050, 1200]);
});

test('a run that fails still has its answers replayed', async () => {
  await expect(receiveAnswers(() => Promise.reject(new Error('The disk is full.')))).rejects.toThrow('full');
  expect(refresh).toHaveBeenCalledOnce();
});
