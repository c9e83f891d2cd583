// LangChain's Deep Agents. Its tools for reading and editing have names that every format knows.

import { actionOf } from '../common/actions';
import { endingOf } from '../common/endings';
import { withoutShellNotes } from '../common/langchain-shell';
import type { Ending, Toolset } from './toolset';

const VERDICT = /(?:^|\n)\[Command (?:succeeded|failed) with exit code (-?\d+)\](\n\[Output was truncated[^\n]*\])?$/;
const SAVED_AWAY = 'Tool result too large, ';

/** Of an answer that was saved to a file, the agent sees some numbered lines. */
function preview(text: string): string {
  const start = text.search(/^ {0,5}1\t/m);
  return text.slice(Math.max(start, 0)).replace(/^ {0,5}\d[\d.]{0,11}\t/gm, '');
}

function commandEnding(answer: string): Partial<Ending> {
  const previewed = answer.startsWith(SAVED_AWAY);
  const text = previewed ? preview(answer).trimEnd() : answer;
  const verdict = VERDICT.exec(text.slice(-200));
  // Many a harness has an `execute` of its own.
  if (!verdict) return endingOf({ kind: 'shell', command: '' }, answer);
  const exitCode = Number(verdict[1]);
  const output = withoutShellNotes(text.slice(0, -verdict[0].length), exitCode);
  const truncated = previewed || verdict[2] !== undefined || undefined;
  return { status: exitCode ? 'error' : 'ok', output, exitCode, truncated };
}

export const deepAgents: Toolset = {
  tools: /^(execute|delete)$/,
  action(tool, { command, file_path }) {
    return tool === 'execute' ? actionOf('shell', { command }) : actionOf('delete_file', { file_path });
  },
  ending(text, kind) {
    if (kind === 'shell') return commandEnding(text);
    return text.startsWith('Error') ? { status: 'error' } : {};
  },
};
