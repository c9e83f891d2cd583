import { stretchAround, type Stretch } from '../edits/thrown-away';
import { contains, inProject, isTemporary } from '../paths';
import type { EvidenceState, Standing } from '../state';
import { isAtLeastAsWide } from './covers';
import { isGo, PLATFORM, type Planned } from './planned';

/** A run with other rules or for another platform, when the project's own check has passed on this very code. */
function isProbe({ known, lastEdit }: EvidenceState, { key, reach }: Planned): boolean {
  const foreign = reach.variant.some((flag) => PLATFORM.test(flag));
  // Tests that are built for another platform cannot be run on this one.
  if (foreign && (reach.kind === 'test' || key.includes('$'))) return true;
  if (reach.variant.length === 0 || reach.kind === 'test' || known.get(key)?.failing) return false;
  const probe = { key, reach, commands: [], parts: [], tools: [], failing: false, index: lastEdit };
  return [...known.values()].some(
    (own) => own.passed && own.index > lastEdit && own.reach.variant.length === 0 && isAtLeastAsWide(own, probe, true),
  );
}

/** Claude Code gives each run this folder for its experiments, so no command is seen to make it. */
const isScratchpad = (folder: string): boolean => isTemporary(folder) && `${folder}/`.includes('/scratchpad/');

export function standingOf(state: EvidenceState, planned: Planned, stretches: readonly Stretch[]): Standing {
  const discarded = stretchAround(planned.step, stretches)?.why;
  if (discarded) return { discarded };
  if (state.stashed) return { discarded: 'It ran while the changes were stashed.' };
  const cwd = inProject(planned.step.cwd, state.root);
  const sandboxes = [...state.sandboxes].filter(([folder]) => contains(folder, cwd));
  if (sandboxes.some(([, isCopy]) => isCopy)) return { discarded: 'It ran in a temporary copy of the project.' };
  // `check_types.py` that only prints is a look around.
  const looks =
    planned.via === 'script' &&
    planned.reach.kind !== 'test' &&
    state.scripts.get(planned.reach.name)?.asserts === false;
  // Agents lint old copies of files there, to see which findings are their own.
  const { kind, targets } = planned.reach;
  const lintsCopies = kind === 'lint' && targets.length > 0 && !isTemporary(cwd) && targets.every(isTemporary);
  // Go builds with files from elsewhere in place of the project's.
  const overlaid = isGo(planned.reach.name) && planned.step.argv.some((arg) => /^--?overlay\b/.test(arg));
  const elsewhere = sandboxes.length > 0 || cwd.startsWith('/tmp/mktemp.') || isScratchpad(cwd);
  return looks || lintsCopies || overlaid || elsewhere || isProbe(state, planned) ? { aside: true } : {};
}
