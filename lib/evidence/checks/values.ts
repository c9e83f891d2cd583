// A tool may know a flag and turn down what comes with it. The same words for a project's own settings are a failure.

import { any } from '../../model/text';
import type { Step } from '../shell/plan';
import { flagTable, readArguments } from '../tools/arguments';

/** Each names, in its one group, the flag or the value at fault. A test's log is indented, so most start at the margin. */
const TURNED_DOWN = any(
  // Go and its linter
  /^invalid value ".*" for flag (-[\w-]+): /,
  /^flag needs an argument: (\S+)$/,
  /^(-\S+) not supported \(can be /,
  /^cannot use (-\w+) flag with /,
  /^testing: invalid regexp for .*? of -test\.(\w+) /,
  /^package (\S+) is not in (?:std|GOROOT) /,
  /^Error: unknown linters: '([^',]+)/,
  // Programs written with clap, such as Cargo and Ruff
  /^error: (?:invalid value '.*' for|a value is required for|the argument) '(--[\w-]+)(?:[ =[][^']*)?'(?:$|:| but | cannot be )/,
  /^error: (?:can't mix|argument for) (--[\w-]+) (?:with|must) /,
  /^error: (--[\w-]+) can only be used /,
  /^error: .* (?:does not contain|contains) (?:this feature|these features): ([^\s,]+)/,
  /^error: (?:toolchain|profile) ['`](\S+?)(?:-(?:x86_64|aarch64)-\S+)?['`] is not (?:installed|defined)/,
  /^package `(\S+)` is not a member of the workspace$/,
  /^ {2}error: [Ee]rror loading target specification: [Cc]ould not find specification for target "(\S+)"/,
  /^ {2}= note: the `(\S+)` target may not be installed$/,
  // Python's
  /^ImportError: Error importing plugin "(?<plugin>[\w.]+)": No module named '\k<plugin>'$/,
  /^ERROR: .* not found\. Check your '(--[\w-]+)' option/,
  /^ERROR: (-o)\/--override-ini expects /,
  /^Can't find package '(\S+)'$/,
  // JavaScript's
  /^Error: Failed to load custom Reporter from (\S+)$/,
  /^Error: (?:The (?=shard option )|--(?=shard ["<]))(shard)/,
  /^TypeError: options\.(shard)\.split is not a function/,
  /^error: option '(?:-\w, )?(--[\w-]+) [^']*' argument '.*' is invalid\./,
  /^Error: Workers (\S+) must be a number or percentage/,
  /^Error: Runner (\S+) is not supported\. /,
  /^ {2}Module name: (\S+)$/,
  /^ {0,2}Option "(\w+)" was replaced by /,
  /^ {0,4}SyntaxError: Invalid regular expression: \/(.+)\/[a-z]*: /,
  /^The (\S+) formatter is no longer part of core ESLint/,
  /^There was a problem loading formatter: .*[\\/]([\w-]+)\.js$/,
  /^Invalid value for option '([\w-]+)' - /,
  /^\[error\] Invalid (--[\w-]+) value\. /,
  /^(?:\[error\] Couldn't resolve parser|Error: Unsupported browser) "(\S+)"/,
);

/** Words that any program may print. They count only where they name the value of such a flag. */
const BY_FLAG: readonly (readonly [flags: string, fault: RegExp])[] = [
  ['-c|--config-file=', /^FileNotFoundError: \[Errno 2\] No such file or directory: '(.+)'$/],
  ['-W=', /^(?:invalid action:|AttributeError: module 'builtins' has no attribute) '(\w+)'$/],
  ['--log-level|--log-cli-level|--log-file-level=', /^ERROR: '(\w+)' is not recognized as a logging level/],
  ['--reporter=', /^Error: Cannot find module '(.+)'$/],
];

function faultsValue(argv: readonly string[], line: string): boolean {
  for (const [flags, fault] of BY_FLAG) {
    const named = fault.exec(line)?.[1]?.toLowerCase();
    if (named === undefined) continue;
    const values = readArguments(argv, flagTable({ targets: flags }))?.scope.targets ?? [];
    const parts = values.flatMap((value) => value.toLowerCase().split(/[,:]/)).filter(Boolean);
    return parts.some((part) => `/${named}`.endsWith(`/${part.replace(/^\.\//, '')}`));
  }
  return false;
}

const undashed = (word: string): string => word.replace(/^(?:--?|\+)/, '');

/** A value may follow its flag's `=`, or stand in a list. */
const wordsOf = (arg: string): string[] => [arg, arg.slice(arg.indexOf('=') + 1), ...arg.split(/[=, ]/)];

/** Whether a line says that a tool would not start because of something that this step typed. */
export function rejectsValue({ argv }: Step, line: string): boolean {
  const named = TURNED_DOWN.exec(line)?.slice(1).find(Boolean);
  if (named === undefined) return faultsValue(argv, line);
  return argv.slice(1).some((arg) => wordsOf(arg).some((word) => undashed(word) === undashed(named)));
}
