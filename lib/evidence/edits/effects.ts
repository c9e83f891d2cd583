import { inlineCode, scriptOf } from '../checks/scripts';
import { inProject, isTemporary, resolve } from '../paths';
import { operands } from '../shell/operands';
import type { Plan, Step } from '../shell/plan';
import type { EvidenceState } from '../state';
import { cmdletEffects, FILE_CMDLET } from './cmdlets';
import { gitEffects, patched } from './git';
import { editedByFind, editedInPlace } from './in-place';
import { rewrittenBy, writtenBy } from './inline-writes';
import { copiesOfTrees, transfers } from './moves';

/** What a step does to files. Paths are resolved. */
export type Effect =
  /** `text` is the whole of the new file, where the command holds it. */
  | { does: 'edit'; path: string; text?: string }
  | { does: 'delete' | 'restore' | 'mkdir'; path: string }
  | { does: 'copy' | 'move'; from: string; path: string }
  /** A second checkout of the project appears there. */
  | { does: 'clone'; path: string }
  /** `switch`: other code is checked out. */
  | { does: 'stash' | 'unstash' | 'switch' };

function copies({ name, argv, cwd }: Step): Effect[] {
  const at = name === 'rsync' ? -1 : argv.findIndex((arg) => /^(?:-[a-zA-Z]{0,5}t|--target-directory)$/.test(arg));
  const folder = at > 0 ? argv[at + 1] : argv.map((arg) => /^--target-directory=(.+)/.exec(arg)?.[1]).find(Boolean);
  const given = operands((at > 0 ? argv.toSpliced(at, 2) : argv).slice(1));
  const paths = folder ? [...given, `${folder}/`] : given;
  if (name === 'mv') return transfers('move', paths, cwd);
  return argv.some((arg) => /^-\w*[rRa]/.test(arg)) ? copiesOfTrees(paths, cwd) : transfers('copy', paths, cwd);
}

function ownEffects(step: Step, steps: readonly Step[]): Effect[] {
  const each = (does: 'edit' | 'delete' | 'mkdir', paths: string[]): Effect[] =>
    paths.map((path) => ({ does, path: resolve(step.cwd, path) }));
  switch (step.name) {
    case 'find':
      return each('edit', editedByFind(step));
    case 'sed':
    case 'gsed':
    case 'perl': {
      const files = each('edit', editedInPlace(step, steps));
      const suffix = step.argv.map((arg) => /^-\w*i(\.\w+)$/.exec(arg)?.[1]).find(Boolean);
      return suffix
        ? files.flatMap((edit) =>
            'path' in edit ? [{ does: 'copy' as const, from: edit.path, path: edit.path + suffix }, edit] : [],
          )
        : files;
    }
    case 'tee':
      return each(
        'edit',
        operands(step.argv.slice(1)).filter((path) => !path.startsWith('/dev/')),
      );
    case 'mkdir':
      return each(
        'mkdir',
        operands(step.argv.slice(1)).filter((path) => isTemporary(resolve(step.cwd, path))),
      );
    case 'rm':
    case 'unlink':
      return each('delete', operands(step.argv.slice(1)));
    case 'cp':
    case 'mv':
    case 'rsync':
      return copies(step);
    case 'patch':
    case 'apply_patch':
      return step.argv.includes('--dry-run') ? [] : each('edit', patched(step));
    case 'git':
      return gitEffects(step);
    default: {
      if (FILE_CMDLET.test(step.name)) return cmdletEffects(step);
      const code = inlineCode(step);
      return code ? each('edit', writtenBy(code)) : [];
    }
  }
}

/** An effect, and the step that has it. */
export interface Done {
  step: Step;
  effect: Effect;
}

/** What a command line does to files, in order. A script that the agent wrote, here or earlier, is looked into. */
export function effectsIn({ steps }: Plan, { root, scripts }: EvidenceState): Done[] {
  const done: Done[] = [];
  const fresh = new Map<string, string>();
  for (const step of steps) {
    const text = step.name === 'cat' ? step.stdin : undefined;
    for (const path of step.writes) {
      done.push({ step, effect: { does: 'edit', path, text } });
      if (text !== undefined) fresh.set(inProject(path, root), text);
    }
    const script = scripts.size + fresh.size > 0 ? scriptOf(step, root) : undefined;
    const rewritten =
      script === undefined
        ? []
        : fresh.has(script)
          ? rewrittenBy(script, fresh.get(script)!)
          : (scripts.get(script)?.writes ?? []);
    for (const path of rewritten) done.push({ step, effect: { does: 'edit', path: resolve(step.cwd, path) } });
    for (const effect of ownEffects(step, steps).slice(0, 200)) done.push({ step, effect });
  }
  return done;
}
