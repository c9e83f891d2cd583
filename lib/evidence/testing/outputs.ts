import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecordings, type Recording } from '../tools/testing/recordings';

export const RECORDINGS = readRecordings(join(import.meta.dirname, '../../../fixtures/tools'));

const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
export const commandOf = ({ argv }: Recording) => argv.map(quoted).join(' ');
export const outputOf = ({ lines }: Recording) => (lines.join('') === '' ? '' : `${lines.join('\n')}\n`);

/** What a tool really printed for this command. */
export function recorded(command: string, truth?: string): string {
  const found = RECORDINGS.find((one) => one.argv.join(' ') === command && (!truth || one.truth === truth));
  if (!found) throw new Error(`fixtures/tools has no recording of ${command}`);
  return outputOf(found);
}

/** The command lines that a script in fixtures/evidence ran, each with its output. */
export const recordedBy = (name: string) =>
  readFileSync(join(import.meta.dirname, `../../../fixtures/evidence/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** For a script that makes the same few runs in project after project: each project's, under these names. */
export function recordedInGroups(name: string, names: string[]) {
  const runs = recordedBy(name);
  return Array.from({ length: runs.length / names.length }, (_, at) =>
    Object.fromEntries(names.map((one, place) => [one, runs[at * names.length + place]])),
  );
}

export const lastLines = (text: string, count: number) =>
  text
    .split(/(?<=\n)/)
    .slice(-count)
    .join('');
export const firstLines = (text: string, count: number) =>
  text
    .split(/(?<=\n)/)
    .slice(0, count)
    .join('');

export const PYTEST_PASS = recorded('pytest test_good.py -q');
/** It names `test_bad.py::test_totals[a - b]`. */
export const PYTEST_FAIL = recorded('pytest test_good.py test_bad.py');
export const PYTEST_SKIPPED = recorded('pytest test_skipped.py');
export const VITEST_PASS = recorded('vitest run good');
/** It names `bad.test.mjs > totals`. */
export const VITEST_FAIL = recorded('vitest run good bad');
export const GO_PASS = recorded('go test ./good ./none');
export const GO_BUILD_FAIL = recorded('go build ./broken');
export const GO_VET_FAIL = recorded('go vet ./odd');
export const TSC_FAIL = recorded('tsc --noEmit', 'failed');

/** npm's banner, which gives a script's command. */
export const npmBanner = (script: string, command: string) => `\n> shop@1.0.0 ${script}\n> ${command}\n\n`;

export const PESTER_PASS = recorded('Invoke-Pester ./Good.Tests.ps1');
