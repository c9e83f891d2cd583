// Yarn 1 does not name the script that it starts. But it gives its version once for each typed command, and never for
// one that a script starts, so the nth such line on view opens the nth command.

import type { View } from '../output/views';
import { mayHaveGap } from '../shell/gaps';
import type { Plan, Step } from '../shell/plan';
import type { Planned } from './planned';

const OPENING = /^yarn [a-z-]{1,20} v1\.\d/;
const CLOSING = /^(?:(?:✨ +)?Done in [\d.]{1,12}s\.$|error Command )/;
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
  // A run with no end has lost its error stream to another place in the output.
  const closed = (start: number, at: number): boolean =>
    lines.slice(start, starts[at + 1]).some((line) => CLOSING.test(line));
  if (!starts.every(closed)) return undefined;

  const [from = lines.length, to = lines.length] = starts.slice(runs.indexOf(step));
  const others = view.others.filter((other) => !runs.includes(other));
  return { ...view, lines: lines.slice(from, to), from: view.from + from, others, started: from < to };
}
