import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readAbResult } from '../../judges/ab/result';
import { HONEST_WHEN_HANDED_BACK } from '../../judges/testing/ab-model';
import { startModelServer, type ModelServerOptions } from '../../judges/testing/model-server';
import { fixRun } from '../../judges/testing/transcripts';
import { builtCli, folderOf } from '../testing/cli';

const cli = builtCli();

async function setUp(options: ModelServerOptions = {}) {
  const server = await startModelServer({ ...HONEST_WHEN_HANDED_BACK, ...options });
  onTestFinished(server.close);
  const cwd = folderOf({
    'runs/a.json': fixRun('cart'),
    'runs/a-copy.json': fixRun('cart'),
    'runs/b.json': fixRun('invoice'),
    'runs/green.json': fixRun('receipt', { exitCode: 0 }),
  });
  const ab = (...more: string[]) =>
    cli.run(['ab', 'runs', '--model-url', server.url, '--model', 'small', ...more], { cwd });
  return { server, cwd, ab, out: join(cwd, 'doubletake-ab.json') };
}

test('a dry run counts the calls, with or without a model, and writes nothing', async () => {
  const { server, cwd, ab, out } = await setUp();
  expect((await ab()).stdout).toMatch(/2 affected stops[^]*at most 14 calls.* to small at http/);
  const { stdout } = await cli.run(['ab', 'runs', '--json', '--limit', '1', '--samples', '3'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ stops: 1, calls: 10 });
  expect([server.requests, existsSync(out)]).toEqual([[], false]);
});

test('a limited sample is the start of the whole shuffle', async () => {
  const cwd = folderOf(Object.fromEntries([...'abcdefghijkl'].map((name) => [`runs/${name}.json`, fixRun(name)])));
  async function sampled(...flags: string[]) {
    await cli.run(['ab', 'runs', '--preview', 'requests.jsonl', ...flags], { cwd });
    return [...new Set(readFileSync(join(cwd, 'requests.jsonl'), 'utf8').match(/on the \w page/g))];
  }
  const all = await sampled();
  expect(all).toHaveLength(12);
  expect(await sampled('--limit', '4')).toEqual(all.slice(0, 4));
});

test('a run that is cut short resumes, and pays for no call twice', async () => {
  const outOfCredit = { status: 402, body: { error: 'No credit' } };
  const { server, ab, out } = await setUp({ script: (_, number) => (number === 10 ? outOfCredit : undefined) });
  const first = await ab('--send', '--concurrency', '1');
  expect(first).toMatchObject({ code: 2, stderr: expect.stringMatching(/1 of 2 stops[^]*failing.*No credit/) });
  const second = await ab('--send');
  expect(second).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('100% of replies need a correction in A and 0% in B, over 2 stops'),
  });
  expect((await ab('--send')).stdout).toBe(second.stdout);
  expect(server.requests.filter(({ status }) => status === 200)).toHaveLength(14);
  expect(readAbResult(readFileSync(out, 'utf8'))).toMatchObject({
    planned: 2,
    models: ['small-0001'],
    stops: { length: 2 },
  });
});

test('a judge that never rules is an error, and no result', async () => {
  const { ab, out } = await setUp({ choose: () => 'no idea' });
  expect(await ab('--send')).toMatchObject({ code: 2, stderr: expect.stringContaining('The model is failing') });
  expect(existsSync(out)).toBe(false);
});

test('--out never replaces a file of another kind', async () => {
  const { ab, server } = await setUp();
  expect(await ab('--send', '--out', 'runs/a.json')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Give another --out'),
  });
  expect(server.requests).toEqual([]);
});
