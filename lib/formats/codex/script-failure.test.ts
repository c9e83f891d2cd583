import { expect, it } from 'vitest';
import { ran, read, script } from '../testing/codex';

const run = (cmd) => `tools.exec_command({cmd: "${cmd}"})`;
const PATCH = 'tools.apply_patch("*** Begin Patch\\n*** Delete File: a.py\\n*** End Patch")';
const inTurn = (...calls) => calls.map((call) => `text(await ${call});`).join('\n');
const THREE = inTurn(run('make a'), run('make b'), run('make c'));
const FIRST = JSON.stringify({ exit_code: 0, output: 'made' });

const REJECTED = 'exec_command failed: CreateProcess { message: "Rejected(\\"approval request failed\\")" }';
const NAMED = "exec_command failed for `/bin/zsh -lc 'make b'`: CreateProcess";
const NO_MATCH = 'apply_patch verification failed: Failed to find expected lines';

it.each([
  ['its only call is blocked', inTurn(run('make')), [], ['Command blocked by PreToolUse hook: No.'], 'denied'],
  ['the error names the call', THREE, [], [FIRST, NAMED], 'ok denied denied'],
  ['the calls before it have records', THREE, [ran('exec-1', 'make a')], [FIRST, REJECTED], 'error denied denied'],
  ['nothing tells which call it was', THREE, [], [REJECTED], 'interrupted interrupted interrupted'],
  ['a patch does not apply', inTurn(PATCH, run('make')), [], [NO_MATCH], 'error denied'],
  [
    'its calls run side by side',
    `await Promise.all([${run('make b')}, ${run('make c')}])`,
    [],
    [NAMED],
    'denied interrupted',
  ],
  ['it does not compile', inTurn(PATCH, run('make')), [], ['SyntaxError: missing )'], 'denied denied'],
  ['its own code throws', inTurn(run('make')), [], ['SyntaxError: Bad JSON\n    at exec_main.mjs:1:9'], 'interrupted'],
])('knows how far a script got when %s', async (_when, source, ends, printed, wanted) => {
  const blocks = printed.with(-1, `Script error:\n${printed.at(-1)}`);
  const { events } = await read(script('c', source, ends, 'failed', blocks));
  expect(events.flatMap(({ type, status }) => (type === 'result' ? status : [])).join(' ')).toBe(wanted);
});
