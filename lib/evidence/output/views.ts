import { resolve } from '../paths';
import type { Plan, Sink, Step } from '../shell/plan';
import { isQuiet } from '../shell/set-up';
import type { Output } from './clean';
import type { Echoes } from './echoes';
import { filterOf, letsThrough, spares, type Filter } from './filters';
import { windowOf, type Speaker, type Window } from './windows';

/** The part of a call's output that can hold what one step printed. */
export interface View {
  lines: string[];
  /** Where they start in the call's output. */
  from: number;
  filters: Filter[];
  /** The harness left some out. */
  cut: boolean;
  /** Other steps that print into the same lines. */
  others: Step[];
  /** Where `head` or `tail` can have put this step's lines among those of the others. */
  window?: Window;
  /** A line here, such as a script's banner, shows that the step began. */
  started?: boolean;
  /** The lack of such a line shows that it did not. */
  unstarted?: boolean;
  /** The step's error stream: joined to these lines, on the terminal by itself, elsewhere, or all that these lines hold. */
  errors: 'here' | 'apart' | 'lost' | 'alone';
}

/** A call's output, with what is needed to divide it. */
export interface Screen {
  plan: Plan;
  output: Output;
  echoes: Echoes;
}

interface Route {
  end: Sink;
  filters: Filter[];
  /** Files that get what has come through the filters so far. */
  logs: { path: string; filters: Filter[] }[];
}

function follow(sink: Sink): Route {
  const route: Route = { end: sink, filters: [], logs: [] };
  while (route.end.to === 'pipe' && route.end.into) {
    const stage: Step = route.end.into;
    if (stage.name === 'tee') {
      for (const path of filesNamedBy(stage)) route.logs.push({ path, filters: [...route.filters] });
    }
    route.filters.push(filterOf(stage));
    route.end = stage.out;
  }
  if (route.end.to === 'file') route.logs.push({ path: route.end.path, filters: route.filters });
  return route;
}

function filesNamedBy({ argv, cwd, inputFile }: Step): string[] {
  const named = argv.slice(1).filter((arg) => !arg.startsWith('-'));
  return [...named.map((arg) => resolve(cwd, arg.replace(/^\$\{(\w+)\}$/, '$$$1'))), ...(inputFile ? [inputFile] : [])];
}

/** The files that a step prints, whole or in part. */
export function filesShownBy(step: Step): string[] {
  if (step.name === 'echo' || step.name === 'printf') return filesNamedBy(step).filter((path) => path.startsWith('$'));
  return !step.fed && /^(?:cat|tail|head|e?grep|rg|sed|less)$/.test(step.name) ? filesNamedBy(step) : [];
}

export function logsOf(step: Step): string[] {
  return follow(step.out).logs.map(({ path }) => path);
}

/** Both of its streams go straight to the terminal. */
export const printsOpenly = ({ out, err }: Step): boolean => out.to === 'terminal' && err.to === 'terminal';

const mayPrint = (step: Step, { found, absent }: Echoes): boolean =>
  !step.fed && !found.has(step.id) && !absent.has(step.id) && !isQuiet(step);

function speaks(step: Step, echoes: Echoes): boolean {
  if (!mayPrint(step, echoes) || step.says?.every((piece) => typeof piece === 'string')) return false;
  return follow(step.out).end.to === 'terminal';
}

/** All that can put a line on the terminal, even a blank one or an error. */
function speakersAmong(steps: readonly Step[], echoes: Echoes): Speaker[] {
  return steps.flatMap((step) => {
    if (!mayPrint(step, echoes)) return [];
    const { end, filters } = follow(step.out);
    if (end.to === 'terminal') return { step, filters: [filterOf(step), ...filters] };
    return follow(step.err).end.to === 'terminal' ? { step, filters: [] } : [];
  });
}

/** The lines between the nearest echoes on either side of a step. */
function between(step: Step, { plan, output, echoes }: Screen, filters: Filter[], errors: View['errors']): View {
  let [first, last, from, to] = [-1, Infinity, 0, output.lines.length];
  for (const [id, at] of echoes.found) {
    if (id < step.id && id > first) [first, from] = [id, at + 1];
    if (id > step.id && id < last && !step.background) [last, to] = [id, at];
  }
  const around = plan.steps.filter(({ id }) => id > first && id < last);
  const others = around.filter((other) => other !== step && speaks(other, echoes));
  const lines = output.lines.slice(from, to);
  const crowded = others.length > 0 && filters.length > 0 && !output.cut && !plan.partial;
  const window = crowded ? windowOf(step, speakersAmong(around, echoes), lines, from) : undefined;
  return { lines, from, filters, cut: output.cut, others, errors, window };
}

/** What a step such as `tail out.log` shows of a file. */
export function viewThrough(viewer: Step, screen: Screen): View | undefined {
  const { end, filters } = follow(viewer.out);
  return end.to === 'terminal' ? between(viewer, screen, [filterOf(viewer), ...filters], 'here') : undefined;
}

/** A view of a log, as a view of the step that wrote it. */
export function viewOfLog(step: Step, path: string, shown: View): View | undefined {
  const log = follow(step.out).logs.find((one) => one.path === path);
  if (!log) return undefined;
  const errors = step.err === step.out ? 'here' : follow(step.err).end.to === 'terminal' ? 'apart' : 'lost';
  return { ...shown, filters: [...log.filters, ...shown.filters], errors };
}

/** Every place where a step's output can be seen: on the terminal, and in logs that later steps print. */
export function viewsOf(step: Step, screen: Screen): View[] {
  const out = follow(step.out);
  const errorsShow = follow(step.err).end.to === 'terminal';
  const views: View[] = [];
  if (out.end.to === 'terminal') {
    const errors = !errorsShow ? 'lost' : step.err === step.out ? 'here' : 'apart';
    views.push(between(step, screen, out.filters, errors));
  }
  for (const { path } of out.logs) {
    for (const later of screen.plan.steps.slice(step.id + 1)) {
      if (later.writes.includes(path)) break;
      const shown = filesShownBy(later).includes(path) && viewThrough(later, screen);
      if (shown)
        views.push({ ...viewOfLog(step, path, shown)!, others: shown.others.filter((other) => other !== step) });
    }
  }
  if (out.end.to !== 'terminal' && errorsShow) {
    views.push(between(step, screen, follow(step.err).filters, 'alone'));
  }
  return views.filter(({ filters }) => filters.every(({ is }) => is !== 'opaque'));
}

/** How a tool's failures show. */
export interface Habits {
  failureSample?: string;
  endsOnFailure?: boolean;
  silentOnSuccess?: boolean;
  onlyComplaint?: RegExp;
  /** A line that this run would have printed in exactly these words, whatever had failed. */
  failureLine?: string;
}

/** Whether a line of a view lies where its step's `head` or `tail` can have put it. */
export const isInWindow = ({ window, from }: View, at: number): boolean =>
  !window || (from + at >= window.from && from + at < window.to);

/** Whether a window of this many lines may be full. Harnesses trim blank lines from both ends, so it can look short. */
export function fills({ lines }: View, window: number): boolean {
  // A package script's banner has a blank line on either side.
  const trimmed = lines[0]?.startsWith('> ') ? 2 : Math.min(Math.floor(window / 5), 2);
  return lines.length + trimmed >= window;
}

/** Why a failure could be missing from a view, or undefined if it could not. */
export function blindSpot(
  view: View,
  { failureSample, failureLine, endsOnFailure, silentOnSuccess = false }: Habits,
): string | undefined {
  if (view.errors === 'alone') return 'its output was sent elsewhere';
  if (view.cut) return 'part of the output was cut';
  const filters = view.filters.filter(({ is }) => is !== 'whole');
  for (const [at, filter] of filters.entries()) {
    if (filter.is === 'grep') {
      const shows =
        (failureSample && letsThrough(filter, failureSample, silentOnSuccess)) ||
        (failureLine && spares(filter, failureLine));
      if (filter.counts || !shows) return 'a failure might not get through its `grep`';
    } else if (filter.is === 'head' || filter.is === 'tail') {
      const later = filters.slice(at + 1);
      const full = later.length > 0 || fills(view, filter.lines);
      if (full && filter.is === 'head') return '`head` may have cut off the rest';
      if (!endsOnFailure && (full || filter.lines < 2)) return '`tail` may have cut off a failure';
    } else return 'a filter may have dropped a failure';
  }
  return undefined;
}
