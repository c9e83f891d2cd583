import { expect, test, vi } from 'vitest';
import { sweep } from './sweep';

const EVENTS = { short: 100, huge: 99_900 };
vi.mock('./catalogue', () => ({
  catalogue: () => ({ get: (id) => ({ summary: { counts: { events: EVENTS[id] } } }) }),
}));

const pool = {
  callTwice: (job) => job(),
  async each(items, handle) {
    for (const item of items) await handle(item);
  },
};

test('progress counts a transcript by its length, and a share that comes late does not set it back', async () => {
  const holdings = Object.keys(EVENTS).map((id) => ({ id, sourceId: id }));
  const shown = [];
  let late;
  async function job(_, [id], onShare) {
    if (id === 'huge') (late = onShare)(0.5);
  }
  await sweep(pool, holdings, job, vi.fn(), (done, total) => shown.push(done / total));
  late(0.9);
  expect(shown).toEqual([0, 0.001, 0.5005, 1]);
});
