import { also, visible, type Place, type Rule } from './rules';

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

/** The first match below a line, however far down. The last find holds until it is passed, so the cost stays linear. */
export function firstBelow(pattern: RegExp): (place: Place) => RegExpExecArray | null {
  const found = new WeakMap<Place['lines'], { from: number; to: number; match: RegExpExecArray | null }>();
  return ({ lines, at }) => {
    const last = found.get(lines);
    if (last && last.from <= at && at < last.to) return last.match;
    let match: RegExpExecArray | null = null;
    let to = at + 1;
    while (to < lines.length && !(match = pattern.exec(visible(lines[to]!)))) to++;
    found.set(lines, { from: at, to, match });
    return match;
  };
}

/** For a linter that puts a file's path on a line of its own, above its problems: names it if one is an error. */
export function fileAboveError(path: RegExp, error: RegExp): Rule {
  const below = firstBelow(new RegExp(`${path.source}|(?<error>${error.source})`));
  return also((_match, place) => (below(place)?.groups?.error ? 'detail' : undefined), path);
}
