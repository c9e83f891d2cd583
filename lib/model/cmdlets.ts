// PowerShell's commands for files take their parameters by name or by place, in any order, and by any start of a name.

export interface Bound {
  paths: string[];
  /** Where a copy or a move goes. */
  destination?: string;
  /** The other parameters, by their full names in lower case where we know them. A switch has no value. */
  named: Map<string, string | undefined>;
}

const SWITCHES =
  'recurse force append nonewline noclobber passthru whatif confirm container asbytestream verbose debug'.split(' ');
const VALUED = 'path literalpath filepath destination newname name itemtype value variable'.split(' ');
const SYNONYMS = new Map([
  ['literalpath', 'path'],
  ['filepath', 'path'],
  ['newname', 'destination'],
  ['type', 'itemtype'],
]);

function fullName(typed: string): string {
  const name = [...VALUED, ...SWITCHES].find((known) => known.startsWith(typed)) ?? typed;
  return SYNONYMS.get(name) ?? name;
}

/** `a, b` is one argument, which a reader of bash has taken for two. */
const withListsJoined = (args: readonly string[]): string[] =>
  args
    .join('\0')
    .replace(/\0?,\0?/g, ',')
    .split('\0');

export function bindParameters(args: readonly string[]): Bound {
  const named: Bound['named'] = new Map();
  const placed: string[] = [];
  const words = withListsJoined(args);
  for (let at = 0; at < words.length; at++) {
    const [, typed, attached] = /^-([a-z]+)(?::(.*))?$/i.exec(words[at]!) ?? [];
    if (typed === undefined) {
      placed.push(words[at]!);
      continue;
    }
    const name = fullName(typed.toLowerCase());
    if (!SWITCHES.includes(name)) named.set(name, attached ?? words[++at]);
    else if (attached !== '$false') named.set(name, undefined);
  }
  const paths = (named.get('path') ?? placed.shift() ?? '').split(',').filter(Boolean);
  return { paths: named.has('whatif') ? [] : paths, destination: named.get('destination') ?? placed[0], named };
}
