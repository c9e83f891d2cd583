import { visible, type Place } from './rules';

/**
 * For a rule that depends on what came before its line, however far up: `step` takes a state through the lines above.
 * Rules meet lines in order, so it carries on from the last place asked about, and the cost stays linear.
 */
export function stateAbove<State>(
  initial: State,
  step: (state: State, line: string) => State,
): (place: Place) => State {
  const reached = new WeakMap<Place['lines'], { at: number; state: State }>();
  return ({ lines, at }) => {
    let last = reached.get(lines);
    if (!last || last.at > at) reached.set(lines, (last = { at: 0, state: initial }));
    for (; last.at < at; last.at++) last.state = step(last.state, visible(lines[last.at] ?? ''));
    return last.state;
  };
}

/** Whether a line is in a section: below a line that opens it, with none between that closes it. */
export function inSection(opens: RegExp, closes: RegExp): (place: Place) => boolean {
  return stateAbove(false, (inside, line) => opens.test(line) || (inside && !closes.test(line)));
}
