// A tool that returns an object has it written down by its SDK. These forms become the one that the markers know.

import { isObject } from '../../model/json';
import { tokensOf, type Token } from '../text/code-tokens';
import { decoded, fields, integer, string, type Fields } from './fields';

const PYTHON_WORDS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
]);

/** More than any result's fields need, so that a printed table of data is not taken apart. */
const MOST_TOKENS = 400;

/** Kimi Code prints bare messages. pnpm and execa word a failure alike, but with no colon. */
const KIMI_FAILURE = /\nCommand failed with exit code: (\d{1,3})\.$/;

function asJson({ kind, text = '' }: Token): string {
  return kind === 'string' ? JSON.stringify(text) : (PYTHON_WORDS.get(text) ?? text);
}

/** OpenAI's Agents SDK for Python passes a dictionary through `str()`. */
function fromPython(text: string): unknown {
  const tokens = tokensOf(text, MOST_TOKENS);
  return decoded(tokens.map(asJson).join(''));
}

/** What the markers would miss in the result of a command. */
function commandFields(record: Fields): Fields | undefined {
  const exitCode = integer(fields(record.outcome).exitCode);
  if (exitCode !== undefined) return { exitCode };
  // Beside an exit code, `error` is the name that some give to the second stream.
  const stderr = record.stderr === undefined && string(record.error);
  return stderr && (integer(record.exit_code, record.exitCode) ?? -1) >= 0 ? { stderr } : undefined;
}

/** The same answer in other words, or nothing where it needs none. */
export function restated(answer: string): string | undefined {
  const exited = answer.endsWith('.') ? KIMI_FAILURE.exec(answer.slice(-60)) : null;
  if (exited) return JSON.stringify({ output: answer.slice(0, -exited[0].length), exit_code: Number(exited[1]) });
  if (!answer.startsWith('{')) return undefined;
  const isPython = answer.startsWith("{'");
  const record = isPython ? fromPython(answer) : decoded(answer);
  if (!isObject(record)) return undefined;
  // The JavaScript one gives a command that was turned down the exit code 0.
  if (record.stderr === 'Tool execution was not approved.') return record.stderr;
  const more = commandFields(record);
  const isResult = ['stdout', 'stderr', 'output', 'error', 'success'].some((key) => key in record);
  return more || (isPython && isResult) ? JSON.stringify({ ...record, ...more }) : undefined;
}
