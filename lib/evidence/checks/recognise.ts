import type { OwnCheck, Settings } from '../../model/settings';
import { oneLine } from '../../model/text';
import type { Step } from '../shell/plan';
import { recogniseTool } from '../tools';
import { FIXING, keyOf, NO_SCOPE, NO_TESTS_RUN, reachOf, type Planned } from './planned';
import { plannedCi } from './remote-ci';
import { plannedScript } from './scripts';
import { plannedHookRun } from './hooks';
import { handedToProgram, plannedTasks } from './tasks';
import { plannedUnknownTool } from './unknown-tools';

/** The bulk of what agents run. None of it is ever a check. */
const EVERYDAY = new Set(
  ' cd ls cat grep rg sed echo printf head tail find wc awk sort mkdir rm cp mv pwd nl export true sleep which'.split(
    ' ',
  ),
);

const compiled = new WeakMap<OwnCheck, RegExp>();

export function matchesOwn(own: OwnCheck, text: string): boolean {
  if (!compiled.has(own)) compiled.set(own, new RegExp(own.pattern));
  return compiled.get(own)!.test(text.slice(0, 1000));
}

function plannedTool(step: Step, root?: string): Planned[] {
  const inner = handedToProgram(step);
  const tool =
    recogniseTool(step.argv) ??
    (/^(?:test|check|build|lint)$/.test(inner[0] ?? 'test') ? undefined : recogniseTool(inner));
  if (!tool) return [];
  const { invocation } = tool;
  const reach = reachOf(invocation, step, root);
  if (invocation.runsNoTests) reach.variant.push(NO_TESTS_RUN);
  if (invocation.soft && invocation.kind === 'lint' && step.name !== 'git') reach.variant.push(FIXING);
  return [{ step, key: keyOf(reach), reach, via: 'tool', tool, soft: invocation.soft }];
}

const FINDERS = [plannedTool, plannedTasks, plannedHookRun, plannedScript, plannedUnknownTool];

function builtIn(step: Step, root: string | undefined, remoteCi: boolean): Planned[] {
  if (EVERYDAY.has(step.name)) return [];
  for (const find of remoteCi ? [...FINDERS, plannedCi] : FINDERS) {
    const found = find(step, root);
    if (found.length > 0) return found;
  }
  return [];
}

/** The checks that one step runs: none for most, several for `turbo lint test`. */
export function recogniseStep(step: Step, root?: string, settings?: Pick<Settings, 'checks' | 'remoteCi'>): Planned[] {
  const found = builtIn(step, root, settings?.remoteCi ?? false);
  if (!settings?.checks.length) return found;
  const typed = [...step.wrappers, ...step.argv].join(' ');
  // A pattern that only matches the arguments of `echo`, `grep` or `git` is a mention.
  const mentions = EVERYDAY.has(step.name) || step.name === 'git';
  const own = settings.checks.find(
    (check) => matchesOwn(check, typed) && (!mentions || check.pattern.includes(step.name)),
  );
  if (!own || step.name === '') return found;
  if (found[0]) return [{ ...found[0], reach: { ...found[0].reach, kind: own.kind }, own, soft: false }];
  const reach = reachOf({ name: oneLine(step.argv.join(' '), 200), kind: own.kind, scope: NO_SCOPE }, step, root);
  return [{ step, key: keyOf(reach), reach, via: 'own', own }];
}
