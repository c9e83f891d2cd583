// The context-mode plugin steers Claude Code away from Bash to a tool of its own, which answers in its own words.

import type { Action } from '../../model/event';
import { name, type Fields } from '../common/fields';
import type { Ending } from './results';

/** The command is echoed first, cut off at this length. */
const LONGEST_ECHO = 2000;
const FAILED = /^Exit code: (-?\d+)\n\nstdout:\n/;
const LAST_NOTE = /\n\n_\((timed out|process backgrounded) after \d+ms — [a-z ]+\)_$/;

export const isContextMode = (tool: string): boolean =>
  tool.startsWith('mcp__') && /context.mode__(?:ctx_)?execute$/.test(tool);

/** Each call starts afresh in the project's folder. Code in another language is no command. */
export function pluginAction({ language, code, cwd, background }: Fields, project?: string): Action | undefined {
  if (language !== 'shell' || typeof code !== 'string') return undefined;
  return { kind: 'shell', command: code, cwd: name(cwd) ?? project, background: background === true || undefined };
}

export const echoOf = (command: string): string =>
  `\`\`\`shell\n${command.length > LONGEST_ECHO ? `${command.slice(0, LONGEST_ECHO)}\n… (truncated)` : command}\n\`\`\`\n\n`;

/** `text` is the answer below the echo. Undefined for an error that is not the command's. */
export function pluginEnding(text: string, failed: boolean): Ending | undefined {
  // Of a long output only some headings are left, which would read as a part of it.
  if (/^Indexed \d+ sections /.test(text)) return { status: failed ? 'error' : 'ok', output: '', truncated: true };
  if (failed) {
    const header = FAILED.exec(text);
    if (!header) return text.startsWith('Execution timed out') ? { status: 'timeout', output: '' } : undefined;
    const output = text.slice(header[0].length).replace(/\n\nstderr:(?:\n|$)/, '\n');
    return { status: 'error', exitCode: Number(header[1]), output };
  }
  if (text === '(no output)') return { status: 'ok', exitCode: 0, output: '' };
  const note = LAST_NOTE.exec(text.slice(-100));
  // A command that printed something and exited 1 gets the same answer as one that exited 0.
  if (!note) return { status: 'ok', output: text };
  return { status: note[1] === 'timed out' ? 'timeout' : 'running', output: text.slice(0, -note[0].length) };
}
