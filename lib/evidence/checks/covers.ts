// Whether a run answers for an earlier check, or for some of what that left failing.

import { baseName, contains, folderOf } from '../paths';
import type { Known } from '../state';
import { liesInCrate } from './cargo-targets';
import { environmentsAsTasks } from './environments';
import { kindOwed, partsOwed } from './failed-part';
import { readOwed } from './failed-tests';
import { listingOf, type Listing } from './listing';
import { aimedAtModule, isJvm } from './modules';
import { inOnePackage, overWorkspace, placedAmong } from './packages';
import { isGo, isTask, type Reach } from './planned';
import { presumablyRan, presumablyRuns } from './presumed';
import { notRerun, sharesTool } from './reruns';
import { holds, isAsStrict, isWider, onlyBuilds, wholeOf } from './width';

/** `go test` and `cargo test` compile each of their packages, whichever tests they then run by name. */
function compiles(wide: Reach, { reach, uncompiled, places }: Known): boolean {
  // It does not link, and a linker's error names no file.
  if (wide.name === 'cargo check' && reach.name === 'cargo build')
    return places !== undefined && isWider({ ...wide, name: reach.name }, reach);
  if (wide.name === 'cargo test' && (reach.kind !== 'test' || onlyBuilds(reach)))
    return isWider({ ...wide, filters: wide.filters.filter((filter) => filter.startsWith('-')) }, reach);
  if (wide.name !== 'go test' || (reach.name !== 'go build' && !uncompiled && !onlyBuilds(reach))) return false;
  return isWider({ ...wide, filters: [] }, onlyBuilds(reach) ? reach : { ...reach, name: 'go build' });
}

/** Whether a run, or a check that it was seen to start, takes in this one. */
export const runsAllOf = (run: Known, part: Reach): boolean =>
  isWider(run.reach, part) ||
  run.parts.some((reach) => (reach.kind !== 'other' || isTask(reach)) && isWider(reach, part));

function takesIn(run: Known, old: Known, presume: boolean): boolean {
  if (runsAllOf(run, old.reach) || [run.reach, ...run.parts].some((reach) => compiles(reach, old))) return true;
  const owed = partsOwed(old);
  if (owed.length > 0 && owed.every(({ part }) => runsAllOf(run, part))) return true;
  if (!presume) return false;
  return [run, ...environmentsAsTasks(run, old)].some((task) => presumablyRuns(task, old)) || presumablyRan(old, run);
}

/** Whether a run takes in all of an earlier check. `presume` gives a task the benefit of the doubt. */
export function isAtLeastAsWide(run: Known, old: Known, presume: boolean): boolean {
  if (takesIn(overWorkspace(run, old) ?? run, old, presume)) return true;
  const aligned = inOnePackage(run, old);
  if (aligned && takesIn(...aligned, presume)) return true;
  const { failedIn: reach, failedInParts: parts = [] } = old;
  if (!presume || reach === undefined) return false;
  return isAtLeastAsWide(run, { ...old, reach, parts, failedIn: undefined, failedPart: 0, passedParts: [] }, true);
}

/** `repro_v2.py` and `repro_fixed.py` are `repro.py` written again. */
const lineage = (path: string): string => baseName(path).replace(/[_-]?(?:v?\d{1,3}|fixed|new|final)?\.\w+$/, '');

/**
 * The agent's own script is meant to fail before the fix. If it is never run again, a test that runs after the fix
 * and is not seen to fail takes its place. So does a later version of itself.
 */
export function supersedes(run: Known, old: Known, lastEdit: number): boolean {
  if (!old.own || !old.failing || (run.reach.kind !== 'test' && !run.own)) return false;
  return (
    old.index < lastEdit ||
    (Boolean(run.own) && lineage(run.reach.name) === lineage(old.reach.name) && run.reach.name !== old.reach.name)
  );
}

/** Whether a linter's or a compiler's targets take in a file. */
function judges(reach: Reach, file: string): boolean {
  const { name, targets } = reach;
  if (isJvm(reach) && file.includes('/src/'))
    return targets.length > 0 && aimedAtModule(reach, file.slice(0, file.indexOf('/src/')));
  return targets.some((target) => {
    if (name.startsWith('cargo ') && liesInCrate(file, target)) return true;
    return `/${file}`.endsWith(`/${target}`) || holds(target, isGo(name) ? folderOf(file) : file, isGo(name));
  });
}

function leftBy(run: Known, old: Known, listing: Listing): string[] | undefined {
  if (!old.named || !sharesTool(run, old)) return old.named;
  const ofKind = run.parts.filter((part) => part.kind === kindOwed(old) && !isTask(part));
  const { dir } = old.reach;
  // A run in another package has other tests under the same names. One in a folder below is aimed at that folder.
  const reaches = (ofKind.length > 0 ? ofKind : [run.reach])
    .filter((reach) => contains(reach.dir, dir) || contains(dir, reach.dir))
    .map((reach) =>
      reach.targets.length > 0 || contains(reach.dir, dir) ? reach : { ...reach, targets: [wholeOf(reach)] },
    );
  // One tool can both build and test, as Gradle does.
  const testing = reaches.filter((reach) => reach.kind === 'test' || isTask(reach));
  if (kindOwed(old) === 'test') return notRerun(run, old, testing, listing);
  const flags = [old.reach, ...old.parts].flatMap(({ variant }) => variant);
  const asStrict = reaches.filter((reach) => isAsStrict(reach, flags));
  return old.named.filter((file) => !asStrict.some((reach) => judges(reach, file)));
}

/** What a narrower pass leaves of the tests, or else the files, that a failure named. Undefined if it named none. */
export function leftFailing(run: Known, old: Known, listing: Listing = listingOf(undefined)): string[] | undefined {
  const aligned = inOnePackage(run, old);
  if (aligned) return leftBy(...aligned, listing);
  const placed = placedAmong(run, old.places ?? old.named?.flatMap((text) => readOwed(text).home ?? []) ?? []);
  return placed ? leftBy(placed, old, listing) : old.named;
}
