import { isInWindow } from '../output/views';
import type { Planned } from './planned';
import { readView, type Claim, type Said, type Surroundings } from './said';

/** What a check says once the lines beyond its `head` or `tail` are left to its neighbours. */
export function withinWindow({ planned, said }: Claim, rivals: readonly Planned[], surroundings: Surroundings): Said {
  const { view, reading } = said;
  if (!view.window) return said;
  // A line from the shell's profile shifts every window, so the order of the runs is the surer guide.
  const twins = rivals.filter(({ tool }) => tool?.reader === planned.tool?.reader);
  if (reading?.runs?.length === twins.length + 1) return said;
  const isOwn = (at: number): boolean => isInWindow(view, at);
  if (view.window.exact) {
    const lines = view.lines.filter((_line, at) => isOwn(at));
    return readView(planned, { ...view, lines, from: Math.max(view.from, view.window.from), others: [] }, surroundings);
  }
  if (!reading || [reading, ...(reading.runs ?? [])].some(({ lines }) => lines.some(isOwn))) return said;
  return readView(planned, { ...view, lines: view.lines.map((line, at) => (isOwn(at) ? line : '')) }, surroundings);
}
