// What the shared run in fixtures/formats does not hold.
import { describe, expect, it } from 'vitest';
import { replay } from '../../replay/replay';
import { lines, readRun } from '../common/testing/trace';

const content = (text) => ({ content: [{ type: 'text', text }] });

describe('the stream', () => {
  const INIT = { type: 'system', subtype: 'init', apiKeySource: 'login', cwd: '/srv/shop', session_id: 'run' };
  const ASKS = { type: 'user', message: content('Go.') };
  const DONE = { type: 'result', subtype: 'success' };
  const says = (text, more) => ({ type: 'assistant', message: content(text), session_id: 'run', ...more });
  const call = (tool, args, result, call_id = tool) =>
    ['started', 'completed'].map((subtype) => ({
      type: 'tool_call',
      subtype,
      call_id,
      tool_call: { [`${tool}ToolCall`]: subtype === 'started' ? { args } : { args, result } },
    }));
  const runOf = (...records) => readRun(lines(INIT, ASKS, ...records));
  const traceOf = async (...records) => (await runOf(...records)).trace.slice(1);
  const outcomesOf = async (...records) => {
    const { info, events } = await runOf(...records);
    return replay(info, events).checks.map(({ outcome }) => outcome);
  };

  it('is not taken for Claude Code, however late its first call comes', async () => {
    const thought = Array(100).fill({
      type: 'thinking',
      subtype: 'delta',
      text: 'a',
      session_id: 'r',
      timestamp_ms: 1,
    });
    const { info, trace } = await readRun(
      lines(ASKS, ...thought, ...call('shell', { command: 'ls' }, { success: {} })),
    );
    expect([info.format, trace]).toEqual([
      'cursor-stream',
      ['prompt: Go.', `thinking: ${'a'.repeat(100)}`, '$ ls', 'ok 0:'],
    ]);
  });

  it.each([
    [{ success: { exitCode: 0, stdout: 'a', stderr: 'b', interleavedOutput: 'b\na' } }, 'ok 0: b\na'],
    [{ isBackground: false, failure: { exitCode: 2, stdout: 'a', stderr: 'b' } }, 'error 2: a\nb'],
    [{ failure: { exitCode: 1, outputHead: 'a', outputTail: 'z', elidedChars: 9 } }, 'error 1: a\n[…]\nz'],
    [{ failure: { exitCode: 143, signal: 'SIGTERM', stdout: 'a' } }, 'interrupted: a'],
    [{ failure: { aborted: true, abortReason: 'SHELL_ABORT_REASON_TIMEOUT' } }, 'timeout:'],
    [{ timeout: { timeoutMs: 10 } }, 'timeout:'],
    [{ rejected: { reason: 'Not allowed.' } }, 'denied: Not allowed.'],
    [{ success: { exitCode: 0, shellId: 7 }, isBackground: true }, 'running (7):'],
  ])("reads a command's result %j", async (result, expected) => {
    expect(await traceOf(...call('shell', { command: 'make' }, result))).toEqual(['$ make', expected]);
  });

  const LEFT = call('shell', { command: 'npm test' }, { success: { exitCode: 0, shellId: 7 }, isBackground: true });
  const news = (more) => [{ type: 'system', subtype: 'task_notification', task_id: '7', ...more }];
  const waits = (success) => call('await', { taskId: '7' }, { success });

  it.each([
    ['no news', [], 'unknown'],
    ['news of its success', news({ status: 'success' }), 'passed'],
    ['news of its failure', news({ status: 'error', detail: 'exit_code=1' }), 'failed'],
    ['news that it was aborted', news({ status: 'aborted' }), 'unknown'],
    ['a wait that sees it end', waits({ complete: { exitCode: 1 } }), 'failed'],
    ['a wait that does not', waits({ stillRunning: {} }), 'unknown'],
  ])('judges a background command after %s', async (_what, records, outcome) => {
    expect(await outcomesOf(...LEFT, ...records)).toEqual([outcome]);
  });

  it('does not take an output that went to a file for silence', async () => {
    const result = { success: { exitCode: 0, stdout: '', outputLocation: { filePath: 'out.txt' } } };
    expect(await outcomesOf(...call('shell', { command: 'npx tsc | cat' }, result))).toEqual(['unknown']);
  });

  it.each([
    ['edit', { diffString: '--- /dev/null\n+++ b/a.py\n@@ -1 +1 @@\n-\n+a', linesRemoved: 1 }, 'create a.py'],
    ['edit', { diffString: '+ a\n  \n+ b', linesRemoved: 0 }, 'create a.py'],
    ['edit', { diffString: '+ a\n  b', linesRemoved: 0, beforeFullFileContent: 'b' }, 'update a.py'],
    ['write', {}, 'create a.py'],
    ['delete', {}, 'delete a.py'],
  ])('reads the change of %s %j', async (tool, success, expected) => {
    expect((await traceOf(...call(tool, { path: 'a.py' }, { success })))[0]).toBe(expected);
  });

  it('joins a call whose id has a second line only at its start', async () => {
    const [started] = call('shell', { command: 'ls' }, {}, 'call-1\nfc_2');
    const [, completed] = call('shell', { command: 'ls' }, { success: {} }, 'call-1');
    expect(await traceOf(started, completed)).toEqual(['$ ls', 'ok 0:']);
  });

  it('reads a reply once, though it comes in pieces and then whole', async () => {
    const pieces = ['All ', 'done.'].map((text) => says(text, { timestamp_ms: 1 }));
    expect(await traceOf(...pieces, says('All done.'), DONE)).toEqual(['reply: All done.', 'stop']);
    expect(await traceOf(says('All '), says('done.'), DONE)).toEqual(['reply: All done.', 'stop']);
  });

  it('has no stop where the run was cut off or failed', async () => {
    expect(await traceOf(says('Next.'))).toEqual(['reply: Next.']);
    expect(await traceOf(says('Next.'), { type: 'result', subtype: 'error' })).toEqual([
      'reply: Next.',
      'notice error',
    ]);
  });
});

describe('a saved file', () => {
  const asks = (text) => ({
    role: 'user',
    message: content(`<timestamp>noon</timestamp>\n<user_query>\n${text}\n</user_query>`),
  });
  const says = (text) => ({ role: 'assistant', message: content(text) });
  const uses = (name, input) => ({ role: 'assistant', message: { content: [{ type: 'tool_use', name, input }] } });

  it('shows the edits, leaves every check unknown, and says why', async () => {
    const { info, events } = await readRun(
      lines(
        asks('Fix it.'),
        uses('StrReplace', { path: '/srv/shop/cart.py', old_string: '1', new_string: '2' }),
        uses('Delete', { path: '/srv/shop/tax.py' }),
        uses('Shell', { command: 'npx tsc --noEmit' }),
        uses('Shell', { command: 'pytest' }),
        says('All tests pass.'),
      ),
    );
    const { checks, edits, fires, summary } = replay(info, events);
    expect([info.format, info.title, edits.length]).toEqual(['cursor', 'Fix it.', 2]);
    expect(checks.map(({ outcome }) => outcome)).toEqual(['unknown', 'unknown']);
    expect(fires.filter(({ queued }) => queued)).toEqual([]);
    expect(summary.cannotRun).toContainEqual({
      mechanism: 'hand-back',
      why: expect.stringMatching(/no results/),
      partly: true,
    });
  });

  it('stops at a reply, unless the turn was aborted', async () => {
    const ended = (status) => ({ type: 'turn_ended', status });
    const resumes = { role: 'user', message: content('Continue from where you left off.') };
    const records = [asks('One.'), says('Done.\n\n[REDACTED]'), ended('success'), asks('Two.'), says('Next.')];
    expect((await readRun(lines(...records, ended('aborted'), resumes))).trace).toEqual([
      ...['prompt: One.', 'reply: Done.', 'stop?'],
      ...['prompt: Two.', 'reply: Next.', 'notice interrupt', 'notice system'],
    ]);
  });
});
