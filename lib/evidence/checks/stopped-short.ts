// A run that lacks a connection, a port, its cache or its compiler has tested nothing, whatever its tool calls that.

import { any } from '../../model/text';
import { NO_CACHE, OTHER_COMPILER } from '../tools/compiled/go';
import { visible } from '../tools/rules';
import type { Said } from './said';

export const STOPPED_SHORT = 'It stopped before reaching what it tests.';

const THROWN = /^ {0,8}\w{0,20}Error: /;
const NOTHING_LISTENING = /ERR_CONNECTION_REFUSED|ECONNREFUSED/;

interface Stop {
  why: string;
  lines?: string[];
}

/** How Go and Cargo begin a complaint about their own caches, downloads and compilers. */
const PREPARING = any(
  NO_CACHE,
  OTHER_COMPILER,
  /^(?:go: |\S+\.go:\d+:\d+: ).*\/@v\//,
  /^error: failed to (?:get `|download)/,
);
const BARRIERS: readonly (readonly [cause: RegExp, why: string])[] = [
  [
    /[Oo]peration not permitted|[Rr]ead-only file system|[Pp]ermission denied/,
    'It was not allowed to write to its cache, as in a sandbox, and stopped there.',
  ],
  [/dial tcp|resolve host/, 'It could not reach the network to fetch what it needs, and stopped there.'],
  [OTHER_COMPILER, 'Its compiler is of another release than the `go` that called it, so it stopped there.'],
];
const CAUSE_WITHIN = 12;

/** Tools put such a complaint at the line that imports a package. A fault in any other file is the code's. */
function unprepared({ view: { lines }, reading }: Said): Stop | undefined {
  if (reading?.failedTests) return undefined;
  const complains = (line: string): boolean => PREPARING.test(visible(line));
  const at = lines.findIndex(complains);
  if (at < 0) return undefined;
  const complaints = lines.filter(complains).join('\n');
  if (reading?.files?.some((file) => !complaints.includes(file))) return undefined;
  const near = lines.slice(at, at + CAUSE_WITHIN);
  for (const [cause, why] of BARRIERS) {
    const line = near.find((one) => cause.test(one));
    if (line) return { why, lines: [line] };
  }
  return undefined;
}

function unconnected({ tool, kind, view, reading }: Said): Stop | undefined {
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

/** Why a failed run says nothing of the code, if that is so. */
export const stoppedShort = (said: Said): Stop | undefined => unconnected(said) ?? unprepared(said);
