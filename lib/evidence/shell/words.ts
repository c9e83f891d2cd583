import type { ParsedScript, Word, WordPart } from 'unbash';
import type { Piece, Shell, StatusSource } from './plan';

const EXPANDS = /[$`]|[<>]\(/;
/** Bash would drop its backslashes, so the shell was another. */
const WINDOWS_PATH = /^(?:[A-Za-z]:|\.\.?)\\[\w.]/;
/** Values may be built from one another, and must not double without end. */
const LONGEST_VALUE = 4000;

export function expands(word: Word): boolean {
  return EXPANDS.test(word.text) || WINDOWS_PATH.test(word.text);
}

function leaves(word: Word): WordPart[] {
  const all: WordPart[] = [];
  for (const part of word.parts ?? []) {
    if (part.type !== 'DoubleQuoted') all.push(part);
    else for (const inner of part.parts) all.push(inner);
  }
  return all;
}

function variableOf(part: WordPart): string | undefined {
  if (part.type === 'SimpleExpansion') return part.text.slice(1);
  if (part.type !== 'ParameterExpansion' || part.prefix) return undefined;
  if (part.operation && !(part.operation.type === 'Default' && part.operation.operator.endsWith('-'))) return undefined;
  if (!part.index) return part.parameter;
  // zsh spells it in lower case and counts from 1.
  if (part.parameter === 'pipestatus') return `PIPESTATUS[${Number(part.index.text) - 1}]`;
  return `${part.parameter}[${part.index.text}]`;
}

/** The text of a part, or undefined where only running the command would tell. */
function knownText(part: WordPart, shell: Shell): string | undefined {
  if (part.type === 'CommandExpansion') {
    if (/^.{1,2}pwd.$/.test(part.text)) return shell.cwd;
    return /^.{1,2}mktemp\b/.test(part.text) ? `/tmp/mktemp.${part.pos}` : undefined;
  }
  if ('value' in part) return part.value;
  const name = variableOf(part);
  if (name === undefined) return undefined;
  if (name === 'PWD') return shell.cwd;
  if (name === '@' || name === '*') return shell.args?.join(' ');
  return /^\d$/.test(name) ? shell.args?.[Number(name) - 1] : shell.variables.get(name);
}

/** A word without its quotes, with the variables that the command line itself set filled in. */
export function valueOf(word: Word, shell: Shell): string {
  if (WINDOWS_PATH.test(word.text)) return word.text.replaceAll('\\', '/');
  if (!EXPANDS.test(word.text) || !word.parts) return word.value;
  const value = leaves(word).reduce((text, part) => text + (knownText(part, shell) ?? part.text), '');
  return value.length > LONGEST_VALUE + word.text.length ? word.value : value;
}

/** As `valueOf`, but `"$@"` and an unquoted variable become several words. */
export function valuesOf(word: Word, shell: Shell): string[] {
  if (word.text === '"$@"' && shell.args) return shell.args;
  const value = valueOf(word, shell);
  return value !== word.value && /^\$\{?[\w@*]+\}?$/.test(word.text) ? value.split(/\s+/).filter(Boolean) : [value];
}

export function substitutionsIn(word: Word): ParsedScript[] {
  if (!EXPANDS.test(word.text)) return [];
  return leaves(word).flatMap((part) =>
    (part.type === 'CommandExpansion' || part.type === 'ProcessSubstitution') && part.script ? [part.script] : [],
  );
}

/** The status that a word stands for, if it is a number or a single variable. */
export function statusIn(word: Word): StatusSource | undefined {
  if (/^\d{1,3}$/.test(word.value)) return Number(word.value);
  const parts = leaves(word);
  return parts.length === 1 ? variableOf(parts[0]!) : undefined;
}

export interface Assigned {
  /** Every variable that has been set. It may have been in a branch that was not taken. */
  names: Set<string>;
  /** Those that were given an exit status. */
  statuses: Set<string>;
  /** Those that were given the status of a pipe's stage. */
  stages: Set<string>;
}

/** The shell would yet expand it, or squeeze its spaces. */
const UNSETTLED = /^$|^~|\s\s|\t|[$`*?[{]/;

/** What a word prints. Its text must be sure, since an echo that is not found is taken for a step that never ran. */
export function piecesOf(word: Word, shell: Shell, { names, statuses }: Assigned): Piece[] {
  if (word.text.startsWith('~')) return [null];
  if (!/[$`*?[{]/.test(word.text) || !word.parts) return [word.value];
  return leaves(word).map((part) => {
    const name = variableOf(part);
    if (name === undefined) return 'value' in part && part.type !== 'Glob' ? part.value : null;
    if (name === '?' || statuses.has(name) || /^(?:PIPESTATUS\[\d\]|LASTEXITCODE)$/.test(name)) return { status: name };
    const text = names.has(name) || name === 'PWD' ? '' : (knownText(part, shell) ?? '');
    return UNSETTLED.test(text) ? null : text;
  });
}
