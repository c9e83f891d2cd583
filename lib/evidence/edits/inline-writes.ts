import { clip } from '../../model/text';
import { baseName, isTemporary } from '../paths';

const WRITES =
  /\.write_(?:text|bytes)\(|\bopen\((?:'[^'\n]{1,200}'|"[^"\n]{1,200}"|[^()\n]{1,200}),\s?(?:mode=)?['"][wa]|\b(?:write|append)File(?:Sync)?\(|\bFile\.write\(/g;
const IN_NAME = String.raw`\p{L}\p{M}\d_@./()[\]+\-`;
/** Only a full path may hold a space, or any sentence that ends in a file's name would be one. */
const FILE_NAME = new RegExp(`['"]((?:[${IN_NAME}]{1,300}|(?:[A-Z]:)?/[${IN_NAME} ]{1,300})\\.\\w{1,7})['"]`, 'u');

/** The files that a Python, Node or Ruby script writes: named in the call itself, or in the variable that the call uses. */
export function writtenBy(code: string): string[] {
  const paths: string[] = [];
  for (const { index, 0: call } of code.matchAll(WRITES)) {
    const before = code.slice(Math.max(0, index - 300), index);
    const subject = call.startsWith('.')
      ? before.slice(before.lastIndexOf('\n') + 1)
      : code.slice(index + call.indexOf('(') + 1, index + 300).split(/[,\n]/)[0]!;
    const variable = /\w{1,40}$/.exec(subject.trim().slice(-40))?.[0];
    const assigned =
      variable &&
      [...code.slice(0, index).matchAll(new RegExp(`\\b${variable} ?= ?([^\\n;]{1,300})`, 'g'))].at(-1)?.[1];
    const path = (assigned ? FILE_NAME.exec(assigned) : undefined)?.[1] ?? FILE_NAME.exec(subject)?.[1];
    if (path) paths.push(path);
    if (paths.length === 20 || index > 50_000) break;
  }
  return paths;
}

/** The same for a script in a file, if it is a throwaway one for editing. A test's own output files are no edits. */
export function rewrittenBy(path: string, text: string): string[] {
  const edits = !/test|repro|check|verify|debug/.test(baseName(path)) && (!path.includes('/') || isTemporary(path));
  return edits ? writtenBy(text).map((file) => clip(file, 400)) : [];
}
