import type { StoredAnswer } from '../model/records';
import { addEntries } from './logs';
import { refresh } from './refresh';

// The first answer makes every cached replay stale, and each later one its transcript's. A replay after each would fill
// every core for as long as a run lasts, and the model may be on this machine too.

const LEAST_REST_MS = 60_000;
const RESTS_A_REFRESH = 10;

/** Stores a run's answers as they come. The fires follow them now and then, and when the run ends. */
export async function receiveAnswers<Result>(
  run: (save: (answers: StoredAnswer[]) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  let due = performance.now() + LEAST_REST_MS;
  async function refreshAndRest(): Promise<void> {
    const began = performance.now();
    due = Infinity;
    await refresh();
    due = performance.now() + Math.max(LEAST_REST_MS, RESTS_A_REFRESH * (performance.now() - began));
  }
  try {
    return await run(async (answers) => {
      await addEntries('answers', answers);
      if (performance.now() >= due) void refreshAndRest();
    });
  } finally {
    void refresh();
  }
}
