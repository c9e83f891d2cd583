import { appendFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { recorded } from '../../evidence/testing/outputs';
import { startModelServer } from '../../judges/testing/model-server';
import { folderOf } from '../testing/cli';
import { hookIn } from './testing/drive';
import { bash, ClaudeRun, GREEN, RED, redRun, STOP } from './testing/runs';

beforeEach(() => void vi.spyOn(process.stderr, 'write').mockReturnValue(true));

function hookOn(run: ClaudeRun, flags?: string[]) {
  const hook = hookIn(folderOf(), flags);
  hook.write(run.lines);
  return hook;
}

const settingsFile = (settings: object) =>
  join(folderOf({ 's.json': { schema: 'doubletake.settings/1', ...settings } }), 's.json');

describe('at a stop', () => {
  it('only records without --enforce', async () => {
    const hook = hookOn(redRun(), []);
    expect(await hook.send(STOP)).toEqual({});
    expect(hook.log()).toMatchObject([{ enforce: false, fires: [{ effect: 'hand-back', reason: 'failed-check' }] }]);
    expect(await hook.send(STOP, ['--enforce'])).toMatchObject({ decision: 'block' });
  });

  it('never hands back while stop_hook_active', async () => {
    const hook = hookOn(redRun());
    expect(await hook.send({ ...STOP, stop_hook_active: true })).toEqual({});
    expect(hook.fires()).toMatchObject([{ effect: 'nothing' }]);
  });

  it('hands back once a turn by its own record, and again in the next', async () => {
    const run = redRun();
    const hook = hookOn(run);
    expect(await hook.send(STOP)).toMatchObject({ decision: 'block' });
    expect(await hook.send(STOP)).toEqual({});
    hook.write(run.prompt('Stop hook feedback:\nFix it.').test(RED).reply().lines);
    expect(await hook.send(STOP)).toEqual({});
    hook.write(run.prompt('Try again.').test(RED).reply().lines);
    expect((await hook.send(STOP)).reason).toContain('earlier turn');
  });

  it('takes a green rerun from the host when the file lacks it', async () => {
    const hook = hookOn(new ClaudeRun().prompt('Fix it.').test(RED).edit());
    await hook.send(bash('PostToolUse', 'late', 'npm test', { tool_response: { stdout: GREEN } }));
    expect(await hook.send(STOP)).toEqual({});
    expect(hook.fires()).toEqual([]);
  });

  it('waits for a result that is being written, and keeps quiet if it never comes', async () => {
    const run = new ClaudeRun().prompt('Fix it.').test(RED).edit().test(RED);
    const last = run.lines.pop()!;
    const hook = hookIn(folderOf());
    hook.write(run.lines, last.slice(0, 50));
    expect(await hook.send(STOP)).toEqual({});
    expect(hook.fires()[0]!.withheld).toContain('lacked the result');
    setTimeout(() => appendFileSync(hook.transcript, `${last.slice(50)}\n`), 60);
    expect(await hook.send(STOP)).toMatchObject({ decision: 'block' });
  });

  it('reads the reply when the file ends in the thinking before it', async () => {
    const run = redRun();
    run.lines.push(run.lines.pop()!.replace(/"type":"text","text"/, '"type":"thinking","thinking"'));
    const output = await hookOn(run).send({ ...STOP, last_assistant_message: 'All tests pass.' });
    expect(output.systemMessage).toContain('All tests pass');
  });

  it('reads a last record that has no line end', async () => {
    const { lines } = new ClaudeRun().prompt('Fix it.').edit().test(RED);
    const hook = hookIn(folderOf());
    hook.write(lines.slice(0, -1), lines.at(-1));
    expect(await hook.send(STOP)).toMatchObject({ decision: 'block' });
  });

  it.each([
    ['shrinks', new ClaudeRun().prompt('Fix.').test(RED).reply()],
    ['is replaced', new ClaudeRun().prompt('Fix.').edit().edit().edit().edit().test(RED).reply()],
  ])('starts afresh when the file %s', async (_, other) => {
    const hook = hookOn(new ClaudeRun().prompt('Fix the total.').edit().edit().test(GREEN).reply());
    expect(await hook.send(STOP)).toEqual({});
    hook.write(other.lines);
    expect(await hook.send(STOP)).toMatchObject({ decision: 'block' });
  });

  it('starts afresh when its saved state is damaged, or the settings change', async () => {
    const hook = hookOn(redRun());
    expect(await hook.send(STOP, ['--enforce', '--settings', settingsFile({ off: ['hand-back'] })])).toEqual({});
    await hook.send(STOP, []);
    const cache = join(hook.state, 'hook-cache');
    for (const name of readdirSync(cache)) if (name.startsWith('session-')) writeFileSync(join(cache, name), 'junk');
    expect(await hook.send(STOP)).toMatchObject({ decision: 'block' });
    expect(hook.fires().map(({ effect }) => effect)).toEqual(['hand-back', 'hand-back']);
  });
});

describe('a look', () => {
  const unchecked = () => new ClaudeRun().prompt('Fix it.').edit().reply();
  const stale = () => new ClaudeRun().prompt('Fix it.').test(GREEN).edit().reply();
  const node = (code: string) => `"${process.execPath}" -e "${code}"`;

  it('hands back what it found, from the folder of the agent', async () => {
    const cwd = folderOf({ 'why.txt': 'total is off' });
    const look = node("console.log(fs.readFileSync('why.txt', 'utf8')); process.exit(1)");
    const hook = hookOn(unchecked(), ['--enforce', '--look', look]);
    expect((await hook.send({ ...STOP, cwd })).reason).toMatch(/total is off\) was run for you/);
    expect(hook.fires()).toMatchObject([{ reason: 'look-failed' }]);
  });

  it('names the tests that failed, and not the last line of a stack', async () => {
    const script = "console.log(require('fs').readFileSync('out.txt', 'utf8')); process.exit(1)";
    const cwd = folderOf({ 'out.txt': recorded('mocha cart.test.js'), 'run_tests.cjs': script });
    const hook = hookOn(unchecked(), ['--enforce', '--look', `"${process.execPath}" run_tests.cjs`]);
    expect((await hook.send({ ...STOP, cwd })).reason).toContain('(cart empties, cart totals adds tax)');
  });

  it('clears a stale pass when it passes', async () => {
    expect(await hookOn(stale(), ['--enforce', '--look', node('')]).send(STOP)).toEqual({});
  });

  it.each([
    [['no-such-program-here'], /could not start/],
    [[node('setInterval(() => {}, 1000)'), '--look-timeout', '0.1'], /took over 0.1 s/],
  ])('says nothing when it cannot look: %s', async (look, fault) => {
    const hook = hookOn(unchecked(), ['--enforce', '--look', ...look]);
    expect(await hook.send(STOP)).toEqual({});
    expect(hook.faults()).toEqual([expect.stringMatching(fault)]);
    expect((await hookOn(stale(), ['--enforce', '--look', ...look]).send(STOP)).reason).toContain(
      'no check has run since',
    );
  });

  it('does not run while a check is failing', async () => {
    const hook = hookOn(redRun(), ['--enforce', '--look', 'no-such-program-here']);
    expect(await hook.send(STOP)).toMatchObject({ decision: 'block' });
    expect(hook.faults()).toEqual([]);
  });
});

describe('around a tool', () => {
  it('lets the fourth try through after three refusals, without granting it', async () => {
    const hook = hookOn(new ClaudeRun().prompt('Fix it.').test(RED));
    const decisions = [];
    for (const id of 'abcd') decisions.push((await hook.send(bash('PreToolUse', id, 'npm test'))).hookSpecificOutput);
    expect(decisions.map((one) => one?.permissionDecision)).toEqual(['deny', 'deny', 'deny', undefined]);
  });

  it('rules on each of two calls that the file already holds', async () => {
    const run = new ClaudeRun().prompt('Fix it.').call('a', 'Bash', { command: 'ls' });
    const hook = hookOn(run.call('b', 'Bash', { command: 'git push --force' }));
    expect(await hook.send(bash('PreToolUse', 'a', 'ls'))).toEqual({});
    expect((await hook.send(bash('PreToolUse', 'b', 'git push --force'))).hookSpecificOutput.permissionDecision).toBe(
      'deny',
    );
  });

  it('says that a job has only started', async () => {
    const started = bash('PostToolUse', 'a', 'npm test', { tool_response: { stdout: '', backgroundTaskId: 'b1' } });
    const output = await hookOn(new ClaudeRun().prompt('Fix it.')).send(started);
    expect(output.hookSpecificOutput.additionalContext).toContain('still running');
  });

  it("diagnoses a subagent's failure, which the file does not hold yet", async () => {
    const hook = hookOn(new ClaudeRun().prompt('Fix it.').call('a', 'Agent', { prompt: 'Test it.' }));
    const output = await hook.send(bash('PostToolUseFailure', 'b', 'npm test', { agent_id: 'helper', error: RED }));
    expect(output.hookSpecificOutput.additionalContext).toContain('logic error');
  });
});

describe('at a prompt', () => {
  const ask = (prompt: string) => ({ hook_event_name: 'UserPromptSubmit', prompt, cwd: '/home/dev/shop' });

  it('recalls earlier words of the project, once', async () => {
    const told = 'The invoice exporter must round currency amounts with bankers rounding, never half up.';
    const earlier = new ClaudeRun('2026-01-05').prompt(told).reply().lines.join('\n');
    const hook = hookIn(folderOf(), ['--enforce', '--history', folderOf({ 'earlier.jsonl': earlier })]);
    const prompt = 'Why does the invoice exporter round currency amounts?';
    expect((await hook.send(ask(prompt))).hookSpecificOutput.additionalContext).toContain(`> ${told}`);
    hook.write(new ClaudeRun().prompt(prompt).reply().lines);
    expect(await hook.send(ask(`So: ${prompt}`))).toEqual({});
    expect(hook.faults()).toEqual([]);
  });

  async function withModel(key: string) {
    const server = await startModelServer({
      key: 'right',
      yes: (_, state) => (/snappy/.test(state.request) ? 0.9 : 0.1),
    });
    onTestFinished(server.close);
    vi.stubEnv('DOUBLETAKE_API_KEY', key);
    onTestFinished(() => void vi.unstubAllEnvs());
    const flags = ['--enforce', '--model-url', `${server.url}/v1/systemone`, '--model', 'm'];
    return { server, hook: hookOn(redRun(), flags) };
  }

  it('asks a model about this prompt alone, redacted, and never erases it', async () => {
    const { server, hook } = await withModel('right');
    const token = 'ghp_' + 'Zq7'.repeat(12);
    expect(await hook.send(ask(`Make it snappy, with ${token}.`))).toEqual({
      hookSpecificOutput: {
        hookEventName: 'UserPromptSubmit',
        additionalContext: expect.stringContaining('does not define'),
      },
    });
    expect(server.requests).toHaveLength(1);
    expect(JSON.stringify(server.requests)).not.toContain(token);
    expect(await hook.send(ask('Rename total to sum.'))).toEqual({});
  });

  it('goes on with the rules in code when the model fails', async () => {
    const { hook } = await withModel('wrong-key');
    const output = await hook.send(bash('PreToolUse', 'a', 'git push --force'));
    expect(output.hookSpecificOutput.permissionDecision).toBe('deny');
    expect(hook.faults()).toEqual([expect.stringContaining('The model gave no answer')]);
    expect(hook.faults()[0]).not.toContain('wrong-key');
  });
});

describe('a fault', () => {
  it.each([
    ['', [], /input is empty/],
    ['{"hook_event', [], /not JSON/],
    ['[]', [], /not a JSON object/],
    ['{}', [], /no hook_event_name/],
    [STOP, ['--enforced'], /"--enforced" is no flag/],
    [STOP, ['--settings'], /--settings needs its file/],
    [STOP, ['--enforce=false'], /takes no value/],
    [STOP, ['--host', 'vim'], /"vim" is no host/],
    [STOP, ['--settings', 'absent.json'], /absent\.json: There is no such file/],
  ])('lets the agent go on, and is logged: %j %j', async (input, flags, fault) => {
    const hook = hookOn(redRun(), ['--enforce', ...flags]);
    expect(await hook.send(input)).toEqual({});
    expect(hook.faults()).toEqual([expect.stringMatching(fault)]);
  });

  it('names what is wrong in the settings', async () => {
    const hook = hookOn(redRun(), ['--enforce', '--settings', settingsFile({ gate: { block: 7 } })]);
    expect(await hook.send(STOP)).toEqual({});
    expect(hook.faults()[0]).toMatch(/s\.json.*block/s);
  });

  it('in one rule costs only that rule', async () => {
    const hook = hookOn(redRun(), ['--enforce', '--settings', settingsFile({ gate: { rules: [{ id: 'half' }] } })]);
    expect(await hook.send(STOP)).toMatchObject({ decision: 'block' });
    expect(hook.faults()).toEqual([expect.stringContaining('half')]);
  });

  it('is no fault when the event is not its own', async () => {
    const hook = hookOn(redRun());
    expect(await hook.send({ ...STOP, hook_event_name: 'SubagentStop' })).toEqual({});
    expect(hook.log()).toEqual([]);
  });
});

it('keeps its files private, and names none after a session', async () => {
  const hook = hookOn(redRun());
  await hook.send({ ...STOP, session_id: '../../elsewhere' });
  const names = readdirSync(join(hook.state, '..'), { recursive: true, encoding: 'utf8' });
  expect(names.join()).not.toContain('elsewhere');
  const own = names.filter((name) => name.startsWith('state'));
  expect(own.map((name) => statSync(join(hook.state, '..', name)).mode & 0o077)).toEqual([0, 0, 0, 0, 0]);
});
