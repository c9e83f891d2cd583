import { expect, test, vi } from 'vitest';
import { openTranscript } from './bodies';

const worker = vi.hoisted(() => ({ call: vi.fn(), stop: vi.fn() }));
vi.mock('./open', () => ({ openWorkspace: async () => {} }));
vi.mock('./pool', () => ({ startWorker: () => worker }));

test('a signal stops the worker while a transcript opens, and not once it is open', async () => {
  const left = new AbortController();
  worker.call.mockImplementationOnce(() => new Promise((_, reject) => worker.stop.mockImplementationOnce(reject)));
  const opening = openTranscript('long', { signal: left.signal });
  await vi.waitFor(() => expect(worker.call).toHaveBeenCalled());
  left.abort(new Error('Left the screen'));
  await expect(opening).rejects.toThrow('Left the screen');

  worker.stop.mockClear();
  worker.call.mockResolvedValueOnce({});
  const later = new AbortController();
  await openTranscript('short', { signal: later.signal });
  later.abort();
  expect(worker.stop).not.toHaveBeenCalled();
});
