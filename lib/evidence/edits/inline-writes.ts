import { clip } from '../../model/text';
import { baseName, isTemporary } from '../paths';

const WRITES =
  /\.write_(?:text|bytes)\(|\bopen\((?:'[^'\n]{1,200}'|"[^"\n]{1,200}"|[^()\n]{1,200}),\s?(?:mode=)?['"][wa]|\b(?:write|append)File(?:Sync)?\(|\bFile\.write\(/g;
const IN_NAME = String.raw`\p{L}\p{M}\d_@./()[\]+\-`;
/** Only a full path may hold a space, or any sentence that ends in a file's name would be one. */
const QUOTED = `['"]((?:[${IN_NAME}]{1,300}|(?:[A-Z]:)?/[${IN_NAME} ]{1,300})\\.\\w{1,7})['"]`;
/** An item of a list or a tuple, or a key. A call's argument is none: it may be in the new text, as in `require('a.js')`. */
const LISTED = `(?:[[{,]|(?<!\\w)\\()\\s{0,40}${QUOTED}(?=\\s{0,40}[,:\\])])`;

/** A pattern of Unicode's letters is slow to make, and the hook starts afresh for each call. So it is made when needed. */
function namesIn(text: string, pattern: string): string[] {
  return [...text.matchAll(new RegExp(pattern, 'gu'))].map((match) => match[1]!);
}

const MOST_FILES = 20;
const MOST_HOPS = 3;

/** The variable that an expression is about: `path` in `Path(path)`, `edits` in `edits.items():`. */
const variableIn = (expression: string): string | undefined =>
  /^(?:[\w.]{1,40}\((?=\w))?(\w{1,40})(?:\.\w+\(\))?\)?(?::|\)?$)/.exec(expression.trim())?.[1];

/** The files that a variable stands for at the end of `code`, through assignments and Python's loops over a list. */
function filesIn(variable: string, code: string, hops: number): string[] {
  const binding = new RegExp(
    `\\b(?:${variable} ?= ?|for \\(?${variable}(?:, ?\\w+){0,4}\\)? in )([^\\n;]{1,300})`,
    'g',
  );
  const bound = [...code.matchAll(binding)].at(-1);
  if (!bound) return [];
  const value = bound[1]!;
  const isList = /^[[{]/.test(value) || (bound[0].startsWith('for ') && value.startsWith('('));
  if (isList) return namesIn(code.slice(bound.index), LISTED);
  const [named] = namesIn(value, QUOTED);
  const next = hops < MOST_HOPS && variableIn(value);
  return named ? [named] : next ? filesIn(next, code.slice(0, bound.index), hops + 1) : [];
}

/** The files that a Python, Node or Ruby script writes: named in the call itself, or in the variable that the call uses. */
export function writtenBy(code: string): string[] {
  const paths: string[] = [];
  let calls = 0;
  for (const { index, 0: call } of code.matchAll(WRITES)) {
    const before = code.slice(Math.max(0, index - 300), index);
    const subject = call.startsWith('.')
      ? before.slice(before.lastIndexOf('\n') + 1)
      : code.slice(index + call.indexOf('(') + 1, index + 300).split(/[,\n]/)[0]!;
    const variable = /\w{1,40}$|(?<=Path\()\w{1,40}(?=\)$)/.exec(subject.trim().slice(-50))?.[0];
    const found = variable ? filesIn(variable, code.slice(0, index), 0) : [];
    paths.push(...(found.length > 0 ? found.slice(0, MOST_FILES) : namesIn(subject, QUOTED).slice(0, 1)));
    if (paths.length >= MOST_FILES || ++calls === 100 || index > 50_000) break;
  }
  return paths;
}

/** The same for a script in a file, if it is a throwaway one for editing. A test's own output files are no edits. */
export function rewrittenBy(path: string, text: string): string[] {
  const edits = !/test|repro|check|verify|debug/.test(baseName(path)) && (!path.includes('/') || isTemporary(path));
  return edits ? writtenBy(text).map((file) => clip(file, 400)) : [];
}
