import { describe, expect, it } from 'vitest';
import recorded from '../../../fixtures/mcp/answers.json';
import { replay } from '../../library/replay';
import { readRun } from '../common/testing/trace';
import { answers, calls, saved, says, user } from '../testing/claude';

const records = (prefix, steps) =>
  steps.flatMap(({ name, input, content, isError = false }, at) => [
    calls(`call ${at}`, prefix + name, input),
    answers(`call ${at}`, content, content, isError),
  ]);
const read = (prefix, ...steps) => readRun(saved([user('Go'), ...records(prefix, steps), says('Done.')]));
const only = async (prefix, step) => {
  const [, { action }, result] = (await read(prefix, step)).events;
  return { action, result };
};
const CART = '/srv/shop/cart.js';

describe("Zed's adapter", () => {
  const { zed } = recorded;
  const ZED = 'mcp__acp__';

  it.each([
    ['passes', 'ok', 0, 'fine\n'],
    ['fails', 'error', 3, 'broken\n'],
    ['signalled', 'interrupted', undefined, 'begun\n'],
    ['timesOut', 'timeout', undefined, 'begun\n'],
    ['long', 'ok', 0, '\n95\n96\n97\n98\n99\n100\n', undefined, true],
    ['starts', 'running', undefined, '', 'terminal-6'],
    ['polls', 'running', undefined, 'begun\n', 'terminal-6'],
    ['waits', 'error', 1, 'broken\n', 'terminal-6'],
    ['kills', 'interrupted', undefined, '', 'terminal-7'],
    ['pollsKilled', 'interrupted', undefined, '', 'terminal-7'],
  ])('reads the answer %s', async (label, status, exitCode, output, jobId = undefined, truncated = undefined) => {
    const { result } = await only(ZED, zed[label]);
    expect([result.status, result.exitCode, result.output, result.jobId, result.truncated]).toEqual([
      status,
      exitCode,
      output,
      jobId,
      truncated,
    ]);
  });

  it.each([
    ['write', { kind: 'edit', changes: [{ path: CART, op: 'create', after: 'let total = 1;\n' }] }, 'ok'],
    ['edit', { kind: 'edit', changes: [{ path: CART, op: 'update', before: '1', after: '2' }] }, 'ok'],
    ['missedEdit', { kind: 'edit' }, 'error'],
    ['read', { kind: 'read', path: CART }, 'ok'],
    ['passes', { kind: 'shell', command: 'echo fine', cwd: '/srv/shop' }, 'ok'],
    ['starts', { kind: 'shell', background: true }, 'running'],
    ['kills', { kind: 'poll', jobId: 'terminal-7', input: '\x03' }, 'interrupted'],
    ['pollsNothing', { kind: 'poll', jobId: 'terminal-99' }, 'error'],
  ])('reads the call %s', async (label, action, status) => {
    expect(await only(ZED, zed[label])).toMatchObject({ action, result: { status } });
  });

  it('reads the names and unmarked errors of early versions', async () => {
    const { content } = zed.missedEdit;
    const step = { name: 'edit', input: { abs_path: CART, old_string: '7', new_string: '2' }, content };
    expect(await only(ZED, step)).toMatchObject({ action: { changes: [{ path: CART }] }, result: { status: 'error' } });
    const kills = { ...zed.kills, name: 'KillBash', input: { id: 'terminal-7' } };
    expect((await only(ZED, kills)).action).toEqual({ kind: 'poll', jobId: 'terminal-7', input: '\x03' });
  });

  it.each([
    ['a fault of the server', { content: 'Lost the editor', isError: true }, 'interrupted'],
    ['a refusal', { content: "The user doesn't want to proceed.", isError: true }, 'denied'],
    ['a negative code', { content: zed.fails.content[0].text.replace('3', '-1') }, 'interrupted'],
  ])('takes %s for no failure of the command', async (_, answer, status) => {
    const { result } = await only(ZED, { ...zed.fails, ...answer });
    expect([result.status, result.exitCode]).toEqual([status, undefined]);
  });

  it.each([
    ['in a terminal', [{ ...zed.fails, input: { command: 'npm test' } }]],
    ['as a job', [{ ...zed.starts, input: { command: 'npm test', run_in_background: true } }, zed.polls, zed.waits]],
  ])('hands back a check that failed %s after an edit', async (_, steps) => {
    const { info, events } = await read(ZED, zed.edit, ...steps);
    const fire = replay(info, events).fires.find(({ mechanism }) => mechanism === 'hand-back');
    expect(fire).toMatchObject({ title: 'npm test failed', hints: ['claims-success'] });
  });

  // Made by a version that knew none of these tools. The second has ids that repeat, so its output counts too.
  it.each([
    ['random', (text) => text, '5b5c5699acb7061d'],
    ['counted', (text) => text.replace(/toolu_\w+/g, 'call_1'), 'a78e1e65df82c722'],
  ])('keeps the moment of a stop after calls with %s ids', async (_, withIds, moment) => {
    const text = saved([user('Go'), ...records(ZED, [zed.edit, zed.fails, zed.long]), says('Done.')]);
    expect((await readRun(withIds(text))).events.at(-1)).toMatchObject({ type: 'stop', moment });
  });
});

describe('the filesystem server', () => {
  it.each([
    ['write', { kind: 'edit', changes: [{ path: CART, op: 'create' }] }, 'ok'],
    ['edit', { kind: 'edit', changes: [{ path: CART, op: 'update', before: '1', after: '2' }] }, 'ok'],
    ['missedEdit', { kind: 'edit' }, 'error'],
    ['dryRun', { kind: 'other' }, 'ok'],
  ])('reads the call %s', async (label, action, status) => {
    expect(await only('mcp__filesystem__', recorded.filesystem[label])).toMatchObject({ action, result: { status } });
  });

  it("takes another server's write_file for no edit of the project", async () => {
    expect((await only('mcp__dropbox__', recorded.filesystem.write)).action.kind).toBe('other');
  });
});

describe('Serena', () => {
  const step = (name, input, content = '') => ({ name, input: { relative_path: 'cart.js', ...input }, content });

  it.each([
    ['replace_symbol_body', { name_path: 'total', body: 'b' }, { op: 'update', after: 'b' }],
    ['create_text_file', { content: 'b' }, { op: 'create', after: 'b' }],
    ['replace_content', { needle: 'a', repl: 'b', mode: 'literal' }, { op: 'update', before: 'a', after: 'b' }],
    ['replace_content', { needle: 'a.*', repl: 'b', mode: 'regex' }, { op: 'update', after: 'b' }],
    ['delete_lines', { start_line: 1, end_line: 2 }, { op: 'update' }],
  ])('reads %s with %j', async (name, input, change) => {
    const { action } = await only('mcp__serena__', step(name, input));
    expect(action).toEqual({ kind: 'edit', changes: [{ path: CART, ...change }] });
  });

  it.each(['mcp__plugin_serena_serena__', 'serena_', 'serena-', ''])('is known with the prefix %j', async (prefix) => {
    expect((await only(prefix, step('rename_symbol', {}))).action.kind).toBe('edit');
  });

  it('takes an error in an unmarked answer for no edit, and a search for none', async () => {
    expect((await only('mcp__serena__', step('replace_regex', {}, 'Error: no match'))).result.status).toBe('error');
    expect((await only('mcp__serena__', step('find_symbol', {}))).action.kind).toBe('other');
  });
});
