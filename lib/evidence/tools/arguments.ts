import { baseName } from '../paths';
import type { Invocation } from './tool';

/**
 * A tool's flags by what they do, each list separated by spaces. `-t|--grep=` is one flag with two spellings that
 * takes a value. A flag that is not listed takes none and changes nothing.
 */
export interface Flags {
  /** They take a value and change only speed or reporting. */
  values?: string;
  /** Their value is a file, folder or package to cover. */
  targets?: string;
  filters?: string;
  variant?: string;
  dir?: string;
  soft?: string;
  exitsZero?: string;
  runsNoTests?: string;
  /** With one of these it checks nothing. `--help` and `--version` always count. */
  noCheck?: string;
}

interface Flag {
  role: keyof Flags;
  name: string;
  takesValue: boolean;
}

export type FlagTable = ReadonlyMap<string, Flag>;

export interface Arguments extends Omit<Invocation, 'name' | 'kind'> {
  /** Every flag that was given, under its first spelling, with its value or ''. */
  given: Map<string, string>;
  /** The arguments that are neither a flag nor a flag's value. */
  words: string[];
}

export function flagTable(flags: Flags): FlagTable {
  const table = new Map<string, Flag>();
  const lists = [['noCheck', '--help -h --version'], ...Object.entries(flags)] as [keyof Flags, string][];
  for (const [role, list] of lists) {
    for (const entry of list.split(/\s+/).filter(Boolean)) {
      const spellings = entry.replace(/=$/, '').split('|');
      const flag = { role, name: spellings[0] ?? entry, takesValue: role === 'values' || entry.endsWith('=') };
      for (const spelling of spellings) table.set(spelling, flag);
    }
  }
  return table;
}

/** Splits `--grep=x`, `-kx` and `-vk` (whose last letter wants the next argument). */
function splitFlag(arg: string, table: FlagTable): [name: string, value?: string] {
  if (table.has(arg)) return [arg];
  const equals = arg.indexOf('=');
  const head = equals < 0 ? arg : arg.slice(0, equals);
  if (table.has(head)) return [head, arg.slice(equals + 1)];
  if (table.get(arg.slice(0, 2))?.takesValue) return [arg.slice(0, 2), arg.slice(2)];
  if (/^-[vqxs]{1,4}[a-z]$/.test(arg) && table.get(`-${arg.at(-1)}`)?.takesValue) return [`-${arg.at(-1)}`];
  return equals < 0 ? [arg] : [head, arg.slice(equals + 1)];
}

/** Undefined if a flag says that nothing is checked. */
export function readArguments(args: readonly string[], table: FlagTable): Arguments | undefined {
  const read: Arguments = { scope: { targets: [], filters: [], variant: [] }, given: new Map(), words: [] };
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '--' || arg === '') continue;
    if (!arg.startsWith('-') && !table.has(arg)) {
      read.words.push(arg);
      continue;
    }
    const [name, attached] = splitFlag(arg, table);
    const flag = table.get(name);
    // After a flag that we do not know, a bare number or truth value is its value rather than a file.
    const next = args[at + 1] ?? '';
    const takesNext = flag ? flag.takesValue && !next.startsWith('-') : /^(?:\d+m?s?|true|false)$/.test(next);
    const value = attached ?? (takesNext ? (args[++at] ?? '') : '');
    read.given.set(flag?.name ?? name, value);
    if (!flag || (!flag.takesValue && value === 'false')) continue;
    if (flag.role === 'noCheck') return undefined;
    apply(read, flag, value);
  }
  return read;
}

function apply(read: Arguments, { role, name }: Flag, value: string): void {
  if (role === 'targets') read.scope.targets.push(value);
  else if (role === 'filters' || role === 'variant') read.scope[role].push(value ? `${name} ${value}` : name);
  else if (role === 'dir') read.dir = value;
  else if (role === 'soft' || role === 'runsNoTests') read[role] = true;
  else if (role === 'exitsZero') read.exitsZeroOnFailure = true;
}

/** The folder of a manifest that a flag names, or undefined if that is the current one. */
export function folderOf(path: string): string | undefined {
  const folder = path.slice(0, -baseName(path).length - 1);
  return folder === '' || folder === '.' ? undefined : folder;
}

/** `gcc` for `/usr/bin/gcc-12`, `manage` for `./manage.py`. */
export function programName(path: string): string {
  return baseName(path)
    .slice(0, 60)
    .replace(/\.(?:exe|cmd|bat|[cm]?js|py|phar)$|@[\w.^~-]+$/, '')
    .replace(/(?<=^python|^pytest|^gcc|^g\+\+|^clang|^clang\+\+|^clang-format|^clang-tidy|^ghc)-?\d[\d.]*$/, '');
}
