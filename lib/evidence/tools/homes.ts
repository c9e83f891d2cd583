// A failed test's home is what a later run must take in to run it again: its file, package, target or module.

import { firstBelow, stateAbove } from './above';
import type { Place } from './rules';

type HomeOf = (place: Place) => string | undefined;

/** The `home` group of the nearest line above that matches. A match without that group ends a home's section. */
export function homeAbove(pattern: RegExp): HomeOf {
  return stateAbove<string | undefined>(undefined, (home, line) => {
    const match = pattern.exec(line);
    return match ? match.groups?.home : home;
  });
}

/** The same below. As in a rule, a `file` group will do. */
export function homeBelow(pattern: RegExp): HomeOf {
  const below = firstBelow(pattern);
  return (place) => {
    const { home, file } = below(place)?.groups ?? {};
    return home ?? file;
  };
}

/** A module is marked by a colon, so that it is not taken for a path. Each of these ways to find it is tried in turn. */
export function asModule(...ways: HomeOf[]): HomeOf {
  return (place) => {
    const name = ways.reduce<string | undefined>((found, way) => found ?? way(place), undefined);
    return name && `:${name}`;
  };
}

/** Only a file that is named like a test's: a failure is as often raised in a helper, or in the code under test. */
export const TEST_FRAME =
  /(?:^|[\s('[])(?:file:\/\/)?(?<home>[^\s('[]*(?:(?:[._-](?:test|spec)|Test|Spec)\.\w+|\btest_\w+\.rb)):\d/;

/** The first test file in the stack below a failure's heading. `ends` matches the next heading, or the summary. */
export function frameBelow(ends: RegExp, frame: RegExp = TEST_FRAME): HomeOf {
  return homeBelow(new RegExp(`${ends.source}|${frame.source}`));
}
