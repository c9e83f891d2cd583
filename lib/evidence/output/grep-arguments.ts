// The command lines of grep and ripgrep. Many letters mean one thing to one and another to the other.

/** What a flag does to the lines that come through. */
type Effect =
  | Syntax
  | Casing
  | 'pattern'
  | 'context'
  | 'invert'
  | 'count'
  | 'recurse'
  /** It drops lines by a rule that we do not follow. */
  | 'narrow'
  /** It prints something other than whole lines. */
  | 'reword'
  | 'none';

export type Syntax = 'basic' | 'extended' | 'perl' | 'rust' | 'fixed';
type Casing = 'exact-case' | 'any-case' | 'smart-case';

/** Spellings separated by spaces. One that ends in `=` takes a value. */
type Spellings = Partial<Record<Effect, string>>;

const SHARED: Spellings = {
  pattern: '-e= --regexp=',
  context: '-A= -B= -C= --after-context= --before-context= --context=',
  invert: '-v --invert-match',
  count: '-c --count',
  fixed: '-F --fixed-strings',
  perl: '-P',
  'any-case': '-i --ignore-case',
  narrow: '-w -x -m= -f= --word-regexp --line-regexp --max-count= --file=',
  reword: '-q -l -o --quiet --files-with-matches --files-without-match --only-matching',
  none: '-n -a -H --line-number --text --with-filename --no-filename --line-buffered --no-messages',
};

const GREP: Spellings = {
  basic: '-G --basic-regexp',
  extended: '-E --extended-regexp',
  perl: '--perl-regexp',
  'exact-case': '--no-ignore-case',
  recurse: '-r -R --recursive',
  reword: '-L --silent',
  none: '-h -s --color --colour --no-group-separator -0 -1 -2 -3 -4 -5 -6 -7 -8 -9',
};

const RIPGREP: Spellings = {
  perl: '--pcre2',
  'exact-case': '-s --case-sensitive',
  'smart-case': '-S --smart-case',
  reword: '-r= --replace= --json --files --count-matches',
  none: '-N -I -E= --no-line-number --no-heading --no-config --color= --encoding=',
};

type Table = ReadonlyMap<string, { effect: Effect; valued: boolean }>;

function tableOf(own: Spellings): Table {
  const lists = [...Object.entries(SHARED), ...Object.entries(own)] as [Effect, string][];
  return new Map(
    lists.flatMap(([effect, list]) =>
      list.split(' ').map((flag) => [flag.replace('=', ''), { effect, valued: flag.endsWith('=') }] as const),
    ),
  );
}

const TABLES = { grep: tableOf(GREP), rg: tableOf(RIPGREP) };
const SYNTAX_OF: Record<string, Syntax> = { grep: 'basic', egrep: 'extended', fgrep: 'fixed', rg: 'rust' };

export interface GrepArguments {
  patterns: string[];
  files: string[];
  syntax: Syntax;
  casing: Casing;
  /** `unknown`: a flag that is not listed above, so any word may be its value. */
  effects: Set<Effect | 'unknown'>;
}

/** The flags in one argument, such as `-viA3` or `--regexp=x`, and the last one's value if it is attached. */
function splitFlags(arg: string, table: Table): { flags: string[]; attached?: string } {
  if (arg.startsWith('--')) {
    const equals = arg.indexOf('=');
    return equals < 0 ? { flags: [arg] } : { flags: [arg.slice(0, equals)], attached: arg.slice(equals + 1) };
  }
  const flags: string[] = [];
  for (const letter of arg.slice(1)) {
    flags.push(`-${letter}`);
    if (table.get(`-${letter}`)?.valued !== false) break;
  }
  return { flags, attached: arg.slice(flags.length + 1) || undefined };
}

function apply(read: GrepArguments, effect: Effect | 'unknown', value: string): void {
  if (effect === 'pattern') read.patterns.push(value);
  else if (effect === 'basic' || effect === 'extended' || effect === 'perl' || effect === 'fixed') read.syntax = effect;
  else if (effect === 'exact-case' || effect === 'any-case' || effect === 'smart-case') read.casing = effect;
  else read.effects.add(effect === 'context' && !/^\d+$/.test(value) ? 'unknown' : effect);
}

export function readGrepArguments(name: string, args: readonly string[]): GrepArguments {
  const table = name === 'rg' ? TABLES.rg : TABLES.grep;
  const syntax = SYNTAX_OF[name] ?? 'basic';
  const read: GrepArguments = { patterns: [], files: [], syntax, casing: 'exact-case', effects: new Set() };
  let flagsEnded = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (flagsEnded || !/^-./.test(arg)) read.files.push(arg);
    else if (arg === '--') flagsEnded = true;
    else {
      const { flags, attached } = splitFlags(arg, table);
      for (const flag of flags.map((one) => table.get(one)))
        apply(read, flag?.effect ?? 'unknown', flag?.valued ? (attached ?? args[++at] ?? '') : '');
    }
  }
  if (read.patterns.length === 0) read.patterns = read.files.splice(0, 1);
  return read;
}
