// mise runs a task's dependencies under their own names, so the name before a line does not say which command printed
// it. The order of its lines does: each task opens with its command, and a run of several closes with their total time.

import type { View } from '../output/views';
import type { Step } from '../shell/plan';
import { taskOf, type Planned } from './planned';

const OPENING = /^\[[^\]]{1,100}\] \$ /;
const TOTAL = /^Finished in [\d.]{1,12}[µnm]?s$/;
const FAILURE = /^\[[^\]]{1,100}\] ERROR task failed/;

const next = (lines: readonly string[], pattern: RegExp, from: number): number =>
  lines.findIndex((line, at) => at >= from && pattern.test(line));

/** The run that `lines` end in, and its start. A task may start mise itself, so no run follows one that failed. */
function lastRun(runs: readonly Planned[], lines: readonly string[]): { step: Step; start: number } | undefined {
  let start = next(lines, OPENING, 0);
  for (const run of start < 0 ? [] : runs) {
    const name = `[${taskOf(run)}] `;
    const end = lines[start]!.startsWith(name) ? start : next(lines, TOTAL, start);
    // A task on its own is no dependency, so this run was quiet or skipped.
    if (end < 0) continue;
    const following = next(lines, OPENING, end + 1);
    if (following < 0 || lines.some((line) => line.startsWith(name) && FAILURE.test(line)))
      return { step: run.step, start };
    start = following;
  }
  return undefined;
}

/**
 * Keeps a failed run of mise apart from the checks around it. Some harnesses put a task's output below all of mise's own
 * lines, so the failed run keeps what follows, up to the next opening.
 */
export function aroundMiseFailure(planned: Planned, view: View, rivals: readonly Planned[]): View {
  const runs = [planned, ...rivals].filter(({ runner }) => runner === 'mise').sort((a, b) => a.step.id - b.step.id);
  const steps = [planned.step, ...view.others].filter(({ name }) => name === 'mise');
  const oneEach = steps.length === runs.length && steps.every((step) => runs.some((run) => run.step === step));
  if (runs.length === 0 || !oneEach || view.cut || steps.some(({ out }) => out.to !== 'terminal')) return view;
  const { lines } = view;
  const failure = next(lines, FAILURE, 0);
  const opening = next(lines, OPENING, failure + 1);
  const end = opening < 0 ? lines.length : opening;
  const last = failure < 0 ? undefined : lastRun(runs, lines.slice(0, end));
  if (!last) return view;
  const failed = last.step;
  if (planned.step.id < failed.id) {
    const others = view.others.filter(({ id }) => id < failed.id);
    return planned.runner === 'mise' ? { ...view, lines: lines.slice(0, last.start), others } : view;
  }
  if (planned.step === failed) {
    const others = view.others.filter(({ id, name }) => id < failed.id || name !== 'mise');
    return { ...view, lines: lines.slice(0, end), others };
  }
  const from = planned.runner === 'mise' ? end : failure + 1;
  const others = view.others.filter(({ id }) => id > failed.id || (id === failed.id && from < end));
  return { ...view, lines: lines.slice(from), from: view.from + from, others };
}
