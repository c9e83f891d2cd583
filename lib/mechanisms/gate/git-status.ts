// What `git status` lists, in its long form or its short one.

import { ESCAPES } from '../../model/text';

/** `staged`: the index holds all of its changes. `untracked-folder`: Git lists none of the files in it. */
export type InGit = 'untracked' | 'untracked-folder' | 'tracked' | 'staged';

export interface Status {
  /** The files that hold work, by their paths as printed. A deletion or a bare rename holds none. */
  files: Map<string, InGit>;
  /** All of the output was read. */
  whole: boolean;
}

const MOST_READ = 8000;
const MOST_FILES = 200;

/** Some harnesses trim the output, and with it the first line's blank column. */
const SHORT = /^(\?\?|[ MTARC][MTA ]|M) (?:(?:"[^"]+"|\S+) -> )?("(?:[^"\\]|\\.)+"|[^\s"]+)$/;
const LONG = /^(?:\t| {8})(?:([a-z ]{1,20}): +)?(\S.*)$/;
const HEADINGS = new Map<string, InGit>([
  ['Changes to be committed:', 'staged'],
  ['Changes not staged for commit:', 'tracked'],
  ['Untracked files:', 'untracked'],
]);
const CONFLICT = /^(?:Unmerged paths:|All conflicts fixed but|(?:UU|AA|DD|[AD]U|U[AD]) \S)/m;

/** Git quotes a path as C does, with an octal escape for each byte beyond ASCII. */
function unquoted(path: string): string {
  if (!path.startsWith('"') || !path.endsWith('"')) return path;
  return path.slice(1, -1).replace(/(?:\\[0-3][0-7]{2})+|\\(["\\])/g, (octals, plain?: string) => {
    const bytes = (): number[] =>
      octals
        .split('\\')
        .slice(1)
        .map((digits) => parseInt(digits, 8));
    return plain ?? new TextDecoder().decode(Uint8Array.from(bytes()));
  });
}

function shortEntry(line: string, isFirst: boolean): [string, InGit] | undefined {
  const [, code, path] = SHORT.exec(line) ?? [];
  if (!code || /^[ RC] $/.test(code) || (code === 'M' && !isFirst)) return undefined;
  return [path!, code === '??' ? 'untracked' : code[1] === ' ' ? 'staged' : 'tracked'];
}

function longEntry(line: string, section: InGit): [string, InGit] | undefined {
  const [, change, path] = LONG.exec(line) ?? [];
  if (!path) return undefined;
  if (section === 'untracked') return [line.trim(), section];
  // A submodule's changes are its own, and no command here touches them.
  const isOwn = !/ \((?:new commits|(?:modified|untracked) content)[a-z, ]{0,60}\)$/.test(path);
  return isOwn && /^(?:modified|new file|typechange)$/.test(change ?? '') ? [path, section] : undefined;
}

export function readStatus(output: string): Status {
  const text = output.slice(0, MOST_READ).replace(ESCAPES, '');
  // What a merge or a rebase has staged is in a commit already.
  const merging = CONFLICT.test(text);
  const files = new Map<string, InGit>();
  let section: InGit | undefined;
  for (const [at, line] of text.split(/\r?\n/).entries()) {
    if (!/^\s+\S/.test(line)) section = HEADINGS.get(line);
    const [printed, inGit] = (section ? longEntry(line, section) : shortEntry(line, at === 0)) ?? [];
    if (!printed || !inGit || (merging && inGit === 'staged') || files.size === MOST_FILES) continue;
    const path = unquoted(printed);
    files.set(path, inGit === 'untracked' && path.endsWith('/') ? 'untracked-folder' : inGit);
  }
  return { files, whole: output.length <= MOST_READ && files.size < MOST_FILES };
}
