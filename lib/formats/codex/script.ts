import type { Fields } from '../common/fields';
import { templatesIn } from './script-templates';
import { is, tokensOf, type Token } from '../text/code-tokens';

/** A call that an `exec` script makes. Arguments that are worked out as it runs are left out. */
export interface ScriptCall {
  tool: string;
  args: Fields;
}

const MOST_CALLS = 64;
const LONGEST_ARGUMENTS = 200;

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

/** A script's `tools.…(…)` calls in the order written, and the texts that it puts together. The script is never run. */
export function readScript(source: string): { calls: ScriptCall[]; templates: string[] } {
  const tokens = tokensOf(source);
  return { calls: callsIn(tokens), templates: templatesIn(tokens) };
}
