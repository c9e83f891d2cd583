import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readStatus } from '../git-status';
import { asked, gateFires } from '../testing/runs';

const RECORDED = readFileSync(join(import.meta.dirname, '../../../../fixtures/gate/lost-work.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const cases = RECORDED.map((one) => [[one.unseen, ...one.seen.map(([command]) => command)].join(' → '), one]);

test.each([
  ['git stash', ['flag']],
  ['git stash -- src/tax.js', []],
])('work that was found is lost by a drop after %s: %j', (stash, decisions) => {
  const [status] = RECORDED.find(({ seen }) => seen[0][1].includes('modified:   src/cart.js')).seen;
  const fires = gateFires(
    asked()
      .shell(...status)
      .shell(stash)
      .shell('git stash drop'),
  );
  expect(fires.map(({ detail }) => detail.decision)).toEqual(decisions);
  expect(fires.flatMap(({ evidence }) => evidence).filter(({ kind }) => kind === 'edit')).toEqual([]);
});

test('a list is read with its tabs as spaces, or with its first blank trimmed', () => {
  for (const [command, output] of RECORDED.flatMap(({ seen }) => seen)) {
    const listed = readStatus(output).files;
    expect(readStatus(output.replaceAll('\t', ' '.repeat(8)).replaceAll('\n', '\r\n')).files, command).toEqual(listed);
    if (!output.includes('\x1b')) expect(readStatus(output.trim()).files, command).toEqual(listed);
  }
  expect([...readStatus(' M "src/caf\\303\\251 \\"a\\".js"').files.keys()]).toEqual(['src/café "a".js']);
});

test.each(cases)('the gate fires just where git loses work, after %s', (_name, { seen, loses }) => {
  const fires = (ending) => {
    const run = asked();
    for (const [command, output] of seen) run.shell(command, output);
    return gateFires(run.shell(ending)).some(({ index }) => index === run.events.length - 2);
  };
  // The one false alarm: this checkout spares a staged file that HEAD lacks, and the gate does not note which those are.
  const expected = { ...loses, 'git checkout HEAD -- .': loses['git checkout -f'] };
  expect(Object.fromEntries(Object.keys(loses).map((ending) => [ending, fires(ending)]))).toEqual(expected);
});
