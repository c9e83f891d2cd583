// How a program's output ends when the program goes down, whichever program it is.

import { endsTraceback, EXCEPTION } from './python/traceback';
import { anyOf, visible } from './rules';
import type { Reading } from './tool';

export interface Crash {
  /** `traceback`: a green run can end in one too, for an error in a finaliser or one that a test provokes. */
  kind: 'crash' | 'traceback' | 'killed';
  reading: Reading;
}

interface Ending {
  last: RegExp;
  /** A line at or above the last that says what went wrong. */
  cause?: RegExp;
  /** Without that line, it may be an error that the program caught and showed. */
  needsCause?: true;
  kind?: Crash['kind'];
}

const MOST_FRAMES = 100;

/** A shell's report of a signal: dash gives the bare words, and bash puts them between the process id and the command. */
const bySignal = (words: string): RegExp =>
  new RegExp(`^(?:(?:${words})(?:: \\d+)?(?: \\(core dumped\\))?$|\\S{1,200}: line \\d+: +\\d+ (?:${words})\\b)`);
const FAULT = bySignal('Segmentation fault|Aborted|Abort trap|Bus error|Illegal instruction|Floating point exception');
/** Other programs that report a child's end, such as make, put their own words first. */
const WORDED_FAULT = /^(?:\S.{0,60} )?(?:Segmentation fault|Aborted +\(core dumped\))/;
/** A frame of the stack that Node prints when it aborts, on Unix and on Windows. */
const NATIVE_FRAME = /^\d{1,3}: (?:0x[0-9a-f]+ [^[]*\[.+\]$|0000[0-9A-F]{12}(?: |$))/;

/** What the C library says before it aborts. Behind a pipe, the shell adds nothing to it. */
const ABORTS = anyOf([
  /^\S{1,200}: \S{1,200}:\d+: .*: Assertion [`'].*' failed\.$/,
  /^(?:(?:free|malloc|realloc|munmap_chunk)\(\): [a-z]|double free or corruption )/,
  /^\*\*\* [a-z ]{1,40} detected \*\*\*: terminated$/,
  /^terminate called (?:after throwing|without an active exception)/,
]);
const IN_RUBY = /^\S{1,200}:\d+:in [`'][^']*': .* \([A-Z][\w:]*\)$/;
const IN_PHP = /^(?:PHP )?(?:Fatal|Parse) error: .* in \S{1,200}(?: on line |:)\d+$/;
const BY_SANITIZER = /^SUMMARY: (?:Address|Leak)Sanitizer: /;

const ENDINGS: readonly Ending[] = [
  { last: /^Node\.js v\d+\.\d+\.\d+$/, cause: /^\w{0,30}Error(?: \[\w{1,60}\])?: / },
  { last: /^Bun v\d+\.\d+\.\d+\S{0,40} \([\w ]{1,40}\)$/, cause: /^(?:error|\w{0,30}Error): / },
  { last: anyOf([NATIVE_FRAME, FAULT, WORDED_FAULT]), cause: anyOf([ABORTS, /^FATAL ERROR: /]) },
  { last: anyOf([ABORTS, /^what\(\): /]), cause: ABORTS, needsCause: true },
  { last: anyOf([BY_SANITIZER, /^==\d+==ABORTING$/]), cause: BY_SANITIZER },
  { last: anyOf([IN_RUBY, /^(?:from \S{1,200}:\d+:in |\^+$)/]), cause: IN_RUBY, needsCause: true },
  { last: anyOf([IN_PHP, /^thrown in \S{1,200} on line \d+$/]), cause: IN_PHP },
  { last: /^(?:Execution of \S{1,200} aborted due to compilation errors|BEGIN failed--compilation aborted at )/ },
  { last: /^Execution halted$/, cause: /^Error(?: in |:)/ },
  { last: /^\[C\]: in \?$/, cause: /^lua[\d.]{0,4}: /, needsCause: true },
  {
    last: /^(?:\S{1,300}\.go:\d+(?: \+0x[0-9a-f]+)?|exit status 2)$/,
    cause: /^(?:panic|fatal error): /,
    needsCause: true,
  },
  { last: /^(?:at \S{1,300}\(.*\)|\.\.\. \d+ more)$/, cause: /^Exception in thread "main" /, needsCause: true },
  {
    last: /^note: .*`RUST_BACKTRACE=/,
    cause: /^thread 'main' (?:\(\d+\) )?panicked at /,
    needsCause: true,
    kind: 'traceback',
  },
  { last: bySignal('Killed'), kind: 'killed' },
];
const ANY_ENDING = anyOf(ENDINGS.map(({ last }) => last));

/** Only the last line counts: further up, the crash may be that of a program that a test ran. */
export function crashAtEnd(lines: readonly string[]): Crash | undefined {
  const at = lines.findLastIndex((line) => visible(line) !== '');
  const end = visible(lines[at] ?? '');
  const crash = (kind: Crash['kind'], from = at): Crash => ({
    kind,
    reading: { verdict: 'failed', basis: 'diagnostics', lines: from < at ? [from, at] : [at], last: at },
  });
  for (const { last, cause, needsCause, kind = 'crash' } of ANY_ENDING.test(end) ? ENDINGS : []) {
    if (!last.test(end)) continue;
    const stated = lines.findLastIndex((line, above) => at - above < MOST_FRAMES && cause?.test(visible(line)));
    if (stated >= 0) return crash(kind, stated);
    if (!needsCause) return crash(kind);
  }
  return EXCEPTION.test(end) && endsTraceback({ lines, at }) ? crash('traceback') : undefined;
}
