import { tame } from '../patterns';
import { filesAfterProgram, operands } from '../shell/operands';
import type { Step } from '../shell/plan';
import { readGrepArguments } from './grep-arguments';
import { sourceOf, UNSURE } from './grep-pattern';

/** What a stage of a pipe lets through. */
export type Filter =
  | { is: 'whole' | 'count' }
  | { is: 'head' | 'tail'; lines: number }
  | { is: 'grep'; source: string; ignoreCase: boolean; inverted: boolean; counts: boolean }
  /** It keeps lines as they are, but we cannot say which. */
  | { is: 'some' }
  /** What comes out is no longer the tool's own words. */
  | { is: 'opaque' };

function headOrTail(is: 'head' | 'tail', args: readonly string[]): Filter {
  const given = args.join(' ');
  if (/(?:^| )(?:-c|--bytes|-f|-F)|\+\d|(?:-n ?|--lines[= ])-\d/.test(given)) return { is: 'some' };
  return { is, lines: Number(/(?:^| )(?:-n ?|--lines[= ]|-)(\d+)/.exec(given)?.[1] ?? 10) };
}

function grep(name: string, args: readonly string[], fed: boolean): Filter {
  const { patterns, files, syntax, casing, effects } = readGrepArguments(name, args);
  if (effects.has('reword')) return { is: 'opaque' };
  if (effects.has('narrow') || effects.has('unknown')) return { is: 'some' };
  const readsPipe = files.length === 0 ? !effects.has('recurse') : files.includes('-');
  if (fed && !readsPipe) return { is: 'opaque' };
  const source = sourceOf(patterns, syntax);
  const inverted = effects.has('invert');
  // An unsure piece matches nothing. That errs on the safe side for a grep that keeps its matches, but not for `-v`.
  if (source === undefined || (inverted && source.includes(UNSURE))) return { is: 'some' };
  const hasCapital = /\p{Lu}/u.test(source.replace(/\\./g, ''));
  const ignoreCase = casing === 'any-case' || (casing === 'smart-case' && !hasCapital);
  return { is: 'grep', source, ignoreCase, inverted, counts: effects.has('count') };
}

/** A command of sed's that takes out a terminal's escapes or carriage returns. */
const CLEANS = /^ ?s(.)(?:\\x1[bB]|\\033|\\e|\\r|\x1b).*\1\1g?$/;

function sed(args: readonly string[]): Filter {
  const given = args.filter((_, at) => args[at - 1] === '-e');
  const script = given.length > 0 ? given.join('\n') : (args.find((arg) => !arg.startsWith('-')) ?? '');
  const first = /^1,(\d+)p$/.exec(script);
  if (first) return { is: 'head', lines: Number(first[1]) };
  const commands = script.split(/\n|(?<=[/|#]g?);/);
  const quiet = args.some((arg) => /^-[Eeru]{0,3}n|^--(?:quiet|silent)/.test(arg));
  return { is: !quiet && commands.every((command) => CLEANS.test(command)) ? 'whole' : 'some' };
}

/** A stage that is given a file, or its input as arguments, does not pass on what is piped into it. */
function ignoresPipe({ name, argv, wrappers, powershell }: Step): boolean {
  if (name === 'echo' || name === 'printf' || wrappers.includes('xargs')) return true;
  const args = argv.slice(1);
  if (powershell || args.includes('-')) return false;
  if (name === 'sed') return filesAfterProgram(args).length > 0;
  if (name === 'cat') return operands(args).length > 0;
  const isCount = (arg: string, at: number): boolean =>
    arg.startsWith('+') || /^(?:-[nc]|--lines|--bytes)$/.test(args[at - 1] ?? '');
  return (name === 'head' || name === 'tail') && operands(args.filter((arg, at) => !isCount(arg, at))).length > 0;
}

export function filterOf(step: Step): Filter {
  const { name, argv, fed } = step;
  const args = argv.slice(1);
  if (fed && ignoresPipe(step)) return { is: 'opaque' };
  if (name === 'head' || name === 'tail') return headOrTail(name, args);
  if (/^(?:[ef]?grep|rg)$/.test(name)) return grep(name, args, fed);
  if (name === 'sed') return sed(args);
  if (/^(?:cat|tee|less|more|echo|printf|col|strip-ansi)$/.test(name)) return { is: 'whole' };
  if (name === 'wc' && args.join() === '-l') return { is: 'count' };
  if (name === 'tr' && args.join(' ') === '-d \\r') return { is: 'whole' };
  return /^(?:sort|uniq|cut|awk|xcpretty|xcbeautify)$/.test(name) ? { is: 'some' } : { is: 'opaque' };
}

/** The part of a failure's line that every failure shares, as against one sample's file or message. */
const GENERIC = /err|fail|problem|issue|not ok|TS|✖|✗|\*\*\*|\.[a-z]+:?$|^.?$/i;
/** Agents also drop the failures that they know of with `grep -v`, so only patterns for chatter are trusted. */
const CHATTER =
  /^\W*(?:\\s\W*)?$|warn|deprecat|download|compiling|no test files|cached|npm|^\^(?:ok|\\\?|>)|=== ?RUN|PASS|skipped|debug|info/i;

/** What the shell expands before grep sees it. */
const EXPANDED = /\$\\?[\w{(]|`/;

/** Whether a `grep -v` surely leaves this very line. */
export function spares(filter: Extract<Filter, { is: 'grep' }>, line: string): boolean {
  if (!filter.inverted || EXPANDED.test(filter.source)) return false;
  return tame(filter.source, filter.ignoreCase ? 'i' : '')?.test(line) === false;
}

/** Whether every failure that looks like `sample` would come through. */
export function letsThrough(filter: Extract<Filter, { is: 'grep' }>, sample: string, ofDiagnostic: boolean): boolean {
  const pattern = tame(filter.source, filter.ignoreCase ? 'gi' : 'g');
  if (!pattern) return false;
  const matches = [...sample.matchAll(pattern)];
  if (!filter.inverted) return matches.some(([text]) => !ofDiagnostic || GENERIC.test(text));
  return matches.length === 0 && filter.source.split('|').every((part) => CHATTER.test(part));
}
