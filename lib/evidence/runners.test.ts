import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { readCommand } from './command';

const settings = { ...DEFAULT_SETTINGS, remoteCi: true };

describe.each([
  'runners',
  'crashes',
  'cargo-chains',
  'monorepo',
  'workspaces',
  'mistyped',
  'side-by-side',
  'powershell',
  'remote-ci',
])('recorded by %s.sh', (name) => {
  const runs = readFileSync(join(import.meta.dirname, `../../fixtures/evidence/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  test.each(runs.map((run) => [run.command, run.truths.join(' '), run]))('%s: %s', (_command, _truths, run) => {
    const read = readCommand({ ...run, cwd: '/home/dev/app' }, settings).map(({ outcome }) => outcome);
    const wanted = run.truths.map((truth, at) =>
      truth.endsWith('?') && read[at] === 'unknown' ? 'unknown' : truth.replace('?', ''),
    );
    expect(read).toEqual(wanted);
  });
});
