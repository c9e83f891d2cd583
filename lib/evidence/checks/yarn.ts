// Yarn 1 does not name the script that it starts. But it gives its version once for each typed command, and never for
// one that a script starts, so the nth such line on view opens the nth command.

import type { View } from '../output/views';
import { mayHaveGap } from '../shell/gaps';
import type { Plan, Step } from '../shell/plan';
import type { Planned } from './planned';

const OPENING = /^yarn [a-z-]{1,20} v1\.\d/;
const DONE = /^(?:✨ +)?Done in [\d.]{1,12}s\.$/;
const FAILED = /^error Command /;
/** With these it opens twice or not at all. */
const IRREGULAR = /^(?:workspaces?|-s|--silent|--json|-v|--version)$/;

const opensOnce = ({ argv, out, repeated, background }: Step): boolean =>
  out.to === 'terminal' && !repeated && !background && !argv.some((arg) => IRREGULAR.test(arg));

/** A Yarn command's own part of a view that it shares with others, where their order settles that. */
export function yarnSection({ step }: Planned, view: View, rivals: readonly Planned[], plan: Plan): View | undefined {
  if (step.name !== 'yarn' || view.cut || plan.partial || rivals.some((rival) => rival.step === step)) return undefined;
  const runs = [step, ...view.others].filter(({ name }) => name === 'yarn').sort((a, b) => a.id - b.id);
  // Any program but a known tool may start Yarn itself.
  const strangers = view.others.filter(
    (other) => !runs.includes(other) && !rivals.some((rival) => rival.step === other && rival.tool),
  );
  if (!runs.every(opensOnce) || strangers.some(({ id }) => id < runs.at(-1)!.id)) return undefined;
  const { lines } = view;
  const starts = lines.flatMap((line, at) => (OPENING.test(line) ? at : []));
  if (starts.length === 0 || starts.length > runs.length) return undefined;
  if ((starts.length < runs.length || strangers.length > 0) && mayHaveGap(plan, runs)) return undefined;
  const shares = starts.map((start, at) => lines.slice(start, starts[at + 1]));
  const lengthIfDone = (at: number): number => (shares[at] ?? []).findIndex((line) => DONE.test(line)) + 1;
  const place = runs.indexOf(step);
  const [from = lines.length, next = lines.length] = starts.slice(place);
  // A run with no end has lost its error stream to another place in the output. One that is done needs none of that.
  const inOrder = shares.every((share, at) => lengthIfDone(at) > 0 || share.some((line) => FAILED.test(line)));
  if (!inOrder && lengthIfDone(place) === 0) {
    const rest = [...lines];
    starts.forEach((start, at) => rest.fill('', start, start + lengthIfDone(at)));
    const others = view.others.filter((other) => lengthIfDone(runs.indexOf(other)) === 0);
    return place < starts.length ? { ...view, lines: rest, others } : undefined;
  }

  const to = inOrder ? next : from + lengthIfDone(place);
  const others = view.others.filter((other) => !runs.includes(other));
  return { ...view, lines: lines.slice(from, to), from: view.from + from, others, started: from < to };
}
