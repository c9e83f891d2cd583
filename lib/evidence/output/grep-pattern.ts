// A pattern of grep's or ripgrep's, in JavaScript's syntax.

import { escapePattern } from '../../model/text';
import { LONGEST_PATTERN } from '../patterns';
import type { Syntax } from './grep-arguments';

/** Stands for a piece that JavaScript would read otherwise than the program, or that differs from one grep to the next. */
export const UNSURE = '[]';

const PIECE = /\[\^?\]?(?:\[:[a-z]{1,8}:\]|[^\]]){0,600}\]|\\?\{,|\\.|./gs;
const CLASSES = new Map([
  ['[:space:]', '\\s'],
  ['[:digit:]', '\\d'],
  ['[:upper:]', 'A-Z'],
  ['[:lower:]', 'a-z'],
  ['[:alpha:]', 'A-Za-z'],
  ['[:alnum:]', 'A-Za-z\\d'],
]);

function bracket(piece: string, posix: boolean): string {
  // In POSIX's brackets a backslash is itself, and so is a `]` that comes first.
  if (/^\[\^?\]/.test(piece) || (posix && piece.includes('\\'))) return UNSURE;
  const plain = piece.replace(/(?<!^)\[:[a-z]{1,8}:\]/g, (name) => CLASSES.get(name) ?? name);
  return plain.includes('[:') ? UNSURE : plain.replace(/^\[(\\[sd])\]$/, '$1');
}

function translate(piece: string, syntax: Syntax): string {
  const posix = syntax === 'basic' || syntax === 'extended';
  if (piece.length > 1 && piece.startsWith('[')) return bracket(piece, posix);
  if (piece.endsWith('{,')) return UNSURE;
  // GNU grep takes `\d` for the letter, and the grep of macOS for a digit.
  if (/^\\[a-zA-Z<>`']/.test(piece)) return (posix ? /[sSwWbB]/ : /[sSwWbBdDt]/).test(piece) ? piece : UNSURE;
  // In a basic pattern, these are special only behind a backslash.
  return syntax === 'basic' && /^\\?[|(){}+?]$/.test(piece) ? (piece[1] ?? `\\${piece}`) : piece;
}

/** Undefined if the program may refuse the pattern, or it is too long to try. */
export function sourceOf(patterns: readonly string[], syntax: Syntax): string | undefined {
  const whole = patterns.join('\n');
  if (patterns.length === 0 || whole.length > LONGEST_PATTERN) return undefined;
  if (syntax === 'extended' && /(?<!\\)\(\?/.test(whole)) return undefined;
  if (syntax === 'rust' && /(?<!\\)\(\?[=!<]/.test(whole)) return undefined;
  const inJavaScript = (pattern: string): string =>
    syntax === 'fixed' ? escapePattern(pattern) : pattern.replace(PIECE, (piece) => translate(piece, syntax));
  return whole.split('\n').map(inJavaScript).join('|');
}
