import { tame } from '../patterns';
import { escapePattern } from '../../model/text';
import type { Step } from '../shell/plan';

/** What a stage of a pipe lets through. */
export type Filter =
  | { is: 'whole' | 'count' }
  | { is: 'head' | 'tail'; lines: number }
  | { is: 'grep'; source: string; ignoreCase: boolean; inverted: boolean; counts: boolean }
  /** It keeps lines as they are, but we cannot say which. */
  | { is: 'some' }
  /** What comes out is no longer the tool's own words. */
  | { is: 'opaque' };

const GREP_VALUED = /^(?:-[a-zA-Z]*[ABCm]|--(?:after-context|before-context|context|max-count|include|exclude))$/;

const GREP_LETTERS = new Map([
  ['--invert-match', 'v'],
  ['--ignore-case', 'i'],
  ['--count', 'c'],
  ['--quiet', 'q'],
  ['--extended-regexp', 'E'],
  ['--perl-regexp', 'P'],
  ['--fixed-strings', 'F'],
]);

function headOrTail(is: 'head' | 'tail', args: readonly string[]): Filter {
  const given = args.join(' ');
  if (/(?:^| )(?:-c|--bytes|-f|-F)|\+\d|-n ?-\d/.test(given)) return { is: 'some' };
  return { is, lines: Number(/(?:^| )(?:-n ?|--lines[= ]|-)(\d+)/.exec(given)?.[1] ?? 10) };
}

function grep(name: string, args: readonly string[]): Filter {
  const patterns: string[] = [];
  const words: string[] = [];
  let flags = name === 'grep' ? '' : name === 'fgrep' ? 'F' : 'E';
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (arg === '--') words.push(args[++at] ?? '');
    else if (/^(?:-[a-zA-Z]*e|--regexp)$/.test(arg)) patterns.push(args[++at] ?? '');
    else if (arg.startsWith('--regexp=')) patterns.push(arg.slice('--regexp='.length));
    else if (!arg.startsWith('-')) words.push(arg);
    else if (GREP_VALUED.test(arg)) at++;
    flags += /^-[a-zA-Z]/.test(arg) ? arg : (GREP_LETTERS.get(arg) ?? '');
  }
  if (/[qlo]/.test(flags)) return { is: 'opaque' };
  if (/[mwxf]/.test(flags)) return { is: 'some' };
  const source = (patterns.length > 0 ? patterns : words.slice(0, 1)).map((pattern) => {
    if (flags.includes('F')) return escapePattern(pattern);
    const classed = pattern.replaceAll('[[:space:]]', '\\s').replaceAll('[[:digit:]]', '\\d');
    // In a basic pattern, these are special only behind a backslash.
    return /[EP]/.test(flags) ? classed : classed.replace(/\\?[|(){}+?]/g, (mark) => mark[1] ?? `\\${mark}`);
  });
  const has = (flag: string): boolean => flags.includes(flag);
  return { is: 'grep', source: source.join('|'), ignoreCase: has('i'), inverted: has('v'), counts: has('c') };
}

export function filterOf({ name, argv }: Step): Filter {
  const args = argv.slice(1);
  if (name === 'head' || name === 'tail') return headOrTail(name, args);
  if (/^(?:[ef]?grep|rg)$/.test(name)) return grep(name, args);
  if (/^(?:cat|tee|less|more|echo|printf|col|strip-ansi)$/.test(name)) return { is: 'whole' };
  if (name === 'wc' && args.join() === '-l') return { is: 'count' };
  if (name === 'tr' && args.join(' ') === '-d \\r') return { is: 'whole' };
  if (name === 'sed') {
    const script = args.find((arg) => !arg.startsWith('-')) ?? '';
    const first = /^1,(\d+)p$/.exec(script);
    if (first) return { is: 'head', lines: Number(first[1]) };
    return /^s.(?:\\x1[bB]|\\033|\\e|\x1b)/.test(script) ? { is: 'whole' } : { is: 'some' };
  }
  return /^(?:sort|uniq|cut|awk|xcpretty|xcbeautify)$/.test(name) ? { is: 'some' } : { is: 'opaque' };
}

/** The part of a failure's line that every failure shares, as against one sample's file or message. */
const GENERIC = /err|fail|problem|issue|not ok|TS|✖|✗|\*\*\*|\.[a-z]+:?$|^.?$/i;
/** Agents also drop the failures that they know of with `grep -v`, so only patterns for chatter are trusted. */
const CHATTER =
  /^\W*(?:\\s\W*)?$|warn|deprecat|download|compiling|no test files|cached|npm|^\^(?:ok|\\\?|>)|=== ?RUN|PASS|debug|info/i;

/** Parts of a pattern that we cannot try: what the shell expands, and what only grep knows. */
const UNTRIED = /\$[\w{]|\$\\?\(|`|\[:|\\[<>]/;

/** Whether a `grep -v` surely leaves this very line. */
export function spares(filter: Extract<Filter, { is: 'grep' }>, line: string): boolean {
  if (!filter.inverted || UNTRIED.test(filter.source)) return false;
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
