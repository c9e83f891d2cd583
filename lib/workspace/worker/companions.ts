import { folderOf, nameOf, plainPath, subagentIdOf } from '../../formats/paths';
import type { PathedFile } from '../api';

const stemOf = (path: string): string => plainPath(path).replace(/\.[^./]*$/, '');

/** Some agents give every subagent's file the same name. */
const identityOf = (path: string): string => subagentIdOf(path) ?? plainPath(nameOf(path));

/**
 * Adds to one copy of a run the subagent and result files that only another copy came with, moved to stand beside
 * it. Undefined when there are none. The first file of each copy is its main one.
 */
export function withCompanions(files: readonly PathedFile[], other: readonly PathedFile[]): PathedFile[] | undefined {
  const names = new Set(files.map(({ path }) => identityOf(path)));
  const lacking = other.slice(1).filter(({ path }) => !names.has(identityOf(path)));
  if (!lacking.length) return undefined;
  const [from, to] = [other[0]!.path, files[0]!.path];
  const moved = (path: string): string => {
    if (path.startsWith(`${stemOf(from)}/`)) return stemOf(to) + path.slice(stemOf(from).length);
    return path.startsWith(folderOf(from)) ? folderOf(to) + path.slice(folderOf(from).length) : path;
  };
  // Gemini CLI's subagents are known by the folders above them, which the other copy may lack.
  const placed = (path: string): string => (subagentIdOf(moved(path)) === subagentIdOf(path) ? moved(path) : path);
  return [...files, ...lacking.map(({ path, blob }) => ({ path: placed(path), blob }))];
}
