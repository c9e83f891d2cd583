import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { MockLanguageModelV3 } from 'ai/test';
import { expect, test, vi } from 'vitest';
import { runAgent } from './agent-sdk';

test.each([
  ['loop', /you then changed `src\/cart\.ts`[^]*\nconfirmed$/],
  ['gate', /^block\n\[\{"type":"thinking","thinking":"The branch is tidy[^}]*Never run git push[^}]*\}\]$/],
  ['refine', /^passed syntax_or_runtime_error$/],
  ['calibrator', /^tests-pass 0\.9\ncontradicted: true\ncan be revised: false$/],
  ['lens', /^commitment: .+\?$/],
  ['replay', /^hand-back failed-check$/],
])('examples/%s.ts', async (name, printed) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import(join(import.meta.dirname, `${name}.ts`));
  const output = log.mock.calls.map((parts) => parts.join(' ')).join('\n');
  log.mockRestore();
  expect(output).toMatch(printed);
});

test("inside the AI SDK's tool loop, an agent that stops on a red test is handed back once", async () => {
  const cwd = homedir();
  const sandbox = {
    write: (path, text) => writeFileSync(join(cwd, path), text),
    run(command) {
      const { stdout, stderr, status } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
      return { output: stdout + stderr, exitCode: status };
    },
  };
  sandbox.write(
    'sum.test.cjs',
    "require('node:test')('adds', () => require('node:assert').equal(require('./sum.cjs')(2, 3), 5));",
  );
  const call = (toolName, input) => ({ type: 'tool-call', toolCallId: 'call', toolName, input: JSON.stringify(input) });
  const script = [
    call('write', { path: 'sum.cjs', text: 'module.exports = (a, b) => a * b;' }),
    call('shell', { command: 'node --test sum.test.cjs | tail -20' }),
    { type: 'text', text: 'Done.' },
    call('write', { path: 'sum.cjs', text: 'module.exports = (a, b) => a + b;' }),
    call('shell', { command: 'node --test sum.test.cjs' }),
    { type: 'text', text: 'It adds now, and the test passes.' },
  ];
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const part = script.shift();
      const finishReason = { unified: part.type === 'text' ? 'stop' : 'tool-calls' };
      return { content: [part], finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
    },
  });

  const turn = await runAgent(model, sandbox, 'Write sum.cjs.');
  expect(turn).toEqual({ reply: 'It adds now, and the test passes.', reason: 'failed-check', answer: 'confirmed' });
  expect(JSON.stringify(model.doGenerateCalls[3].prompt.at(-1))).toContain('Before you finish');
});
