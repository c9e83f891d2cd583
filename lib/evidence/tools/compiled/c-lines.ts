// Lines of the C compilers and of Ninja, which the tools that drive them pass on.

import { also, borrowed, own, type Decide, type Rule } from '../rules';
import { ERROR_OPENING } from '../translated';

/** Clang's linters word their findings as its compiler does, and end them with their own tags. */
const unlessOfALinter: Decide = ({ input }) =>
  /(?:\[-Wclang-format-violations|,-warnings-as-errors|\[clang-diagnostic-error)\]$/.test(input)
    ? undefined
    : 'finding';

export const COMPILER: Rule[] = [
  also(
    'not-run',
    /^(?:cc1(?:plus)?: fatal error: \S+ No such file or directory$|\S+: (?:fatal )?error: no (?:input files|such file or directory))/,
  ),
  own(
    unlessOfALinter,
    new RegExp(
      String.raw`^(?<file>[^\s:]+\.(?:[ch](?:pp|xx)?|cc|hh|cu|mm?)):\d+(?::\d+)?: (?:fatal )?${ERROR_OPENING}`,
    ),
  ),
  own(
    'finding',
    /^(?:collect2: error: ld returned|\S*clang\S*: error: linker command failed|cc1(?:plus)?: (?:all|some) warnings being treated)/,
  ),
  also('finding', /^\S.*: undefined reference to [`']/),
  also('failed', /^(?:\d+ warnings? and )?\d+ errors? generated\.$/),
];
export const INSIDE_A_BUILD = borrowed(COMPILER.slice(1, -1));

export const NINJA: Rule[] = [
  own('failed', /^ninja: (?:build stopped|error: rebuilding '[^']*'): subcommand failed/),
  own('passed', /^ninja: no work to do\.$/),
  own(
    'not-run',
    /^ninja: (?:error: (?:loading 'build\.ninja'|unknown target)|fatal: chdir|(?:unrecognized|invalid) option )/,
  ),
];
