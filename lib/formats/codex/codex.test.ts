import { describe, expect, it } from 'vitest';
import { isMove } from '../../evidence/edits/moves';
import { lines, readRun } from '../common/testing/trace';
import { fixture } from '../testing/bytes';
import { readScript } from './script';

const item = (payload: object) => ({ type: 'response_item', payload });
const event = (type: string, more: object = {}) => ({ type: 'event_msg', payload: { type, ...more } });
const message = (role: string, text: string, phase?: string) =>
  item({ type: 'message', role, phase, content: [{ text }] });
const header = { type: 'session_meta', payload: { id: 'one', cwd: '/srv/shop' } };
const asks = (text: string) => [event('task_started'), message('user', text), event('user_message', { message: text })];
const done = [message('assistant', 'Done.', 'final_answer'), event('task_complete', { last_agent_message: 'Done.' })];
const read = (...records: object[]) => readRun(lines(header, ...records));
const trace = async (...records: object[]) => (await read(...records)).trace;

function uses(name: string, input: object | string, output?: unknown, call_id = name) {
  const call =
    typeof input === 'string'
      ? { type: 'custom_tool_call', input }
      : { type: 'function_call', arguments: JSON.stringify(input) };
  const answer = output === undefined ? [] : [item({ type: `${call.type}_output`, call_id, output })];
  return [item({ ...call, name, call_id }), ...answer];
}

const PATCH = '*** Begin Patch\n*** Add File: a.py\n+x = 1\n*** Delete File: b.py\n*** End Patch';
const RUNNING = 'Chunk ID: 1\nWall time: 1.0 seconds\nProcess running with session ID 7\nOutput:\n..';

describe('messages', () => {
  const items = [message('user', 'Go'), message('assistant', 'Done.')];
  const events = [event('user_message', { message: 'Go' }), event('agent_message', { message: 'Done.' })];
  const completed = event('item_completed', { item: { type: 'UserMessage', content: [{ text: 'Go' }] } });
  it.each([
    ['items', items],
    ['events', events],
    ['items first', [items[0], events[0], items[1], events[1]]],
    ['events first', [events[0], items[0], events[1], items[1]]],
    ['completed items', [items[0], completed, items[1]]],
  ])('reads each once from %s', async (_how, records) => {
    const turn = [event('task_started'), ...(records as object[]), done[1]!];
    const once = ['prompt: Go', 'reply: Done.', 'stop'];
    expect(await trace(...turn, ...turn)).toEqual([...once, ...once]);
  });

  it('leaves out setup, and finds the request in an IDE prompt', async () => {
    const setup = ['# AGENTS.md instructions', '<environment_context>x</environment_context>'].map((text) =>
      message('user', text),
    );
    expect(await trace(...setup, ...asks('# Context from my IDE setup:\n## My request for Codex:\nGo\n'))).toEqual([
      'prompt: Go',
    ]);
  });

  it('starts no turn on a goal, on hook feedback or on words typed mid-turn', async () => {
    const { events, trace } = await read(
      ...asks('Go'),
      ...asks('Faster').slice(1),
      done[0]!,
      message('user', '<hook_prompt hook_run_id="1">a &lt; b</hook_prompt>'),
      ...done,
      event('task_started'),
      message('user', '<codex_internal_context source="goal">Carry on</codex_internal_context>'),
      ...done,
    );
    expect(trace.filter((line) => !line.startsWith('reply'))).toEqual([
      'prompt: Go',
      'aside: Faster',
      'stop?',
      'notice stop-hook',
      'stop',
      'notice system',
      'stop',
    ]);
    expect(events[4]).toMatchObject({ text: 'a < b' });
    expect(events.at(-1)!.turn).toBe(1);
  });

  it.each([
    [event('turn_aborted')],
    [event('task_complete', { error: { message: 'Limit' } })],
    [event('task_complete')],
    [event('token_count')],
  ])('sees no stop in commentary and then %j', async (ending) => {
    const found = await trace(...asks('Go'), message('assistant', 'Looking.', 'commentary'), ending, ...asks('On'));
    expect(found.filter((line) => line.startsWith('stop'))).toEqual([]);
  });

  it("tells the reviews of requests for approval from Codex's own work", async () => {
    const infoOf = async (subagent: unknown) =>
      (
        await readRun(
          lines({ ...header, payload: { ...header.payload, source: { subagent } } }, ...asks('Go'), ...done),
        )
      ).info;
    const [review, other] = [await infoOf({ other: 'guardian' }), await infoOf('review')];
    expect([review.agent, review.title, review.id]).toEqual([
      'Codex auto-review',
      'Reviews of requests for approval',
      other.id,
    ]);
    expect([other.agent, other.title]).toEqual(['Codex', 'Go']);
  });

  it("keeps a fork's own id, and reads the bare items of the oldest rollouts", async () => {
    expect((await read({ ...header, payload: { id: 'parent' } }, ...asks('Go'))).info.nativeId).toBe('one');
    const bare = lines(
      { id: 'x', timestamp: '2025-08-01T10:00:00Z', instructions: null },
      { record_type: 'state' },
      ...items.map(({ payload }) => payload),
    );
    expect(await readRun(bare)).toMatchObject({
      info: { format: 'codex' },
      trace: ['prompt: Go', 'reply: Done.', 'stop?'],
    });
  });
});

describe('tools', () => {
  it.each([
    [
      uses('shell', { command: ['bash', '-lc', 'make x'] }, '{"output":"no","metadata":{"exit_code":2}}'),
      '$ make x',
      'error 2: no',
    ],
    [
      uses('shell', { command: ['grep', 'a b'] }, 'exec command rejected by user'),
      "$ grep 'a b'",
      'denied: exec command rejected by user',
    ],
    [
      uses('shell_command', { command: 'cat x' }, 'Exit code: 0\nWall time: 1 seconds\nOutput:\nExit code: 1'),
      '$ cat x',
      'ok 0: Exit code: 1',
    ],
    [uses('exec_command', { cmd: 'make' }, RUNNING), '$ make', 'running (7): ..'],
    [uses('apply_patch', PATCH, 'Success.'), 'create a.py, delete b.py', 'ok: Success.'],
    [
      uses('shell', { command: ['bash', '-lc', `applypatch <<'E'\n${PATCH}\nE`] }, 'patch rejected'),
      'create a.py, delete b.py',
      'denied: patch rejected',
    ],
  ])('reads call %#', async (records, ...expected) => {
    expect(await trace(...records)).toEqual(expected);
  });

  it('says where a command ran, and whether it left the sandbox', async () => {
    const { events } = await read(
      ...uses('exec_command', { cmd: 'make', workdir: 'web', sandbox_permissions: 'require_escalated' }),
    );
    expect(events[0]).toMatchObject({ action: { cwd: '/srv/shop/web', elevated: true } });
  });

  it('reports the end of a job that nobody polled, and leaves it to a poll that is waiting', async () => {
    const started = uses('exec_command', { cmd: 'make' }, RUNNING);
    const end = event('exec_command_end', { process_id: '7', exit_code: 1, aggregated_output: '..F' });
    const [poll, answer] = uses(
      'write_stdin',
      { session_id: 7 },
      'Wall time: 1 seconds\nProcess exited with code 1\nOutput:\nF',
    );
    expect((await trace(...started, end)).slice(2)).toEqual(['job error 1 (7): F']);
    expect((await trace(...started, poll!, end, answer!)).slice(2)).toEqual(['poll 7', 'error 1 (7): F']);
  });
});

describe('scripts', () => {
  const two =
    'const all = await Promise.all([tools.exec_command({cmd: "make a"}), tools.exec_command({cmd: "make b"})]);';
  const printed = (state: string, ...texts: string[]) =>
    [`Script ${state}\nWall time 1.0 seconds\nOutput:\n`, ...texts].map((text) => ({ text }));
  const results = async (...records: object[]) => (await trace(...records)).slice(2);

  it.each([
    ["tools.exec_command({ \"cmd\": 'a\\n\\'b', yield_time_ms: 5 })", ["a\n'b"]],
    [
      '// tools.exec_command({cmd: "no"})\ntext("tools.x({cmd: 1})"); const c = `a`; tools.exec_command({cmd: c})',
      ['a'],
    ],
    ['for (const cmd of ["a", "b"]) await tools.exec_command({cmd})', ['a', 'b']],
    [
      '["a"].map((f) => tools.exec_command({cmd: `cat ${f}`}), tools.exec_command({cmd: "cat " + f}))',
      [undefined, undefined],
    ],
  ])('finds the commands in %s', (source, commands) => {
    expect(readScript(source).calls.map(({ args }) => args.cmd)).toEqual(commands);
  });

  it('gives each command its own id and output, and an exit code only where one is printed', async () => {
    const { events, trace } = await read(
      ...uses('exec', two, printed('completed', 'A', '{"output":"B","exit_code":1}')),
    );
    expect(trace).toEqual(['$ make a', '$ make b', 'ok: A', 'error 1: B']);
    expect(events.at(-1)).toMatchObject({ callId: 'exec#2' });
  });

  it('splits joined output at its dividers, and gives output with none to no command', async () => {
    expect(await results(...uses('exec', two, printed('completed', '--- 1 ---\nA\n--- 2 ---\nB')))).toEqual([
      'ok: A',
      'ok: B',
    ]);
    expect(await results(...uses('exec', two, printed('completed', 'A or B')))).toEqual([
      'ok:',
      'ok:',
      'notice system',
    ]);
  });

  it("takes exit codes from Codex's own records", async () => {
    const [call, answer] = uses('exec', two, printed('completed', 'A', 'B'));
    const end = {
      type: 'CommandExecution',
      command: ['/bin/zsh', '-lc', 'make b'],
      exit_code: 2,
      aggregated_output: 'B',
    };
    expect(await results(call!, event('item_completed', { item: end }), answer!)).toEqual(['ok: A', 'error 2: B']);
  });

  it('answers a script that outlasts its call when a wait sees it end', async () => {
    const found = await results(
      ...uses('exec', two, printed('running with cell ID 3', 'A')),
      ...uses('wait', { cell_id: '3' }, printed('completed', 'B')),
    );
    expect(found).toEqual(['other', 'ok: A', 'ok: B', 'ok: Script completed']);
  });

  it('reads a patch in a script, and does not count one whose script failed', async () => {
    const source = `const patch = ${JSON.stringify(PATCH)};\ntext(await tools.apply_patch(patch));`;
    expect(await trace(...uses('exec', source, printed('completed', '{}')))).toEqual([
      'create a.py, delete b.py',
      'ok: {}',
    ]);
    expect((await trace(...uses('exec', source, printed('failed', 'Script error:'))))[1]).toBe('error:');
  });
});

it('reads exec --json, turn by turn', async () => {
  const text = fixture('promptless/codex-exec.jsonl');
  const { events, trace } = await readRun(text + text);
  const edit = 'update /srv/shop/cart.py';
  const test = ['$ python3 -m unittest', 'error 1: F'];
  expect(trace.slice(0, 10).map((line) => line.split('\n')[0])).toEqual([
    ...test,
    edit,
    'error:',
    edit,
    'ok:',
    ...test,
    'reply: Fixed: the total is right now.',
    'stop',
  ]);
  expect(events[11]).toMatchObject({ type: 'result', turn: 2, callId: 'item_0~2' });
});

it('takes a file that exec --json adds after a deletion for no rename', async () => {
  const changes = [
    { path: 'test_old.py', kind: 'delete' },
    { path: 'test_new.py', kind: 'add' },
  ];
  const completed = { type: 'item.completed', item: { id: 'one', type: 'file_change', changes, status: 'completed' } };
  const { events } = await readRun(lines({ type: 'thread.started', thread_id: 'a' }, completed));
  const [deleted, added] = events[0].action.changes;
  expect([deleted.op, added.op, isMove(deleted, added)]).toEqual(['delete', 'create', false]);
});
