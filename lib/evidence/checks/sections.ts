// Tells apart the output of several checks by what their runners print around it.

import type { View } from '../output/views';
import type { Plan } from '../shell/plan';
import { byBanner, cutOffByTool } from './banners';
import { failedScripts } from './bun';
import { cargoSection } from './cargo';
import { confirmationOf } from './hooks';
import { aroundMiseFailure } from './mise';
import { linesOfTarget } from './nx';
import { packageSection } from './package-order';
import { taskOf, type Planned } from './planned';
import { withoutPrefixes } from './runner-output';
import { yarnSection } from './yarn';

/** A runner's closing lines speak for all its tasks together, and name those that failed. */
const CLOSING = /run failed|^Failed: |^g?make: \*\*\* \[|^task: Failed to run|^ *Tasks: +(\d+) successful, (?!\1 )/;

/** turbo and mise put a task's name before each of its lines, and Bun names the script that failed. */
function byPrefix(planned: Planned, view: View, rivals: readonly Planned[]): View {
  const isOf = (owner: string, of: Planned): boolean => `:${owner}:`.includes(`:${taskOf(of)}:`);
  const owners = withoutPrefixes(view.lines, planned.runner).tasks;
  const failed = failedScripts(view);
  const inOneStep = rivals.some(({ step }) => step === planned.step);
  // For a task that runs alone, mise names only its first line, which a `tail` may have cut.
  const isCutShort = (run: Planned): boolean =>
    run.step.out.to === 'pipe' &&
    view.lines.find((_line, at) => isOf(owners[at] ?? '', run))?.includes('] ERROR ') === true;
  const carries = planned.runner === 'mise' && !inOneStep && ![planned, ...rivals].some(isCutShort);
  let owner: string | undefined;
  const lines = view.lines.map((line, at) => {
    owner = owners[at] ?? failed[at] ?? (carries ? owner : undefined);
    if (owner !== undefined) return !isOf(owner, planned) && rivals.some((rival) => isOf(owner!, rival)) ? '' : line;
    return inOneStep && CLOSING.test(line) && !line.split(/[\s#\]",]+/).includes(taskOf(planned)) ? '' : line;
  });
  return { ...view, lines };
}

export function ownSection(planned: Planned, shared: View, all: readonly Planned[], plan: Plan): View {
  // A commit that was made has no claim to the words of the push's hooks.
  const beforePush = planned.via === 'hook' && all.some(({ via, step }) => via === 'hook' && step.id > planned.step.id);
  if (beforePush && confirmationOf(planned.step, shared.lines)) return { ...shared, lines: [] };
  const whole = aroundMiseFailure(planned, shared, all);
  const absent = cutOffByTool([planned, ...all], whole);
  if (absent.includes(planned.step)) return { ...whole, lines: [], others: [], unstarted: true };
  const view = absent.length > 0 ? { ...whole, others: whole.others.filter((step) => !absent.includes(step)) } : whole;
  const rivals = all.filter(({ step }) => step === planned.step || view.others.includes(step));
  if (rivals.length === 0) return view;
  const ofYarn = yarnSection(planned, view, rivals, plan);
  if (ofYarn) return ofYarn;
  if (planned.via !== 'task') return cargoSection(planned, view, plan) ?? view;
  const tasks = rivals.filter(({ via }) => via === 'task');
  const namesakes = tasks.filter((rival) => taskOf(rival) === taskOf(planned));
  if (namesakes.length > 0) {
    const own = packageSection(planned, view, namesakes, plan);
    const rest = rivals.filter(({ step }) => own?.others.includes(step));
    return own && rest.length > 0 ? ownSection(planned, own, rest, plan) : (own ?? view);
  }
  if (planned.runner === 'nx' && tasks.some(({ step }) => step === planned.step))
    return { ...view, lines: linesOfTarget(taskOf(planned), view.lines) };
  return byBanner(planned, view, rivals, plan) ?? byPrefix(planned, view, tasks);
}
