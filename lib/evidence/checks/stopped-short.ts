// A run that goes down for want of a connection or a port has tested nothing, whatever its tool calls that.

import type { Said } from './said';

export const STOPPED_SHORT = 'It stopped before reaching what it tests.';

const THROWN = /^ {0,8}\w{0,20}Error: /;
const NOTHING_LISTENING = /ERR_CONNECTION_REFUSED|ECONNREFUSED/;

/** Why a failed run says nothing of the code, if that is so. */
export function stoppedShort({ tool, kind, view, reading }: Said): { why: string; lines?: string[] } | undefined {
  const browses = tool === 'playwright' && reading?.verdict === 'failed';
  const judgedCode = reading?.failedTests || reading?.files || (kind === 'test' && reading?.basis === 'summary');
  if (judgedCode && !browses) return undefined;
  const errors = view.lines.filter((line) => THROWN.test(line));
  if (browses && errors.length > 0 && errors.every((line) => NOTHING_LISTENING.test(line)))
    return { why: STOPPED_SHORT };
  const refusal = errors.find((line) => line.includes('listen EPERM'));
  // A sandbox that forbids the port often forbids the tool's log file too.
  if (judgedCode || !refusal || !errors.every((line) => line.includes('EPERM'))) return undefined;
  return { why: 'It was not allowed to open a port, as in a sandbox, and stopped there.', lines: [refusal] };
}
