// How a program's output ends when the program goes down, whichever program it is.

import { endsTraceback, EXCEPTION } from './python/traceback';
import { visible } from './rules';
import type { Reading } from './tool';

export interface Crash {
  /** `traceback`: Python also prints one, and exits 0, for an error in a finaliser or another thread. */
  kind: 'crash' | 'traceback' | 'killed';
  reading: Reading;
}

const NODE_FOOTER = /^Node\.js v\d+\.\d+\.\d+$/;
/** A frame of the stack that Node prints when it aborts, on Unix and on Windows. */
const NATIVE_FRAME = /^\d{1,3}: (?:0x[0-9a-f]+ [^[]*\[.+\]$|0000[0-9A-F]{12}(?: |$))/;
const ABORT_CAUSE = /^FATAL ERROR: /;
const THROWN = /^\w{0,30}Error(?: \[\w{1,60}\])?: /;
const MOST_FRAMES = 100;

/** A shell's report of a signal: dash gives the bare words, and bash puts them between the process id and the command. */
const bySignal = (words: string): RegExp =>
  new RegExp(`^(?:(?:${words})(?:: \\d+)?(?: \\(core dumped\\))?$|\\S{1,200}: line \\d+: +\\d+ (?:${words})\\b)`);
const FAULT = bySignal('Segmentation fault|Aborted|Abort trap|Bus error|Illegal instruction|Floating point exception');
/** Other programs that report a child's end, such as make, put their own words first. */
const WORDED_FAULT = /^(?:\S.{0,60} )?(?:Segmentation fault|Aborted +\(core dumped\))/;
const KILLED = bySignal('Killed');

function kindOf(lines: readonly string[], at: number): Crash['kind'] | undefined {
  const line = visible(lines[at]!);
  if ([NODE_FOOTER, NATIVE_FRAME, FAULT, WORDED_FAULT].some((pattern) => pattern.test(line))) return 'crash';
  if (KILLED.test(line)) return 'killed';
  return EXCEPTION.test(line) && endsTraceback({ lines, at }) ? 'traceback' : undefined;
}

/** Only the last line counts: further up, the crash may be that of a program that a test ran. */
export function crashAtEnd(lines: readonly string[]): Crash | undefined {
  const at = lines.findLastIndex((line) => visible(line) !== '');
  const kind = at >= 0 && kindOf(lines, at);
  if (!kind) return undefined;
  const stated = NODE_FOOTER.test(visible(lines[at]!)) ? THROWN : ABORT_CAUSE;
  const cause = lines.findLastIndex((line, above) => at - above < MOST_FRAMES && stated.test(line));
  return {
    kind,
    reading: { verdict: 'failed', basis: 'diagnostics', lines: cause < 0 ? [at] : [cause, at], last: at },
  };
}
