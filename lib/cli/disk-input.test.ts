import { appendFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTranscripts } from '../formats';
import { rangesOf } from '../formats/input';
import { fixture, zip } from '../formats/testing/bytes';
import { diskInput } from './disk-input';
import { folderOf } from './testing/cli';
import { findFiles } from './walk';

const inputAt = (path) => diskInput(findFiles([path]).files[0]);

// The gap takes no room on the disk, except on Windows.
test.skipIf(process.platform === 'win32')('opens a zip of over 4 GB', async () => {
  const path = join(folderOf({ 'runs.zip': 'PK\x03\x04' }), 'runs.zip');
  truncateSync(path, 4.4e9);
  appendFileSync(path, zip({ 'run.jsonl': fixture('codex.jsonl') }));
  const { transcripts, skipped } = await readTranscripts([inputAt(path)]);
  expect([transcripts.map(({ info }) => info.format), skipped]).toEqual([['codex'], []]);
});

test('reads any part of a file, until the file changes', async () => {
  const path = join(folderOf({ digits: '0123456789' }), 'digits');
  const { read } = await rangesOf(inputAt(path));
  const textAt = async (at, length) => Buffer.from(await read(at, length)).toString();
  expect([await textAt(2, 3), await textAt(8, 5), await textAt(11, 1)]).toEqual(['234', '89', '']);
  appendFileSync(path, 'more');
  await expect(read(0, 1)).rejects.toThrow('It changed while it was being read.');
});
