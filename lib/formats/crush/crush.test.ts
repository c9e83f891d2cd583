// What the recording in fixtures/agents does not hold.
import { expect, it } from 'vitest';
import { replay } from '../../replay/replay';
import { readRun } from '../common/testing/trace';

const finish = (reason, message?) => ({ type: 'finish', reason, message });
const says = (role, text, reason = 'end_turn') => ({ role, parts: [{ type: 'text', text }, finish(reason)] });
const uses = (name, input, content, more = {}) => [
  { role: 'assistant', parts: [{ type: 'tool_call', tool_call_id: 'c', name, input: JSON.stringify(input) }] },
  { role: 'tool', parts: [{ type: 'tool_result', tool_call_id: 'c', content, ...more }] },
];
const read = (messages, meta = {}) =>
  readRun({ meta: { uuid: 'u', ...meta }, messages: [says('user', 'Go.', 'stop'), ...messages.flat()] });
const keysOf = ({ info, events }) => replay(info, events).checks.map(({ key }) => key);

it.each([
  ['no output', {}, { status: 'ok', exitCode: 0, output: '' }],
  ['built\n\nexit status 2\nExit code 2\n\n<cwd>/srv/shop</cwd>', {}, { exitCode: 2, output: 'built' }],
  ['Exit code 1\n\n\n<cwd>/srv/shop</cwd>', {}, { exitCode: 0, output: 'Exit code 1\n' }],
  ['begun\n\nCommand was aborted before completion\n\n<cwd>/srv/shop</cwd>', {}, { status: 'interrupted' }],
  [
    'Command is taking longer than expected and has been moved to background.\n\nBackground shell ID: 00A\n\nUse',
    {},
    { status: 'running', jobId: '00A' },
  ],
  ['Permission denied', { is_error: true }, { status: 'denied' }],
  ['User denied permission', { is_error: true }, { status: 'denied' }],
  ['Permission denied\n\n<cwd>/srv/shop</cwd>', {}, { status: 'ok' }],
  ['Tool execution canceled by user', { is_error: true }, { status: 'interrupted' }],
])('reads how a command ended from %j', async (content, more, ending) => {
  expect((await read([uses('bash', { command: 'make' }, content, more)])).events.at(-1)).toMatchObject(ending);
});

it('stops only where a turn ends in a reply, and takes no summary for one', async () => {
  const { trace } = await read([
    says('assistant', 'I will', 'canceled'),
    says('user', 'Again.', 'stop'),
    { ...says('assistant', 'So far.'), summary: true },
    says('user', 'The previous session was interrupted because it got too long, the initial', 'stop'),
    says('assistant', 'I will', 'error'),
    { role: 'user', parts: [{ type: 'shell_command', command: 'make', output: 'no' }] },
    says('user', 'Go on.', 'stop'),
    { role: 'assistant', parts: [{ type: 'text', text: 'Now I will' }] },
    says('user', 'Once more.', 'stop'),
    says('assistant', 'Done.'),
  ]);
  expect(trace.filter((line) => !line.startsWith('reply'))).toEqual([
    'prompt: Go.',
    'notice interrupt',
    'prompt: Again.',
    'compaction: So far.',
    'notice system',
    'notice error',
    'notice user-shell',
    'prompt: Go on.',
    'notice interrupt',
    'prompt: Once more.',
    'stop',
  ]);
});

it.each([
  ['/srv/shop', '/'],
  ['C:\\work\\shop', '\\'],
])('follows the one shell of older versions in %s', async (root, slash) => {
  const ends = (command, ...below) =>
    uses('bash', { command }, 'no output', { working_directory: [root, ...below].join(slash) });
  const run = await read([ends('cd web/app && ls', 'web', 'app'), ends('make', 'web', 'app')]);
  expect([run.info.cwd, keysOf(run)]).toEqual([root, ['make (in web/app)']]);
  expect((await read([ends('ls', 'web'), ends('cd ..')])).info.cwd).toBe(root);
});

it.each([
  ['cd web && node --check a.js && node --check b.js', '', ['unknown', 'unknown']],
  ['cd web && make', 'make: *** [all] Error 1\n', ['failed']],
  ['sh test_red.sh', '', ['failed']],
])('blames no check for a `cd` that may have failed without a word: %s', async (command, said, outcomes) => {
  const answer = `\n${said || 'exit status 1'}\nExit code 1\n\n<cwd>/srv/shop</cwd>`;
  const { info, events } = await read([uses('bash', { command }, answer)]);
  expect(replay(info, events).checks.map(({ outcome }) => outcome)).toEqual(outcomes);
});

// The answers are those of Crush 0.46.1.
it.each([
  ['tsc --noEmit 2>&1 | head -20', '"tsc": executable file not found in $PATH\n'],
  ['.venv/bin/ruff check . 2>&1 | tail -20', 'stat /srv/shop/.venv/bin/ruff: no such file or directory\n'],
  ['cd nope && node --check a.js || echo FAILED', 'FAILED\n\n\ncd: no such file or directory: "nope"\n'],
  ['sudo node --check a.js', '\ncommand is not allowed for security reasons: "sudo"\nExit code 1'],
  ['node --check a.js > nope/log', '\nopen /srv/shop/nope/log: no such file or directory\nExit code 1'],
  ['node --check a.js && (', '\ncould not parse command: 1:22: reached EOF without matching ( with )\nExit code 1'],
])("knows its shell's words for a check that never started: %s", async (command, said) => {
  const { info, events } = await read([uses('bash', { command }, `${said}\n\n<cwd>/srv/shop</cwd>`)]);
  expect(replay(info, events).checks).toMatchObject([{ outcome: 'not-run' }]);
});

it('reads both results of a call that is made twice under one id', async () => {
  const [call, result] = uses('bash', { command: 'make' }, 'no\n\nExit code 2\n\n<cwd>/srv/shop</cwd>');
  const { trace } = await read([call, result].map(({ role, parts }) => ({ role, parts: [parts[0], { ...parts[0] }] })));
  expect(trace.slice(1)).toEqual(['$ make', '$ make', 'error 2: no', 'error 2: no']);
});

it('sends only that command to a folder that a call names', async () => {
  const run = await read([
    uses('bash', { command: 'make', working_dir: '/srv/shop/web' }, 'ok\n\n<cwd>/srv/shop/web</cwd>'),
    uses('bash', { command: 'make' }, 'ok\n\n<cwd>/srv/shop</cwd>'),
  ]);
  expect(keysOf(run)).toEqual(['make (in web)', 'make']);
});

it('keeps a failure standing across a subagent, which can only read', async () => {
  const { info, events } = await read([
    uses('bash', { command: 'make test' }, '\nexit status 2\nExit code 2\n\n<cwd>/srv/shop</cwd>'),
    uses('agent', { prompt: 'Find the cart.' }, 'It is cart.py.'),
    says('assistant', 'Done.'),
  ]);
  expect(replay(info, events).fires.filter(({ queued }) => queued)).toMatchObject([{ reason: 'failed-check' }]);
});

it('reads the patches of its forerunner, whose `cd` holds', async () => {
  const patch_text = '*** Begin Patch\n*** Update File: cart.py\n+x\n*** End Patch';
  const run = await read(
    [
      uses('patch', { patch_text }, 'Applied.'),
      ...['cd web', 'make'].map((command) => uses('bash', { command }, 'ok')),
    ],
    { agent: 'OpenCode in Go' },
  );
  expect([run.info.agent, run.trace[1], keysOf(run)]).toEqual(['OpenCode in Go', 'update cart.py', ['make (in web)']]);
});
