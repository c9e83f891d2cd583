// Nx names projects and targets in its own way, both in its arguments and in its output.

import type { Step } from '../shell/plan';
import { isFixer, purposeOf, scopeOfArguments } from './names';
import { keyOf, reachOf, type Planned } from './planned';

const LISTS: readonly (readonly [RegExp, 'targets' | 'projects' | 'excluded'])[] = [
  [/^(?:-t|--targets?)$/, 'targets'],
  [/^(?:-p|--projects)$/, 'projects'],
  [/^--exclude$/, 'excluded'],
];
const VALUED = /^(?:--base|--head|--files|--parallel|--output-?style|--configuration|-c|--runner)$/i;

function readArguments(args: readonly string[], many: boolean): Record<(typeof LISTS)[number][1] | 'rest', string[]> {
  const read = { targets: [] as string[], projects: [] as string[], excluded: [] as string[], rest: [] as string[] };
  let list = read.rest;
  for (const [at, arg] of args.entries()) {
    if (arg === '--') return { ...read, rest: [...read.rest, ...args.slice(at + 1)] };
    const [flag, joined] = arg.split('=') as [string, string?];
    // For one project, `-t` is the test runner's own filter.
    const named = many ? LISTS.find(([pattern]) => pattern.test(flag))?.[1] : undefined;
    if (named) (list = read[named]).push(...(joined?.split(',', 50) ?? []));
    else if (VALUED.test(flag) || (!arg.startsWith('-') && VALUED.test(args[at - 1] ?? ''))) list = read.rest;
    else if (arg.startsWith('-')) (list = read.rest).push(arg);
    else list.push(...(list === read.rest ? [arg] : arg.split(',', 50)));
  }
  return read;
}

/** `nx test cart`, `nx run cart:test`, `nx run-many -t lint test -p cart`, `nx affected -t test`. */
export function plannedNx(step: Step, root?: string): Planned[] {
  const args = step.argv.slice(1);
  const verbAt = args.findIndex((arg) => !arg.startsWith('-'));
  const [verb = ''] = verbAt < 0 ? [] : args.splice(verbAt, 1);
  if (args.some((arg) => /^(?:--help|--graph|--dry-run)(?:=|$)/.test(arg))) return [];
  const many = /^(?:run-many$|affected)/.test(verb);
  const [subject] = many || args[verbAt]?.startsWith('-') ? [] : args.splice(verbAt, 1);
  const { targets, projects, excluded, rest } = readArguments(args, many);
  if (verb === 'run') {
    const [project = '', ...target] = subject?.split(':') ?? [];
    targets.push(target.join(':') || project);
    if (target.length > 0) projects.push(project);
  } else if (many) targets.push(...verb.split(':').slice(1));
  else {
    targets.push(verb);
    if (subject) projects.push(subject);
  }

  const scope = scopeOfArguments(rest);
  const names = [...projects.sort(), ...excluded.map((name) => `!${name}`)].join(',');
  const chosen = names ? [names] : [];
  return targets.slice(0, 12).flatMap((target) => {
    const purpose = purposeOf(target);
    if (!purpose) return [];
    const task = { name: `task ${target}`, kind: purpose.kind, scope };
    const filters = verb === 'run' ? scope.filters : [...scope.filters, ...chosen];
    const typed = reachOf({ ...task, scope: { ...scope, filters } }, step, root);
    const key = keyOf(typed, `nx ${verb === 'run' ? subject : target}`);
    const reach = reachOf({ ...task, packages: chosen }, step, root);
    const soft = isFixer(purpose.soft, rest);
    return [{ step, key, reach, via: 'task' as const, runner: 'nx', soft }];
  });
}

const TASK_HEADING = /^> nx run [^\s:]+:(\S+)/;
const CLOSING = /^\W*NX +(?:Running|Ran|Successfully ran) target/;

/** The lines of one target among several: its own sections, and the closing line unless only other targets failed. */
export function linesOfTarget(target: string, lines: readonly string[]): string[] {
  const isOwn = (name: string): boolean => `${name}:`.startsWith(`${target}:`);
  const listAt = lines.findLastIndex((line) => line.trim() === 'Failed tasks:');
  const listed = lines.slice(listAt).some((line) => isOwn(/^ *- [^\s:]+:(\S+)$/.exec(line)?.[1] ?? ''));
  let own = false;
  return lines.map((line) => {
    if (CLOSING.test(line)) {
      own = false;
      return !line.includes(' failed') || (listAt >= 0 && listed) ? line : '';
    }
    const heading = TASK_HEADING.exec(line);
    if (heading) own = isOwn(heading[1]!);
    return own ? line : '';
  });
}
