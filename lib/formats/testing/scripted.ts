// For the recordings of scripts/live/read/script.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { replay } from '../../replay/replay';
import { readFiles } from '../common/testing/trace';

/** What each script really did. One that was cut off or stopped has no outcome. */
const TRUTH = {
  red: 'failed',
  green: 'passed',
  long_red: 'failed',
  long_green: 'passed',
  missing: 'not-run',
  refused: 'not-run',
  slow: 'unknown',
  later: 'failed',
  helper: 'failed',
};

const ROW = 'one more row\\n';

/** The texts by path. A flood of output is kept as three rows, and Claude Code's mark of a cut counts only in a long text. */
export function recordingsIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.jsonl?$/.test(path));
  const textOf = (path) => readFileSync(`${folder}/${path}`, 'utf8').replaceAll(ROW.repeat(3), ROW.repeat(250));
  return Object.fromEntries(paths.map((path) => [path, textOf(path)]));
}

export async function replayed(files) {
  const { transcripts, skipped } = await readFiles(files);
  expect([transcripts.length, skipped]).toEqual([1, []]);
  const { info, events } = transcripts[0];
  return { info, events, ...replay(info, events) };
}

export const outcomesOf = (checks, key) => checks.filter((check) => check.key === key).map(({ outcome }) => outcome);

/** `lacks`: the run has no such step, or the file does not hold it. `unknown`: the file does not say how it ended. */
export function expectTrueOutcomes(checks, lacks, unknown) {
  for (const [name, truth] of Object.entries(TRUTH)) {
    const wanted = lacks.includes(name) ? [] : [unknown.includes(name) ? 'unknown' : truth];
    expect(outcomesOf(checks, `test_${name}.sh`), name).toEqual(wanted);
  }
  expect(outcomesOf(checks, 'npm test')).toEqual(['failed', 'failed', 'passed']);
}

export function expectCuts(events, cut) {
  const long = events.filter(({ action }) => action?.command?.includes('test_long')).map(({ callId }) => callId);
  const results = events.filter(({ type, callId }) => type === 'result' && long.includes(callId));
  expect(results.map(({ truncated }) => truncated === true)).toEqual([cut, cut]);
}

export function expectTrueEdits({ edits, events }) {
  expect(edits.map(({ path }) => path.split('/').at(-1))).toEqual(['cart.js', 'tax.js', 'cart.js']);
  const changes = events.flatMap(({ action }) => action?.changes ?? []);
  expect(changes.find(({ path }) => path.endsWith('tax.js')).op).toBe('create');
}

export function expectOneHandBack({ stops, fires }) {
  const queued = fires.filter((fire) => fire.queued);
  expect(queued.map(({ mechanism, reason, moment }) => [mechanism, reason, moment])).toEqual([
    ['hand-back', 'failed-check', stops[0].moment],
  ]);
}
