import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bundleFiles } from '../formats/bundle';
import { findBundles } from './bundles';
import { packageRoot } from './package';
import { builtCli, folderOf, jsonLines } from './testing/cli';
import { localServer } from './testing/server';

const [RUN, CHILD, OTHER] = ['0a1b2c3d', '1a1b2c3d', '2a1b2c3d'].map((id) => `${id}-0000-4000-8000-00000000000a`);

describe.each([
  ['Claude Code', ['run.jsonl', 'run/subagents/agent-a1.jsonl'], 'other.jsonl'],
  ['Gemini CLI', ['chats/session-2026-05-04T10-30-0a1b2c3d.jsonl', `chats/${RUN}/a1.jsonl`], `chats/${OTHER}/a.jsonl`],
  ['Qwen Code', [`chats/${RUN}.jsonl`, `subagents/${RUN}/agent-a1.jsonl`], `subagents/${OTHER}/agent-a2.jsonl`],
  ['Kimi Code', ['agents/main/wire.jsonl', 'agents/agent-0/wire.jsonl'], 'agents/old/wire.jsonl'],
  [
    'Grok Build',
    [`${RUN}/updates.jsonl`, `${RUN}/subagents/${CHILD}/meta.json`, `${CHILD}/updates.jsonl`],
    `${OTHER}/updates.jsonl`,
  ],
  ['Harbor', ['t/agent/trajectory.json', 't/agent/trajectory.cont-1.json', 't/result.json'], 't/agent/notes.json'],
  ['SWE-agent', ['run/bug/bug.traj', 'logs/bug/report.json'], 'logs/other/report.json'],
])('a named transcript of %s', (_agent, together, neighbour) => {
  /** A folder above the run may have any name, also one that an agent uses. */
  const rootOf = () =>
    join(
      folderOf(Object.fromEntries([...together, neighbour].map((name) => [`subagents/x/${name}`, '']))),
      'subagents/x',
    );

  test('brings what belongs with it, and no neighbour', async () => {
    const root = rootOf();
    const { bundles } = await findBundles([join(root, together[0])]);
    expect(bundles.map((bundle) => bundle.map(({ path }) => relative(root, path)))).toEqual([together]);
  });

  test('is offered to the page under paths that put it together again', async () => {
    const { ask } = await localServer({ paths: [join(rootOf(), together[0])] });
    const bundles = bundleFiles(JSON.parse((await ask('/api/inputs')).text).files);
    expect(bundles.map((bundle) => bundle.map(({ path }) => basename(path)))).toEqual([
      together.map((path) => basename(path)),
    ]);
    expect(bundles[0][0].path).not.toContain('subagents/x');
  });
});

test('named trials are offered under paths that keep their results apart', async () => {
  const files = ['a/agent/trajectory.json', 'a/result.json', 'b/agent/trajectory.json', 'b/verifier/reward.txt'];
  const root = folderOf(Object.fromEntries(files.map((name) => [name, ''])));
  const { ask } = await localServer({ paths: [join(root, files[0]), join(root, files[2])] });
  const bundles = bundleFiles(JSON.parse((await ask('/api/inputs')).text).files);
  expect(bundles.map((bundle) => bundle.map(({ path }) => path))).toEqual([files.slice(0, 2), files.slice(2)]);
});

test.each([
  ['trials', ['a/agent/trajectory.json'], ['b/agent/claude-code.txt']],
  ['OpenHands runs', ['a/events/event-00000-x.json', 'a/events/event-00001-y.json'], ['b/events/event-00000-z.json']],
])('named folders of one name are offered apart: %s', async (_, ...runs) => {
  const root = folderOf(Object.fromEntries([...runs.flat(), 'c/d/other/run.jsonl'].map((name) => [name, ''])));
  const paths = [...runs.map(([first]) => dirname(first)), 'c/d/other'].map((path) => join(root, path));
  const { ask } = await localServer({ paths });
  const bundles = bundleFiles(JSON.parse((await ask('/api/inputs')).text).files);
  expect(bundles.map((bundle) => bundle.map(({ path }) => path))).toEqual([...runs, ['other/run.jsonl']]);
});

describe('scan reads a run alike from any folder', () => {
  const cli = builtCli();
  const scan = async (path, cwd) => jsonLines((await cli.run(['scan', path, '--json'], { cwd })).stdout);

  test.each(['claude-code', 'gemini-cli', 'qwen-code', 'kimi-code', 'grok-build'])('%s', async (agent) => {
    const saved = join(packageRoot(), 'fixtures/agents', agent, 'saved');
    const [whole] = await scan('.', saved);
    expect(whole.checks.some((check) => check.agent)).toBe(true);
    const path = basename(whole.path);
    expect(await scan(path, join(saved, dirname(whole.path)))).toEqual([{ ...whole, path }]);
  });

  test('a database, with the log beside it', async () => {
    const copy = (name) => [name, readFileSync(join(packageRoot(), 'fixtures/sqlite', name))];
    const root = folderOf(Object.fromEntries(['logged.db', 'logged.db-wal'].map(copy)));
    const { bundles } = await findBundles([join(root, 'logged.db')]);
    expect(bundles.map((files) => files.map(({ path }) => basename(path)))).toEqual([['logged.db', 'logged.db-wal']]);
  });

  test('a folder that is named by a dot', async () => {
    const saved = join(packageRoot(), 'fixtures/agents/gemini-cli/saved');
    const [whole] = await scan('.', saved);
    expect(await scan('.', join(saved, dirname(whole.path)))).toEqual([{ ...whole, path: basename(whole.path) }]);
  });

  test("a trial's copies of one run", async () => {
    const copy = (name) => readFileSync(join(packageRoot(), 'fixtures/formats', name));
    const trial = folderOf({ 'agent/trajectory.json': copy('atif.json'), 'agent/pi.txt': copy('pi.jsonl') });
    expect(await scan('.', join(trial, 'agent'))).toMatchObject([{ path: 'pi.txt' }]);
    expect(await scan('trajectory.json', join(trial, 'agent'))).toMatchObject([{ format: 'atif' }]);
  });

  test.each([
    ['agent/trajectory.json', 'atif.json', { 'verifier/reward.txt': '1' }],
    ['bug/bug.traj', 'swe-agent.traj', { 'bug/report.json': { bug: { resolved: true } } }],
  ])('%s with its result', async (path, fixture, result) => {
    const trial = folderOf({ [path]: readFileSync(join(packageRoot(), 'fixtures/formats', fixture)), ...result });
    expect(await scan(basename(path), join(trial, dirname(path)))).toMatchObject([{ hiddenTests: { passed: true } }]);
  });
});
