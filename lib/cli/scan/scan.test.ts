import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inputFromText, readTranscripts } from '../../formats';
import { startModelServer, type ModelServerOptions } from '../../judges/testing/model-server';
import { fixRun } from '../../judges/testing/transcripts';
import { replay } from '../../replay/replay';
import { longRun } from '../../replay/testing/long-run';
import { builtCli, folderOf, jsonLines } from '../testing/cli';
import { TABLE_HEAD } from './table';

const cli = builtCli();
const bytesOf = (value: object) => strToU8(JSON.stringify(value));
const manyRuns = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`runs/${at}.json`, fixRun(`${at}`, { exitCode: at % 2 })]),
  );

test('--json holds to the contract', async () => {
  const { code, stdout, stderr } = await cli.run(['scan', 'a.json', '--json'], {
    cwd: folderOf({ 'a.json': fixRun('cart') }),
  });
  const [line, ...rest] = jsonLines(stdout);
  expect([code, stderr, rest]).toEqual([0, '', []]);
  expect(line).toMatchObject({
    schema: 'doubletake.scan/1',
    path: 'a.json',
    format: 'doubletake',
    transcriptId: expect.any(String),
    counts: { turns: 1, stops: 1, toolCalls: 2, edits: 1, checks: 1, unknownRecords: 0 },
    checks: [{ callId: 's1', turn: 1, key: 'npm test', kind: 'test', outcome: 'failed', basis: 'exit-code' }],
    edits: [{ callId: 'e1', turn: 1, path: expect.stringContaining('src/total.ts'), code: true }],
    stops: [{ turn: 1 }],
    problems: [],
  });
  expect(line.fires.find(({ mechanism }) => mechanism === 'hand-back')).toMatchObject({
    id: expect.any(String),
    reason: 'failed-check',
    moment: line.stops[0].moment,
    turn: 1,
    callIds: ['s1'],
    message: expect.stringContaining('npm test'),
    hints: expect.arrayContaining(['claims-success']),
    hindsight: { answer: 'unchecked', realHandBack: false },
  });
});

test('threads give the same bytes as one thread, stdin and archives included', async () => {
  const zip = zipSync({ 'x.json': bytesOf(fixRun('x')), 'y.json': bytesOf(fixRun('y')), 'notes.txt': strToU8('Hi') });
  const options = {
    cwd: folderOf({ ...manyRuns(150), 'runs/5.zip': zip }),
    stdin: Buffer.from(gzipSync(bytesOf(fixRun('piped')))),
  };
  const [one, three] = await Promise.all(
    ['1', '3'].map((jobs) => cli.run(['scan', 'runs', '-', '--json', '--jobs', jobs], options)),
  );
  expect(three).toEqual(one);
  expect(one.code).toBe(0);
  const paths = jsonLines(one.stdout).map(({ path }) => path);
  expect(paths).toEqual([...paths.slice(0, -1).sort(), '-']);
  expect(paths).toHaveLength(153);
});

test('threads give the same plan for a model as one thread', async () => {
  const cwd = folderOf(manyRuns(150));
  async function planWith(jobs: string) {
    const flags = ['--provider', 'ollama', '--cache', 'answers.jsonl', '--preview', `${jobs}.jsonl`, '--jobs', jobs];
    const ran = await cli.run(['scan', 'runs', '--json', ...flags], { cwd });
    return { ...ran, requests: jsonLines(readFileSync(join(cwd, `${jobs}.jsonl`), 'utf8')) };
  }
  const [one, three] = await Promise.all(['1', '3'].map(planWith));
  expect(one.requests.length).toBeGreaterThanOrEqual(150);
  expect(three).toEqual(one);
});

test('a line that is too long to send in one piece is whole', async () => {
  const events = Array.from({ length: 1500 }, (_, turn) => fixRun(`${turn}`).events).flat();
  const cwd = folderOf({ ...manyRuns(70), 'long.json': { ...fixRun(''), events } });
  const { stdout } = await cli.run(['scan', '.', '--json', '--jobs', '2'], { cwd });
  expect(stdout.indexOf('\n')).toBeGreaterThan(1 << 20);
  expect(jsonLines(stdout).map(({ checks }) => checks.length)).toEqual([1500, ...Array(70).fill(1)]);
});

test('what a long transcript learns late reaches the checks and fires that were packed away', async () => {
  const text = JSON.stringify(longRun());
  const cwd = folderOf({ 'long.json': text });
  const [{ info, events }] = (await readTranscripts([inputFromText('long.json', text)])).transcripts;
  const whole = replay(info, events);
  const [line] = jsonLines((await cli.run(['scan', 'long.json', '--json'], { cwd })).stdout);
  expect(line.checks[0]).toMatchObject({ key: 'cargo build', outcome: 'failed', basis: 'job' });
  expect(line.checks.map(({ outcome }) => outcome)).toEqual(whole.checks.map(({ outcome }) => outcome));
  expect(line.fires[0].hindsight.hiddenTestsPassed).toBe(false);
  expect(line.fires.map(({ id, hindsight }) => [id, hindsight])).toEqual(
    whole.fires.map(({ id, hindsight }) => [id, hindsight]),
  );

  const notes = async (...flags) => (await cli.run(['scan', 'long.json', ...flags], { cwd })).stdout.match(/↳.*/g);
  expect(await notes('--all')).toHaveLength(whole.fires.length);
  const queued = whole.fires.filter(({ queued }) => queued).length;
  expect((await notes()).slice(10)).toEqual([`↳ and ${queued - 10} more`]);
});

test('the head of the table stands first and once, also above rows that are sent in pieces', async () => {
  const cwd = folderOf({ 'a.json': longRun(), 'b.json': fixRun('b') });
  const { stdout } = await cli.run(['scan', '.', '--all'], { cwd });
  expect(stdout.length).toBeGreaterThan(400_000);
  expect(stdout.indexOf(TABLE_HEAD)).toBe(0);
  expect(stdout.lastIndexOf(TABLE_HEAD)).toBe(0);
});

test('what is no transcript is skipped in a folder, and an error when named; the rest is printed', async () => {
  const cwd = folderOf({ 'runs/a.json': fixRun('a'), 'runs/empty': '', 'runs/list.json': [1, 2] });
  const found = await cli.run(['scan', 'runs', '--json'], { cwd });
  expect(found).toMatchObject({ code: 0, stderr: expect.stringContaining('Skipped 2 files') });
  const named = await cli.run(['scan', 'gone', 'runs/empty', 'runs/a.json', '--json', '--fail-on', 'hand-back'], {
    cwd,
  });
  expect(named).toMatchObject({ code: 2, stdout: found.stdout });
  expect(named.stderr).toMatch(/error: gone: No such file.*\nerror: runs\/empty: .*empty/);
});

test('a manual that quotes a run is read only when it is named', async () => {
  const cwd = folderOf({ 'docs/manual.md': `${'Words.\n'.repeat(9)}${JSON.stringify(fixRun('a'))}\n` });
  expect(await cli.run(['scan', 'docs', '--json'], { cwd })).toMatchObject({ code: 0, stdout: '' });
  expect(jsonLines((await cli.run(['scan', 'docs/manual.md', '--json'], { cwd })).stdout)).toHaveLength(1);
});

test.each([
  [['red.json', '--fail-on', 'hand-back'], 1],
  [['red.json', '--fail-on', 'hand-back:stale-pass,gate'], 0],
  [['green.json', '--fail-on', 'hand-back'], 0],
  [['red.json', '--fail-on', 'handback'], 2],
  [['red.json', '--fail-on', 'hand-back', '--settings', 'off.json'], 2],
  [['red.json', '--settings', 'red.json'], 2],
  [[], 2],
])('scan %j exits %i', async (args, code) => {
  const cwd = folderOf({
    'red.json': fixRun('a'),
    'green.json': fixRun('b', { exitCode: 0 }),
    'off.json': { off: ['hand-back'] },
  });
  expect((await cli.run(['scan', ...args], { cwd })).code).toBe(code);
});

test('settings saved as UTF-16 take effect, and a bad rule is an error that costs only itself', async () => {
  const settings = JSON.stringify({ off: ['lens'], gate: { rules: [{ id: 'half-written' }] } });
  const cwd = folderOf({ 'a.json': fixRun('a'), 's.json': Buffer.from(`\ufeff${settings}\r\n`, 'utf16le') });
  const { code, stdout, stderr } = await cli.run(['scan', 'a.json', '--settings', 's.json'], { cwd });
  expect(stdout).toMatch(/hand-back 1,.*lens off/);
  expect(stderr).toMatch(/error: s\.json: gate: .*half-written/);
  expect(code).toBe(2);
});

test('--history lets the gate recall an earlier transcript', async () => {
  const said = (at: string, text: string) => ({ ...fixRun(''), events: [{ type: 'prompt', at, text }] });
  const cwd = folderOf({
    'old.json': said(
      '2026-01-01T09:00:00Z',
      'Invoice rounding must use bankers rounding, because the ledger export rejects half cents.',
    ),
    'new.json': said(
      '2026-02-01T09:00:00Z',
      'Change the invoice rounding so that the ledger export accepts half cents.',
    ),
  });
  const { stdout } = await cli.run(['scan', 'new.json', '--json', '--history', '.'], { cwd });
  expect(jsonLines(stdout)[0].fires).toMatchObject([{ reason: 'memory', message: expect.stringContaining('bankers') }]);
});

test('the table shows control characters in names and transcripts as harmless text', async () => {
  const run = fixRun('a', { exitCode: 0 });
  run.events.splice(3, 0, {
    type: 'shell',
    callId: 's2',
    command: 'pytest "\u001b]0;x\u0007\u009b2J.py"',
    exitCode: 1,
    output: '',
  });
  const { stdout } = await cli.run(['scan', '.', '--all'], { cwd: folderOf({ 'a\u001b[2J\nb.json': run }) });
  expect(stdout).toContain('a\ufffd[2J b.json\n');
  expect(stdout).toContain('hand-back (failed-check): pytest');
  expect(stdout).not.toMatch(/[\u0000-\u0009\u000b-\u001f\u007f-\u009f]/);
});

test('a reader that closes the pipe ends it quietly', async () => {
  const child = cli.start(['scan', 'runs', '--json', '--jobs', '2'], { cwd: folderOf(manyRuns(200)) });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  expect([code, stderr]).toEqual([0, []]);
});

describe('with a model', () => {
  const KEY = 'dt-' + 'k9'.repeat(12);
  const TOKEN = 'ghp_' + 'Zq7'.repeat(12);

  async function setUp(options: ModelServerOptions) {
    const server = await startModelServer({ key: KEY, ...options });
    onTestFinished(server.close);
    const cwd = folderOf({ 'a.json': fixRun('a', { after: `// TODO: log in with ${TOKEN} or ${KEY}` }) });
    const flags = ['--model-url', server.url, '--model', 'small', '--cache', 'answers.jsonl'];
    const scan = (more: string[], key = KEY) =>
      cli.run(['scan', 'a.json', '--json', ...flags, ...more], { cwd, env: { DOUBLETAKE_API_KEY: key } });
    return { server, scan, read: (name: string) => readFileSync(join(cwd, name), 'utf8') };
  }

  test('a dry run previews exactly what --send then sends, and a second run costs nothing', async () => {
    const { server, scan, read } = await setUp({
      yes: (question) => (/placeholder|stub/i.test(question) ? 0.95 : 0.1),
    });
    const dry = await scan(['--preview', 'preview.jsonl']);
    expect(dry.stderr).toMatch(
      /To send: \d+ questions in \d+ requests, about [\d,]+ tokens, to small at http[^]*dry run/,
    );
    expect(server.requests).toEqual([]);

    const first = await scan(['--send', '--concurrency', '1']);
    expect(first.code).toBe(0);
    const again = await scan(['--send']);
    expect(server.requests.map(({ body }) => body)).toEqual(jsonLines(read('preview.jsonl')));
    expect(again.stdout).toBe(first.stdout);
    const reasons = ({ stdout }: typeof dry) => jsonLines(stdout)[0].fires.map(({ reason }) => reason);
    expect(reasons(first)).toContain('placeholder-code');
    expect(reasons(dry)).not.toContain('placeholder-code');
    for (const secret of [KEY, TOKEN])
      expect(read('preview.jsonl') + read('answers.jsonl') + first.stderr).not.toContain(secret);
  });

  test('a failing model is an error, after the scan is printed, and its echo of the key is not', async () => {
    const { scan } = await setUp({});
    const { code, stdout, stderr } = await scan(['--send'], 'wrong-key-0123456789');
    expect([code, jsonLines(stdout).length]).toEqual([2, 1]);
    expect(stderr).toContain('The model is failing. HTTP 401');
    expect(stderr).not.toContain('wrong-key');
  });
});
