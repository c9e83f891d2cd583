import { expect, test } from 'vitest';
import { inputFromText, readTranscripts } from '../formats';
import { replayBundle } from './files';
import { replay } from './replay';
import { longRun } from './testing/long-run';

test('replayBundle gives what reading and then replaying does, and names a file that is no transcript', async () => {
  const files = [inputFromText('run.json', JSON.stringify(longRun(3)))];
  const [{ info, events }] = (await readTranscripts(files)).transcripts;
  const results = [];
  const keep = (result) => void results.push(result);
  expect(await replayBundle(files, keep, { lean: true })).toEqual([]);
  expect(await replayBundle([inputFromText('notes.txt', 'Buy milk')], keep)).toMatchObject([{ path: 'notes.txt' }]);
  expect(results).toEqual([replay(info, events, { lean: true })]);
  expect(results[0].checks).toHaveLength(4);
});
