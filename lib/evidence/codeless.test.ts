// Commands whose exit code the transcript does not give.
import { expect, it } from 'vitest';
import { lines, readRun } from '../formats/common/testing/trace';
import { replay } from '../replay/replay';
import { start } from './testing/runs';

async function failedInOldClaudeCode(command, content = 'Error') {
  const record = (type, part) => ({
    type,
    version: '1.0.60',
    sessionId: 's',
    uuid: type,
    message: { role: type, content: [part] },
  });
  const { info, events } = await readRun(
    lines(
      record('assistant', { type: 'tool_use', id: 'toolu_1', name: 'Bash', input: { command } }),
      record('user', { type: 'tool_result', tool_use_id: 'toolu_1', content, is_error: true }),
    ),
  );
  return replay(info, events);
}

it.each([
  ['sh test_red.sh', 'Error', ['failed']],
  ['sh test_red.sh && sh test_green.sh', 'Error', ['unknown', 'unknown']],
  ['sh test_red.sh; git push', 'Error', ['unknown']],
  ['timeout 5 sh test_slow.sh', 'Error', ['unknown']],
  ['sh test_missing.sh', 'sh: 0: cannot open test_missing.sh: No such file', ['not-run']],
  ['sh test_red.sh', 'Bash operation blocked by hook:\n- Use make', ['not-run']],
])('takes the failure of %s, answered %j, for a code other than zero', async (command, content, outcomes) => {
  expect((await failedInOldClaudeCode(command, content)).checks.map(({ outcome }) => outcome)).toEqual(outcomes);
});

it('counts no edit that a failure may have skipped', async () => {
  expect((await failedInOldClaudeCode('sh test_red.sh && touch cart.py && echo x > cart.py')).edits).toEqual([]);
});

it('knows that Windows PowerShell 5 runs nothing of a line with `&&`', () => {
  const output = 'At line:1 char:8\n+ cd web && make\n    + FullyQualifiedErrorId : InvalidEndOfLine\n';
  for (const exitCode of [1, null]) {
    const { checks } = start().shell('cd web && make', output, exitCode).replay();
    expect(checks.map(({ outcome }) => outcome)).toEqual(['not-run']);
  }
});

it("takes no program of the system's for a try of the code", () => {
  const tried = (command) => start().edit('cart.py').shell(command).replay().checks.length;
  expect([tried('/usr/libexec/PlistBuddy -c Print'), tried('/usr/bin/python3 cart.py'), tried('./cart')]).toEqual([
    0, 1, 1,
  ]);
});
