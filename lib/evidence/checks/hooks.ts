import { HOOK_KEYS, skipsHooks, splitGit } from '../../model/git';
import { cleanOutput } from '../output/clean';
import { filesShownBy } from '../output/views';
import { contains, inProject, resolve, worktreeOf } from '../paths';
import type { Step } from '../shell/plan';
import { isQuiet, picksNode } from '../shell/set-up';
import type { EvidenceState } from '../state';
import { readAnyOutput } from '../tools';
import { keyOf, NO_SCOPE, reachOf, type Planned, type Reach } from './planned';

/** A commit's hooks are one check, whether git runs them or the agent does. A push's are another. */
const HOOKS = {
  commit: { key: HOOK_KEYS.commit, name: 'task hooks', kind: 'lint' },
  push: { key: HOOK_KEYS.push, name: 'task push hooks', kind: 'other' },
} as const;

export const isHooks = ({ name }: Reach): boolean => name === HOOKS.commit.name || name === HOOKS.push.name;

/** `pre-commit run` and its like, which run whatever checks the project has set up. */
export function plannedHookRun(step: Step, root?: string): Planned[] {
  const [, verb, ...args] = step.argv;
  const runs = /^(?:pre-commit|pre_commit|prek|lefthook)$/.test(step.name) && verb === 'run';
  // With no verb these two run as well, and prek then takes the flags of a run.
  const implied = /^(?:pre-commit|prek)$/.test(step.name) && /^(?:|-a|--all-files)$/.test(verb ?? '');
  if ((!runs && !implied && step.name !== 'lint-staged') || step.argv.includes('--help')) return [];
  const hook = args[0]?.startsWith('-') || args[0] === 'pre-commit' ? undefined : args[0];
  const scope = { targets: [], filters: hook ? [hook] : [], variant: [] };
  const { key, name, kind } = HOOKS.commit;
  const reach = reachOf({ name, kind, scope }, step, root);
  return [{ step, key: keyOf(reach, key), reach, via: 'task', runner: 'pre-commit' }];
}

const HOOK_OUTPUT =
  /\.{3}(?:Passed|Failed)\r?$|^husky - |\[STARTED\] |Running tasks for staged files|lefthook v\d|\.{3}\x1b\[4[12]m/m;
/** A hook of the project's own that runs a package script. */
const SCRIPT_BANNER = /^> \S{1,200} \S{1,100}(?: \S{1,300})?\r?\n> \S/m;
const COMMITTED = /^\[[^\]]{1,200} [0-9a-f]{7,40}\] /;
/** A branch that moved, or is new. One that was turned down is marked `!`. */
const PUSHED = /^ [ +*] (?:[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}|\[new \w+\]) +\S+ -> /;

export const verbOfGit = ({ name, argv }: Step): string | undefined =>
  name === 'git' ? splitGit(argv).verb : undefined;

/** The hooks that a step runs, if it is a commit or a push that does not skip them. */
function hooksOf(step: Step): (typeof HOOKS)[keyof typeof HOOKS] | undefined {
  const verb = verbOfGit(step);
  if (verb !== 'commit' && verb !== 'push') return undefined;
  const dry = step.argv.includes('--dry-run') || step.argv.includes('-n');
  return dry || skipsHooks(step.argv, step.env) ? undefined : HOOKS[verb];
}

/** Whether a hook stopped a push. For any other cause git gives a reason, or names the other side. */
export function isPushStopped(lines: readonly string[]): boolean {
  return (
    lines.some((line) => line.startsWith('error: failed to push some refs')) &&
    !lines.some((line) => /^(?:To \S+$| ! \[|hint: |error: src refspec )/.test(line))
  );
}

/** Hooks do not say whose they are. Beside a commit, they are a push's only if that commit was made and the push was not. */
function mayBePushes(steps: readonly Step[], output: string): boolean {
  const commit = steps.find((step) => hooksOf(step) === HOOKS.commit);
  if (!commit) return true;
  const { lines } = cleanOutput(output);
  return isPushStopped(lines) && confirmationOf(commit, lines) !== undefined;
}

const PRINTS_FILES = /^(?:diff|show|log|grep|blame)$/;

/**
 * Git prints no test's or linter's verdict itself, so one in its output is a hook's. A harness that puts the error
 * stream last puts that below git's confirmation, where otherwise only the hooks of a push can be.
 */
function showsTool(step: Step, steps: readonly Step[], output: string): boolean {
  if (steps.some((other) => PRINTS_FILES.test(verbOfGit(other) ?? '') || filesShownBy(other).length > 0)) return false;
  const { lines } = cleanOutput(output);
  const confirmation = isPushStopped(lines) && confirmationOf(step, lines);
  const above = confirmation ? lines.slice(0, lines.indexOf(confirmation)) : lines;
  return readAnyOutput(above).some(({ reading }) => reading.verdict === 'passed' || reading.verdict === 'failed');
}

/** The checkout that git works in: the project, a worktree kept inside it, or a folder elsewhere. */
function checkoutOf({ argv, cwd }: Step, root: string | undefined): string {
  const folder = inProject(splitGit(argv).folders.reduce(resolve, cwd), root);
  return contains('.', folder) ? (worktreeOf(folder) ?? '.') : folder;
}

/** A commit or a push is a check only when its output shows that hooks ran, or when they are known to be failing. */
export function plannedHook(
  step: Step,
  steps: readonly Step[],
  output: string,
  { root, known }: Pick<EvidenceState, 'root' | 'known'>,
): Planned[] {
  const hooks = hooksOf(step);
  if (!hooks) return [];
  const reach = { name: hooks.name, kind: hooks.kind, dir: checkoutOf(step, root), ...NO_SCOPE };
  const key = keyOf(reach, hooks.key);
  const alone = steps.every(
    (other) => /^(?:git|cat|tail|head|echo)$/.test(other.name) || isQuiet(other) || picksNode(other),
  );
  const ownOutput = hooks === HOOKS.commit || (alone && mayBePushes(steps, output));
  const start = ownOutput ? output.slice(0, 20_000) : '';
  const ran = HOOK_OUTPUT.test(start) || (alone && (SCRIPT_BANNER.test(start) || showsTool(step, steps, start)));
  if (!ran && !known.get(key)?.failing) return [];
  return [{ step, key, reach, via: 'hook', runner: 'pre-commit' }];
}

/** The line on which git confirms a commit or a push, which it makes only once every hook has passed. */
export function confirmationOf(step: Step, lines: readonly string[]): string | undefined {
  const confirms = verbOfGit(step) === 'push' ? PUSHED : COMMITTED;
  return lines.find((line) => confirms.test(line));
}
