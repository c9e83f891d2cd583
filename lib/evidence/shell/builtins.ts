import type { TestExpression, Word } from 'unbash';
import { startsAtHome } from '../../model/paths';
import { resolve } from '../paths';
import type { Control, Piece, Shell, StatusSource } from './plan';
import { piecesOf, statusIn, type Assigned } from './words';

/** The options that `set -euo pipefail`, or the same flags given to a shell, switch. */
export function optionsIn(args: readonly string[]): { errexit?: boolean; pipefail?: boolean } {
  const options: { errexit?: boolean; pipefail?: boolean } = {};
  args.forEach((arg, at) => {
    if (!/^[-+][a-zA-Z]+$/.test(arg)) return;
    const on = arg.startsWith('-');
    const long = arg.includes('o') ? args[at + 1] : undefined;
    if (arg.includes('e') || long === 'errexit') options.errexit = on;
    if (long === 'pipefail') options.pipefail = on;
  });
  return options;
}

export const isStage = (status: StatusSource | undefined): boolean => String(status).startsWith('PIPESTATUS');

const isBlankInZsh = (status: StatusSource | undefined, { stages }: Assigned): boolean =>
  isStage(status) || stages.has(String(status));

function comparison(
  left: Word,
  operator: string,
  right: Word,
  assigned: Assigned,
  inBrackets = false,
): Control | undefined {
  const status = statusIn(left);
  if (status === undefined || right.value !== '0' || !/^(?:-eq|-ne|-gt|[=!]?=)$/.test(operator)) return undefined;
  const blankInZsh = isBlankInZsh(status, assigned);
  // As a number a blank is zero, and as a text it is not.
  if (blankInZsh && operator.endsWith('=') && (inBrackets || left.text.startsWith('"'))) return undefined;
  return { does: 'compare', status, trueIfZero: ['-eq', '=', '=='].includes(operator), blankInZsh };
}

export function controlOfTest(test: TestExpression, assigned: Assigned): Control | undefined {
  return test.type === 'TestBinary' ? comparison(test.left, test.operator, test.right, assigned, true) : undefined;
}

export function controlOf(name: string, args: readonly Word[], assigned: Assigned): Control | undefined {
  switch (name) {
    case 'set':
      return { does: 'set', ...optionsIn(args.map((arg) => arg.value)) };
    case 'exit':
    case 'return': {
      const status = args[0] ? statusIn(args[0]) : '?';
      return { does: name, status, blankInZsh: isBlankInZsh(status, assigned) };
    }
    case 'break':
    case 'continue':
      return { does: name, status: 0 };
    case '[':
    case 'test':
      return args.length === (name === '[' ? 4 : 3)
        ? comparison(args[0]!, args[1]!.value, args[2]!, assigned)
        : undefined;
    default:
      return undefined;
  }
}

const TOP_LEVEL = /^(?:\$\(|`)git rev-parse --show-toplevel[)`]/;

export function changeFolder(shell: Shell, name: string, args: readonly string[]): void {
  const target = args.find((arg) => arg === '-' || !arg.startsWith('-')) ?? '~';
  const from = shell.cwd;
  if (name === 'pushd') shell.pushed.push(from);
  if (name === 'popd') shell.cwd = shell.pushed.pop() ?? from;
  else if (TOP_LEVEL.test(target)) shell.cwd = resolve(shell.root, target.replace(TOP_LEVEL, '.'));
  else shell.cwd = target === '-' ? shell.previous : resolve(startsAtHome(target) ? shell.root : from, target);
  shell.previous = from;
}

/** What becomes of any other escape depends on the shell and on flags. */
function unescaped(said: readonly Piece[]): Piece[] {
  const pieces = said.map((piece) => (typeof piece === 'string' ? piece.replaceAll('\\n', '\n') : piece));
  return pieces.some((piece) => typeof piece === 'string' && piece.includes('\\')) ? [null] : pieces;
}

const DIRECTIVE = /(%[-+ #\d.]{0,12}[a-zA-Z%])/;

/** What an `echo` or `printf` prints. */
export function saidBy(name: string, args: readonly Word[], shell: Shell, assigned: Assigned): Piece[] {
  const pieces = (word: Word): Piece[] => piecesOf(word, shell, assigned);
  if (name === 'echo') {
    const words = /^-[neE]+$/.test(args[0]?.value ?? '') ? args.slice(1) : args;
    const said: Piece[] = [];
    for (const word of words) {
      if (said.length > 0) said.push(' ');
      for (const piece of pieces(word)) said.push(piece);
    }
    return unescaped(said);
  }
  const [format, ...values] = args[0]?.value === '--' ? args.slice(1) : args;
  if (!format || format.value === '-v') return [];
  const fill = (text: string): Piece[] =>
    text.split(DIRECTIVE).flatMap((part, at) => {
      if (at % 2 === 0) return [part];
      if (part === '%%') return ['%'];
      const value = values.shift();
      return value && (part === '%s' || part === '%d') ? pieces(value) : [null];
    });
  return unescaped(pieces(format).flatMap((piece) => (typeof piece === 'string' ? fill(piece) : [piece])));
}
