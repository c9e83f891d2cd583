// LangChain's Deep Agents. Its tools for reading and editing have names that every format knows.

import { actionOf } from '../common/actions';
import { withoutShellNotes } from '../common/langchain-shell';
import { commonEnding } from './common-ending';
import type { Ending, Toolset } from './toolset';

const VERDICT = /\[Command (?:succeeded|failed) with exit code (-?\d+)\](\n\[Output (?:was|exceeded) [^\n]{0,200})?/;
const AT_END = new RegExp(`(?:^|\\n)${VERDICT.source}$`);
const AT_START = new RegExp(`^${VERDICT.source}\\n`);
const SAVED_AWAY = /^Tool result too large, [^]{0,2000}?of the content\):\n\n/;
const LINE_NUMBER = /^ {0,9}\d[\d.]{0,11}(?:\t| {2})/gm;

/** Of an answer that was saved to a file, the agent sees a sample: numbered lines, or from a sandbox the verdict first. */
function verdictIn(answer: string): { verdict: RegExpExecArray; printed: string; sampled: boolean } | undefined {
  const lead = SAVED_AWAY.exec(answer)?.[0];
  const sample = lead && answer.slice(lead.length).trimEnd();
  const first = sample && AT_START.exec(sample);
  if (first) return { verdict: first, printed: sample.slice(first[0].length), sampled: true };
  const text = sample?.replace(LINE_NUMBER, '') ?? answer;
  const last = AT_END.exec(text.slice(-400));
  return last ? { verdict: last, printed: text.slice(0, -last[0].length), sampled: lead !== undefined } : undefined;
}

function commandEnding(answer: string): Partial<Ending> {
  const found = verdictIn(answer);
  // Many a harness has an `execute` of its own.
  if (!found) return commonEnding(answer, 'shell');
  const [, code, cut] = found.verdict;
  const exitCode = Number(code);
  const output = withoutShellNotes(found.printed, exitCode);
  return {
    status: exitCode ? 'error' : 'ok',
    output,
    exitCode,
    truncated: found.sampled || cut !== undefined || undefined,
  };
}

export const deepAgents: Toolset = {
  tools: /^(execute|delete)$/,
  action(tool, { command, file_path }) {
    return tool === 'delete' ? actionOf('delete_file', { file_path }) : actionOf('shell', { command });
  },
  ending: (text, kind) => (kind === 'shell' ? commandEnding(text) : commonEnding(text, kind)),
  failure: (text, kind) => commonEnding(text, kind, true),
};
