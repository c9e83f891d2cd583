import type { Step } from '../shell/plan';
import { keyOf, NO_SCOPE, reachOf, type Planned } from './planned';

/** The hooks are one check, whether a commit runs them or the agent does. */
export const HOOKS = 'task hooks';
export const HOOKS_KEY = 'pre-commit hooks';

/** `pre-commit run` and its like, which run whatever checks the project has set up. */
export function plannedHookRun(step: Step, root?: string): Planned[] {
  const [, verb, ...args] = step.argv;
  const runs = /^(?:pre-commit|pre_commit|prek|lefthook)$/.test(step.name) && verb === 'run';
  if ((!runs && step.name !== 'lint-staged') || step.argv.includes('--help')) return [];
  const hook = args[0]?.startsWith('-') || args[0] === 'pre-commit' ? undefined : args[0];
  const scope = { targets: [], filters: hook ? [hook] : [], variant: [] };
  const reach = reachOf({ name: HOOKS, kind: 'lint', scope }, step, root);
  return [{ step, key: keyOf(reach, HOOKS_KEY), reach, via: 'task', runner: 'pre-commit' }];
}

const HOOK_OUTPUT =
  /\.{3}(?:Passed|Failed)\r?$|^husky - |\[STARTED\] |Running tasks for staged files|lefthook v\d|\.{3}\x1b\[4[12]m/m;
/** A hook of the project's own that runs a package script. */
const SCRIPT_BANNER = /^> \S{1,200} \S{1,100}(?: \S{1,300})?\r?\n> \S/m;
const COMMITTED = /^\[[^\]]{1,200} [0-9a-f]{7,40}\] /;

/** A commit is a check only when its output shows that hooks ran, or when they are known to be failing. */
export function plannedHook(step: Step, output: string, failing: boolean, alone: boolean): Planned[] {
  if (step.name !== 'git') return [];
  const verb = step.argv[step.argv[1] === '-C' ? 3 : 1];
  if (verb !== 'commit' || step.argv.some((arg) => /^(?:--no-verify|-n|--dry-run)$/.test(arg))) return [];
  const start = output.slice(0, 20_000);
  if (!failing && !HOOK_OUTPUT.test(start) && !(alone && SCRIPT_BANNER.test(start))) return [];
  const reach = { name: HOOKS, kind: 'lint' as const, dir: '.', ...NO_SCOPE };
  return [{ step, key: HOOKS_KEY, reach, via: 'hook', runner: 'pre-commit' }];
}

/** The line on which git confirms a commit, which it makes only once every hook has passed. Else -1. */
export function lineOfCommit(lines: readonly string[]): number {
  return lines.findIndex((line) => COMMITTED.test(line));
}
