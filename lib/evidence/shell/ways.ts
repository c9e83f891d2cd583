import type { Flow, StatusSource, Step } from './plan';

// What may have become of a step. A set of these is a sum of them.
export const SKIPPED = 1;
export const ZERO = 2;
export const NONZERO = 4;
/** Exit 126 or 127: the program is absent or cannot be run. */
export const MISSING = 8;
/** Ended by a signal or by `timeout`. */
export const KILLED = 16;
export const RAN = ZERO | NONZERO;
export const ANYTHING = SKIPPED | RAN;

/** 0 for success. A failure is the id of the step that it came from plus 1, or -1 if it is nobody's own. */
export type Status = number;

/** One way the run may have gone so far. Ways that agree on all but `fates` have the same future, and are merged. */
export interface Way {
  status: Status;
  stages: readonly Status[];
  /** PowerShell's `$LASTEXITCODE`. */
  lastExit?: Status;
  leaving?: 'exit' | 'return' | 'break' | 'continue';
  errexit: boolean;
  pipefail: boolean;
  variables: Readonly<Record<string, Status>>;
  /** For each step, every fate that it has on some merged way. 0 until it runs. */
  fates: readonly number[];
}

export const isTimed = ({ wrappers }: Step): boolean => wrappers.some((wrapper) => wrapper.endsWith('timeout'));

export function fateOfCode(code: number, step: Step): number {
  if (code === 126 || code === 127) return MISSING;
  const timed = code === 124 && isTimed(step);
  return timed || code < 0 || [129, 130, 137, 141, 142, 143, 144].includes(code) ? KILLED : NONZERO;
}

export function withFate(fates: readonly number[], id: number, fate: number): number[] {
  const copy = fates.slice();
  copy[id] = fate;
  return copy;
}

function sameFuture(a: Way, b: Way): boolean {
  if (a.status !== b.status || a.leaving !== b.leaving || a.errexit !== b.errexit || a.pipefail !== b.pipefail)
    return false;
  if (a.lastExit !== b.lastExit) return false;
  if (a.stages.length !== b.stages.length || a.stages.some((status, at) => status !== b.stages[at])) return false;
  return a.variables === b.variables || JSON.stringify(a.variables) === JSON.stringify(b.variables);
}

export function merge(ways: Way[]): Way[] {
  if (ways.length < 2) return ways;
  const merged: Way[] = [];
  for (const way of ways) {
    const at = merged.findIndex((other) => sameFuture(way, other));
    if (at < 0) merged.push(way);
    else merged[at] = { ...way, fates: way.fates.map((fate, id) => either(fate, merged[at]!.fates[id]!)) };
  }
  return merged;
}

const either = (a: number, b: number): number => (a === b ? a : (a || SKIPPED) | (b || SKIPPED));

export function statusOf(way: Way, source: StatusSource | undefined): Status | undefined {
  if (typeof source !== 'string') return source && -1;
  if (source === '?') return way.status;
  if (source === 'LASTEXITCODE') return way.lastExit;
  const stage = /^PIPESTATUS(?:\[(\d)\])?$/.exec(source);
  return stage ? way.stages[Number(stage[1] ?? 0)] : way.variables[`$${source}`];
}

export function someStep(flow: Flow | undefined, test: (step: Step) => boolean): boolean {
  if (!flow) return false;
  if (flow.type === 'step') return test(flow.step);
  if ('items' in flow) return flow.items.some((item) => someStep(item, test));
  if (flow.type === 'if')
    return someStep(flow.test, test) || someStep(flow.then, test) || someStep(flow.otherwise, test);
  return (flow.type === 'loop' && someStep(flow.test, test)) || someStep(flow.body, test);
}
