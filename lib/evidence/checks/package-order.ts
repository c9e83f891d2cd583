// In `npm test -w a && npm test -w b` the scripts share a name, so only the order of their banners tells them apart.

import { printsOpenly, type View } from '../output/views';
import { baseName } from '../paths';
import { mayGoOn, mayHaveGap } from '../shell/gaps';
import type { Plan } from '../shell/plan';
import { isSilenced } from './banners';
import { packageFiltersOf, taskOf, type Planned } from './planned';
import { spansPackages } from './runner-output';

/** pnpm adds the package's folder. */
const BANNER = /^> (?<name>@?[^\s@]{1,214})@\S{0,60} (?<script>\S{1,100})(?: (?<folder>\S.{0,300}))?$/;

interface Opening {
  at: number;
  /** The last parts of its package's name and folder. */
  names: string[];
}

/** Where each run of a script begins. None, if one of them may start the same script in other packages. */
function openingsOf(task: string, lines: readonly string[]): Opening[] {
  const openings: Opening[] = [];
  let prepared = false;
  for (const [at, line] of lines.entries()) {
    const { name = '', script, folder = '' } = BANNER.exec(line)?.groups ?? {};
    if (script !== task && script !== `pre${task}`) continue;
    const words = (lines[at + 1] ?? '').slice(0, 1000).split(/[ "']/);
    if (words.includes(task) && words.some((word) => /^(?:npm|pnpm|turbo|lerna|nx)$/.test(word))) return [];
    if (!prepared || script !== task) openings.push({ at, names: [baseName(name), baseName(folder)] });
    prepared = script !== task;
  }
  return openings;
}

function opensOnce({ step, runner, reach }: Planned): boolean {
  if ((runner !== 'npm' && runner !== 'pnpm') || step.repeated || step.background || isSilenced(step)) return false;
  return reach.package !== undefined || (packageFiltersOf(reach).length === 0 && !spansPackages(runner, step.argv));
}

/** A script's own part of a view that it shares with its namesakes, where their order settles that. */
export function packageSection(
  planned: Planned,
  view: View,
  namesakes: readonly Planned[],
  plan: Plan,
): View | undefined {
  const scripts = [planned, ...namesakes].sort((a, b) => a.step.id - b.step.id);
  const steps = scripts.map(({ step }) => step);
  if (view.cut || plan.partial || !scripts.every(opensOnce)) return undefined;
  const openings = openingsOf(taskOf(planned), view.lines);
  if (openings.length === 0 || openings.length > scripts.length) return undefined;
  if (openings.length < scripts.length && (!steps.every(printsOpenly) || mayHaveGap(plan, steps))) return undefined;
  // Some harnesses put the error stream last, where one script's failure would stand below another's banner.
  if (steps.slice(0, -1).some(({ out, err }) => err !== out) && mayGoOn(plan, steps)) return undefined;
  // A filter that names a folder may take in several packages.
  const fits = ({ names }: Opening, at: number): boolean => {
    const named = scripts[at]!.reach.package;
    return named === undefined || names.includes(baseName(named));
  };
  if (!openings.every(fits)) return undefined;

  const place = scripts.indexOf(planned);
  const [from, to] = [openings[place]?.at, openings[place + 1]?.at];
  if (from === undefined) return { ...view, lines: [], others: [], unstarted: true };
  const end = to === undefined ? Infinity : steps[place + 1]!.id;
  const others = view.others.filter((step) => !steps.includes(step) && step.id > planned.step.id && step.id < end);
  return { ...view, lines: view.lines.slice(from, to), from: view.from + from, others, started: true };
}
