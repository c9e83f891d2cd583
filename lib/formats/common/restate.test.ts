import { expect, it } from 'vitest';
import { exchange, geminiExchange, GO } from '../testing/messages';
import { readRun } from './testing/trace';

const make = { command: 'make' };
const lastOf = async (messages) => (await readRun([GO, ...messages])).trace.at(-1);

it.each([
  [`{'stdout': "it's\\n\\x1b[1mbad", 'stderr': '', 'returncode': -9}`, "error -9: it's\n\x1b[1mbad"],
  [`{'output': 'a // b /* c', 'timed_out': True, 'exit_code': None}`, 'timeout: a // b /* c'],
  [`{'stdout': 'fine', 'took': 0.25, 'args': ['make'], 'returncode': 0}`, 'ok 0: fine'],
  ['no rule\nCommand failed with exit code: 2.', 'error 2: no rule'],
  ['{"output": "", "error": "no rule", "exit_code": 2}', 'error 2: no rule'],
  [
    '{"stdout": "", "stderr": "Tool execution was not approved.", "outcome": {"exit_code": 0}}',
    'denied: Tool execution was not approved.',
  ],
])('reads the result %s', async (answer, expected) => {
  expect(await lastOf(exchange('bash', make, answer))).toBe(expected);
});

it.each([
  `{'name': 'shop', 'returncode': 1}`,
  `{'stdout': 'cut off`,
  `{'stdout': b'bytes', 'returncode': 1}`,
  `{'stdout': '', 'returncode': 1}\nand more`,
  `{'stdout': '', 'returncode': 1, 'rows': [${'1, '.repeat(500)}1]}`,
  '{"result": "what the program printed"}',
  'done\n\nExit code: 1',
  'done\nCommand failed with exit code 1.',
])('leaves a program its own words (%#)', async (answer) => {
  expect(await lastOf(exchange('bash', make, answer))).toBe(`ok: ${answer}`);
});

it('sees that an edit failed, and leaves a file that was read as it is', async () => {
  const answer = `{'success': False, 'error': 'No such text.'}`;
  expect(await lastOf(exchange('edit_file', { path: 'a.py' }, answer))).toMatch(/^error: /);
  expect(await lastOf(exchange('read_file', { path: 'a.py' }, answer))).toBe(`ok: ${answer}`);
});

it.each([
  [{ result: 'one\ntwo' }, 'ok: one\ntwo'],
  [{ output: 'no', exit_code: 2 }, 'error 2: no'],
  [{ output: 'fine', error: '', exitCode: 0 }, 'ok 0: fine'],
  [{ error: 'It raised.' }, 'error: It raised.'],
])("reads Gemini's response %j", async (response, expected) => {
  expect(await lastOf(geminiExchange('bash', make, response))).toBe(expected);
});
