// Cargo's subcommands all print the same words. But each has one build, so the nth build on view is the nth command's.

import { printsOpenly, type View } from '../output/views';
import { mayHaveGap } from '../shell/gaps';
import type { Plan, Step } from '../shell/plan';
import { BUILD_FAILED, FINISHED_BUILD, isQuiet, PROGRESS, REFUSED } from '../tools/compiled/cargo-lines';
import { visible } from '../tools/rules';
import { verbOfGit } from './hooks';
import type { Planned } from './planned';

const subcommandOf = ({ name, argv }: Step): string =>
  name === 'cargo' ? (argv.slice(1).find((arg) => !/^[+-]/.test(arg)) ?? '') : '';

/** It has one build, and all that it says of it reaches the terminal. */
const buildsAloud = (step: Step): boolean =>
  /^(?:b|build|c|check|clippy|t|test|nextest|r|run|doc|bench)$/.test(subcommandOf(step)) &&
  !isQuiet(step.argv) &&
  printsOpenly(step) &&
  !step.repeated &&
  !step.background;

/** Any other program may run Cargo itself, as a task runner or a commit's hook does. */
const neverBuilds = (step: Step): boolean =>
  step.name === 'git'
    ? !/^(?:commit|push)$/.test(verbOfGit(step) ?? '')
    : subcommandOf(step) === 'fmt' || /^(?:rg|grep|sed|cat|ls|find|head|tail|wc|echo|rustup|rustfmt)$/.test(step.name);

/** Where each build after the first begins. Undefined if the harness has put the two streams out of order. */
function startsOfBuilds(lines: readonly string[]): number[] | undefined {
  const starts = [0];
  let [closed, tested] = [false, false];
  for (const [at, whole] of lines.entries()) {
    const line = visible(whole);
    const ofTests = /^(?:running \d+ tests?$|test result: )/.test(line);
    tested ||= ofTests;
    if (ofTests ? !closed : !tested && line.startsWith('error: test failed')) return undefined;
    const last = FINISHED_BUILD.test(line) || REFUSED.test(line);
    if (closed && (last || PROGRESS.test(line))) {
      starts.push(at);
      closed = false;
    }
    closed ||= last || BUILD_FAILED.test(line);
  }
  return starts;
}

/** A Cargo command's own part of a view that it shares with others, where their order settles that. */
export function cargoSection({ step }: Planned, view: View, plan: Plan): View | undefined {
  if (!buildsAloud(step) || view.cut || plan.partial) return undefined;
  const speakers = [step, ...view.others].sort((a, b) => a.id - b.id).filter((one) => !neverBuilds(one));
  const stranger = speakers.findIndex((one) => !buildsAloud(one));
  const builders = stranger < 0 ? speakers : speakers.slice(0, stranger);
  const place = builders.indexOf(step);
  const starts = place >= 0 ? startsOfBuilds(view.lines) : undefined;
  if (!starts || (stranger < 0 && starts.length > builders.length)) return undefined;
  const allRan = stranger < 0 && starts.length === builders.length;
  if (!allRan && mayHaveGap(plan, speakers)) return undefined;
  const [from = view.lines.length, to] = starts.slice(place);
  const others = view.others.filter((other) => !builders.includes(other));
  const lines = view.lines.slice(from, to);
  return {
    ...view,
    lines,
    from: view.from + from,
    others,
    started: lines.some((line) => PROGRESS.test(visible(line))),
  };
}
