// The files that `sed -i` and `perl -pi` rewrite, named or found.

import { editsInPlace } from '../../model/in-place';
import { filesAfterProgram } from '../shell/operands';
import type { Step } from '../shell/plan';

const FINDS_BY_NAME = /^-i?name$/;
const LEAVES_OUT = /^(?:!|-not)$/;

/** Patterns for what `find` or `grep -l` lists. None where it is not given an ending, as those may all be prose. */
function patternsListedBy({ name, argv }: Step): string[] {
  const end = argv.findIndex((arg) => /^-exec(?:dir)?$/.test(arg));
  const args = argv.slice(1, end < 0 ? undefined : end);
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const folders = name === 'find' && firstTest > 0 ? args.slice(0, Math.min(firstTest, 8)) : ['.'];
  const names = args.flatMap((arg, at) => {
    if (name === 'grep') return args[at - 1] === '--include' ? arg : (/^--include=(.+)/.exec(arg)?.[1] ?? []);
    return name === 'find' && FINDS_BY_NAME.test(args[at - 1] ?? '') && !LEAVES_OUT.test(args[at - 2] ?? '') ? arg : [];
  });
  const typed = names.filter((one) => /.\.\w+$/.test(one)).slice(0, 8);
  return folders.flatMap((folder) => typed.map((one) => `${folder}/**/${one}`));
}

/** The first program of the pipe that feeds a step. */
function sourceOf(step: Step, steps: readonly Step[]): Step {
  const before = steps.find(({ out }) => out.to === 'pipe' && out.into === step);
  return before ? sourceOf(before, steps) : step;
}

export function editedByFind(step: Step): string[] {
  const runs = step.argv.some((arg, at, argv) => arg === '-exec' && editsInPlace(argv.slice(at + 1, at + 12)));
  return runs ? patternsListedBy(step) : [];
}

export function editedInPlace(step: Step, steps: readonly Step[]): string[] {
  const { name, argv, wrappers } = step;
  if (!editsInPlace([name, ...argv.slice(1)])) return [];
  const named = filesAfterProgram(argv.slice(1)).filter((path) => path !== '{}');
  return named.length === 0 && wrappers.includes('xargs') ? patternsListedBy(sourceOf(step, steps)) : named;
}
