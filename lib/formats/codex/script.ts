import type { Fields } from '../common/fields';

/** A call that an `exec` script makes. Arguments that are worked out as it runs are left out. */
export interface ScriptCall {
  tool: string;
  args: Fields;
}

/** A string with a `${…}` in it has a template and no text. */
type Token = { kind: 'word' | 'mark'; text: string } | { kind: 'string'; text?: string; template?: string };

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '' };
const WORD = /[\w$]+/y;
const MOST_CALLS = 64;
const LONGEST_ARGUMENTS = 200;

/** The text of a JavaScript or JSON string, given what stands between its quotes. */
export function unescaped(raw: string): string {
  return raw.replace(
    /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|([^]))/g,
    (_, unit?: string, byte?: string, other?: string) =>
      other === undefined ? String.fromCharCode(Number.parseInt((unit ?? byte)!, 16)) : (ESCAPES[other] ?? other),
  );
}

function stringAt(source: string, start: number): { token: Token; end: number } {
  const quote = source[start];
  let computed = false;
  let at = start + 1;
  for (; at < source.length && source[at] !== quote && (quote === '`' || source[at] !== '\n'); at++) {
    if (source[at] === '\\') at++;
    else computed ||= quote === '`' && source[at] === '$' && source[at + 1] === '{';
  }
  const raw = source.slice(start + 1, at);
  const text = source.endsWith('String.raw', start) ? raw : unescaped(raw);
  return { token: computed ? { kind: 'string', template: text } : { kind: 'string', text }, end: at + 1 };
}

/** Just enough of JavaScript to tell code from strings and comments. */
function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < source.length;) {
    const character = source[at]!;
    WORD.lastIndex = at;
    if (character === '"' || character === "'" || character === '`') {
      const { token, end } = stringAt(source, at);
      tokens.push(token);
      at = end;
    } else if (source.startsWith('String.raw`', at)) at += 'String.raw'.length;
    else if (source.startsWith('//', at) || source.startsWith('/*', at)) {
      const closer = source[at + 1] === '/' ? '\n' : '*/';
      const end = source.indexOf(closer, at + 2);
      at = end < 0 ? source.length : end + closer.length;
    } else if (WORD.test(source)) {
      tokens.push({ kind: 'word', text: source.slice(at, WORD.lastIndex) });
      at = WORD.lastIndex;
    } else {
      if (character > ' ') tokens.push({ kind: 'mark', text: character });
      at++;
    }
  }
  return tokens;
}

const is = (token: Token | undefined, marks: string): boolean => token?.kind === 'mark' && marks.includes(token.text);

/** The literal at `at`, or the constant that it names, unless an operator goes on to change it. */
function valueAt(tokens: readonly Token[], at: number, constants: Map<string, string>): string | undefined {
  const token = tokens[at];
  const next = tokens[at + 1];
  if (!token || token.kind === 'mark' || (next?.kind === 'mark' && !is(next, ',;)}]'))) return undefined;
  return token.kind === 'string' || /^\d/.test(token.text) ? token.text : constants.get(token.text);
}

/** The object that opens at `start`, and whether its command is a bare name with no known value. */
function argumentsAt(tokens: readonly Token[], start: number, constants: Map<string, string>): [Fields, boolean] {
  if (!is(tokens[start], '{')) return [{ input: valueAt(tokens, start, constants) }, false];
  const args = new Map<string, string | undefined>();
  let variable = false;
  for (let at = start + 1, depth = 1; depth > 0 && at < Math.min(tokens.length, start + LONGEST_ARGUMENTS); at++) {
    const token = tokens[at]!;
    if (is(token, '{[(')) depth++;
    else if (is(token, '}])')) depth--;
    else if (depth === 1 && token.kind !== 'mark' && token.text && is(tokens[at - 1], '{,')) {
      const valueIndex = is(tokens[at + 1], ':') ? at + 2 : at;
      const value = valueAt(tokens, valueIndex, constants);
      args.set(token.text, value);
      const bare = tokens[valueIndex]?.kind === 'word' && is(tokens[valueIndex + 1], ',}');
      variable ||= (token.text === 'cmd' || token.text === 'command') && value === undefined && bare;
    }
  }
  return [Object.fromEntries(args), variable];
}

/** The strings of the first array that holds nothing else. */
function firstList(tokens: readonly Token[]): string[] {
  let list: string[] | undefined;
  for (const [at, token] of tokens.entries()) {
    if (is(token, '[')) list = is(tokens[at - 1], '=(') || tokens[at - 1]?.text === 'of' ? [] : undefined;
    else if (is(token, ']') && list?.length) return list;
    else if (token.kind === 'string' && token.text !== undefined) list?.push(token.text);
    else if (!is(token, ',')) list = undefined;
  }
  return [];
}

function callsIn(tokens: readonly Token[]): ScriptCall[] {
  const constants = new Map<string, string>();
  const calls: (ScriptCall & { variable: boolean })[] = [];
  for (let at = 0; at < tokens.length && calls.length < MOST_CALLS; at++) {
    const { kind, text } = tokens[at]!;
    if (kind !== 'word') continue;
    if (text === 'const' && is(tokens[at + 2], '=')) {
      const value = valueAt(tokens, at + 3, constants);
      if (value !== undefined) constants.set(tokens[at + 1]!.text ?? '', value);
    } else if (text === 'tools' && is(tokens[at + 1], '.') && is(tokens[at + 3], '(')) {
      const [args, variable] = argumentsAt(tokens, at + 4, constants);
      calls.push({ tool: tokens[at + 2]!.text ?? '', args, variable });
    }
  }
  const [only] = calls;
  // One call whose command is a variable: a loop over a list of commands.
  const commands = calls.length === 1 && only!.variable ? firstList(tokens).slice(0, MOST_CALLS) : [];
  if (commands.length > 0) return commands.map((cmd) => ({ tool: only!.tool, args: { ...only!.args, cmd } }));
  return calls.map(({ tool, args }) => ({ tool, args }));
}

/** A script's `tools.…(…)` calls in the order written, and its template strings. The script is never run. */
export function readScript(source: string): { calls: ScriptCall[]; templates: string[] } {
  const tokens = tokensOf(source);
  const templates = tokens.flatMap((token) => (token.kind === 'string' ? (token.template ?? []) : []));
  return { calls: callsIn(tokens), templates };
}
