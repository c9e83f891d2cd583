// A package manager announces each script that it starts, and also each one that such a script starts in turn.

import { printsOpenly, type View } from '../output/views';
import { mayHaveGap } from '../shell/gaps';
import type { Plan, Step } from '../shell/plan';
import { purposeOf } from './names';
import { lineOfAbsence } from './not-started';
import { taskOf, type Planned } from './planned';
import { spansPackages } from './runner-output';

const MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
/** Each script reads the output once for every other. */
const MOST_SCRIPTS = 6;
const SILENT = /^(?:-s|--silent|--(?:loglevel|reporter)=silent)$/;

export const isSilenced = ({ argv }: Step): boolean => argv.some((arg) => SILENT.test(arg));

/** The scripts that a command starts with a banner. A name may be a pattern, as in `run-s lint:*`. */
function scriptsIn(command: string): string[] {
  return command
    .slice(0, 1000)
    .split(/&&|\|\||;/)
    .flatMap((part) => {
      const [program = '', ...args] = part.trim().replaceAll(/["']/g, '').split(/ +/);
      if (program.startsWith('run-') || program === 'npm-run-all')
        return args.includes('--silent') ? [] : args.filter((arg) => !arg.startsWith('-'));
      if (!MANAGER.test(program) || args.some((arg) => SILENT.test(arg))) return [];
      const [name = ''] = args[0] === 'run' ? args.slice(1) : program === 'bun' ? [] : args;
      return /^\w[\w:-]*$/.test(name) && (args[0] === 'run' || purposeOf(name)) ? [name] : [];
    });
}

/** npm, and pnpm up to 10, name the script. Finds where one begins that no script above it has started, or -1. */
function openingOf(planned: Planned, lines: readonly string[]): number {
  const task = taskOf(planned);
  let owed = 0;
  for (const [at, line] of lines.entries()) {
    if (!line.startsWith('> ') || !lines[at + 1]?.startsWith('> ')) continue;
    const words = line.split(' ', 3);
    if (owed === 0 && (words.includes(task) || words.includes(`pre${task}`))) return at;
    if (words.includes(task)) owed--;
    const isTask = (name: string): boolean =>
      name === task || (name.endsWith('*') && task.startsWith(name.replace(/(?<!\*)\*+$/, '')));
    owed += scriptsIn(lines[at + 1]!.slice(2)).filter(isTask).length;
  }
  return -1;
}

/** A script that fails leaves those after it unstarted. */
const GAVE_UP = /^(?:error: script "|error Command failed|\W{0,2}ELIFECYCLE\b)/;

/** Yarn, Bun and later pnpm give only the command. At most this many of those on view were typed. */
function countTyped(lines: readonly string[]): number {
  let [typed, owed] = [0, 0];
  for (const line of lines) {
    if (GAVE_UP.test(line)) owed = 0;
    if (!line.startsWith('$ ')) continue;
    if (owed > 0) owed--;
    else typed++;
    owed += scriptsIn(line.slice(2)).length;
  }
  return typed;
}

/** Any other name may be that of an installed program, which starts with no banner. */
const SURELY_SCRIPT = /^(?:tests?|lint|build|check|type-?check|format|e2e|verify|ci)$|:/;

function isAnnounced(planned: Planned): boolean {
  const { step, runner } = planned;
  const heard = printsOpenly(step) && !isSilenced(step);
  return heard && !spansPackages(runner, step.argv) && (runner === 'npm' || SURELY_SCRIPT.test(taskOf(planned)));
}

/** The scripts that would have had a banner in this view, and have none. */
function neverStarted(all: readonly Planned[], view: View, plan: Plan): Step[] {
  const scripts = all.filter(({ runner }) => MANAGER.test(runner ?? '')).sort((a, b) => a.step.id - b.step.id);
  const steps = scripts.map(({ step }) => step);
  const alike = scripts.every((script) => script.runner === scripts[0]!.runner && isAnnounced(script));
  if (scripts.length < 2 || scripts.length > MOST_SCRIPTS || !alike || view.cut) return [];
  // One that could not be started has no banner either, but does have a line.
  if (scripts.some((script) => lineOfAbsence(script, view.lines, []) >= 0)) return [];
  const named = scripts.map((script) => openingOf(script, view.lines) >= 0);
  if (named[0]) return steps.filter((_step, at) => !named[at]);
  const typed = countTyped(view.lines);
  return typed === 0 || typed >= steps.length || mayHaveGap(plan, steps) ? [] : steps.slice(typed);
}

/** A tool that ends a good run with a verdict, and has given none. */
function leftNoVerdict({ step, tool }: Planned, { lines }: View): boolean {
  if (!tool || tool.reader.silentOnSuccess || tool.invocation.quiet || !printsOpenly(step)) return false;
  return !tool.reader.read(lines, tool.invocation);
}

/**
 * The scripts after a tool that went down without a verdict. The lack of any banner would not be enough alone, as a
 * project can turn them off.
 */
export function cutOffByTool(checks: readonly Planned[], view: View): Step[] {
  const scripts = checks.filter((one) => /^(?:npm|pnpm|bun)$/.test(one.runner ?? '') && isAnnounced(one));
  if (scripts.length === 0 || scripts.length > MOST_SCRIPTS || view.cut) return [];
  const first = Math.min(...scripts.map(({ step }) => step.id));
  const before = checks.filter(({ step }) => step.id < first).sort((a, b) => a.step.id - b.step.id);
  if (before.length === 0 || view.lines.some((line) => /^[>$] /.test(line) || GAVE_UP.test(line))) return [];
  if (!leftNoVerdict(before.at(-1)!, view) || scripts.some((script) => lineOfAbsence(script, view.lines, []) >= 0))
    return [];
  return scripts.map(({ step }) => step);
}

/** A script's own part of a view, as far as banners mark it. */
export function byBanner(planned: Planned, view: View, rivals: readonly Planned[], plan: Plan): View | undefined {
  const { lines } = view;
  const absent = neverStarted([planned, ...rivals], view, plan);
  if (absent.includes(planned.step)) return { ...view, lines: [], others: [] };
  const others = view.others.filter((step) => !absent.includes(step));
  const next = rivals.find(({ step }) => step.id > planned.step.id);
  const [own, following] = [openingOf(planned, lines), next?.via === 'task' ? openingOf(next, lines) : -1];
  if (own < 0 && following < 0) return absent.length === rivals.length ? { ...view, others } : undefined;
  const from = Math.max(own, 0);
  const to = following >= from ? following : lines.length;
  const stillAmong = others.filter(({ id }) => (id < planned.step.id ? own < 0 : to === lines.length));
  return { ...view, lines: lines.slice(from, to), from: view.from + from, others: stillAmong, started: own >= 0 };
}
