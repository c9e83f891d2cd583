// `head` and `tail` print so many lines at most, which bounds where each of several such windows lies in the output.

import type { Step } from '../shell/plan';
import type { Filter } from './filters';

/** A step that prints into some lines, and the filters that its output goes through. */
export interface Speaker {
  step: Step;
  filters: readonly Filter[];
}

export interface Window {
  /** The step's own lines lie between these lines of the call's output. */
  from: number;
  to: number;
  /** Every window is full, so these are its lines and nobody else's. */
  exact: boolean;
}

/** Lines that no step printed: the report of `time`, a trace, and remarks of the shell or the harness. */
const STRAY = /^(?:real\s|\+{1,4} [a-z]|\S*sh: |\(eval\):|Shell cwd was reset )| cpu [\d.:]{1,12} total$/;

function mostLinesOf({ step, filters }: Speaker): number {
  if (step.repeated || step.background || step.powershell) return Infinity;
  if (step.says) return step.says.includes(null) ? Infinity : step.says.join('').replace(/\n$/, '').split('\n').length;
  // A program's errors may go round its pipe. `tail FILE` has none, unless it prints nothing else.
  const ofFile = /^(?:head|tail)$/.test(step.name) && step.argv.filter((arg) => !/^(?:-|\d+$)/.test(arg)).length === 2;
  if (step.err.to === 'terminal' && !ofFile) return Infinity;
  const last = filters.findLast(({ is }) => is !== 'whole');
  return last?.is === 'head' || last?.is === 'tail' ? last.lines : Infinity;
}

/** Where a step's lines can be, if all that print into `lines` have a limit. The speakers are in their order. */
export function windowOf(
  step: Step,
  speakers: readonly Speaker[],
  lines: readonly string[],
  start: number,
): Window | undefined {
  let [before, own, after] = [0, 0, 0];
  for (const speaker of speakers) {
    const most = mostLinesOf(speaker);
    if (speaker.step === step) own = most;
    else if (speaker.step.id < step.id) before += most;
    else after += most;
  }
  const all = before + own + after;
  if (all === Infinity || lines.length > all || lines.some((line) => STRAY.test(line.slice(0, 400)))) return undefined;
  return {
    from: start + Math.max(0, lines.length - after - own),
    to: start + Math.min(lines.length, before + own),
    exact: lines.length === all,
  };
}
