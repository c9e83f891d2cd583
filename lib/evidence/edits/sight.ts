import { isCodePath } from '../../loop/ledger';
import { isTestFile } from '../../model/test-paths';
import { isBesideSource, takesInBesideSource } from '../checks/cargo-targets';
import { asSeenBy } from '../checks/packages';
import { picks } from '../checks/reruns';
import { baseName, contains, isAbsolute, isTemporary, worktreeOf } from '../paths';
import type { EvidenceState, Known } from '../state';
import { readersOf } from './languages';

const NOT_CODE =
  /\.(?:out|output|patch|diff|bak|backup|orig|old|tmp|pid|png|jpe?g|gif|svg|mmd|mermaid|puml|drawio|excalidraw|pdf|zip|gz)$|(?:^|\/)\.(?:git|claude|codex|cursor|gemini|context|beads|vscode|idea)\/|(?:^|\/)\.(?:git|docker)ignore$/;

const IN_WORKTREE = /[/._-]worktrees\/[^/]+\//;

/** Whether a change to this file is a change to the project's code. */
export function isCode(path: string, state: EvidenceState): boolean {
  // Agents keep whole worktrees in their own folders.
  const inCheckout = path.slice(worktreeOf(path)?.length);
  if (!isCodePath(path) || NOT_CODE.test(inCheckout) || path.includes('$')) return false;
  if (!isAbsolute(path)) return !path.startsWith('..');
  if (isTemporary(path)) return false;
  if (state.root === undefined || state.root === '/' || IN_WORKTREE.test(path)) return true;
  // An agent may work in a checkout beside the one that it was started in.
  const folders = [...state.folders.values(), ...[...state.known.values()].map(({ reach }) => reach.dir)];
  return folders.some(
    (folder) => folder.split('/').length > 2 && !contains(folder, state.root!) && contains(folder, path),
  );
}

/** Named as something to be thrown away. No check but its own run reads such a file. */
export function isScratch(path: string): boolean {
  // Deeper in the project, `debug.ts` is ordinary code.
  if (path.includes('/') && !isAbsolute(path) && !baseName(path).startsWith('repro')) return false;
  return /^(?:repro(?:duce|duction)?|debug|scratch|tmp|temp|verify|demo)(?:[_\d-].*)?\.\w+$/.test(baseName(path));
}

/** Whether a script is the agent's own, made to try something, rather than one of the project's. */
export function isOwn({ scripts }: EvidenceState, path: string): boolean {
  return scripts.has(path) || isScratch(path);
}

/** Tells which checks' results could depend on a file. In doubt one does not: a pass is stale only for a reason. */
export function couldSee(file: string): (check: Known) => boolean {
  const [scratch, isTest, readBy] = [isScratch(file), isTestFile(file), readersOf(file)];
  const isCargos = isBesideSource(file);
  const sees = ({ key, reach, tools }: Known, path: string): boolean => {
    if (reach.name === path || reach.targets.includes(path)) return true;
    if (scratch || (!contains(reach.dir, path) && !(isAbsolute(path) && reach.dir === '.'))) return false;
    const aimed = (target: string): boolean =>
      contains(target.replace(/\/?\.\.\.$|::.*/, '') || '.', path) ||
      tools.some((tool) => picks(tool, reach, target, path));
    if (isCargos && reach.name.startsWith('cargo ')) return takesInBesideSource(reach, path);
    if (reach.targets.length > 0 && (reach.kind === 'lint' || isTest) && !reach.targets.some(aimed)) return false;
    if (isTest && (reach.kind === 'build' || (/\.\w+$/.test(reach.name) && !reach.name.endsWith('.sh')))) return false;
    return readBy([...tools, key]);
  };
  return (check) =>
    sees(check, file) || (check.reach.package !== undefined && sees(check, asSeenBy(check.reach, file)));
}
