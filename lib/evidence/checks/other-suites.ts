// A project may run one tool over several suites, by other scripts or settings. A pass of one says nothing of the rest.

import { baseName } from '../paths';
import type { Known } from '../state';
import type { Owed } from './failed-tests';
import type { Listing } from './listing';
import { isTask } from './planned';

const SUITE = /(?<![a-z])(?:unit|e2e|integration|acceptance|functional|smoke)(?![a-z])/;
const suiteIn = (...texts: string[]): string | undefined => SUITE.exec(texts.join(' ').toLowerCase())?.[0];

/** These tell scripts apart. In a path they say nothing of its suite. */
const SIDE = /(?<=[:_-])(?:client|server|frontend|backend|web|api)$/;

/** A tag or a feature adds tests to the usual ones, where a file of settings takes their place. */
const ADDS = /^(?:-tags|--features) /;

function flagsOf({ reach, parts }: Known): string[] {
  const flags = [reach, ...parts.filter(({ kind }) => kind === 'test')].flatMap(({ variant }) => variant);
  return flags.flatMap((flag) => {
    const name = ADDS.exec(flag)?.[0];
    if (!name) return flag;
    const values = flag.slice(name.length).split(/[ ,]/);
    return values.map((value) => name + value);
  });
}

/** A task whose commands were never seen, or that runs others, may hold any flag. */
const showsFlags = ({ reach, parts }: Known): boolean =>
  !isTask(reach) || (parts.length > 0 && !parts.some((part) => isTask(part) || part.kind === 'other'));

/** They are the same tool or task, or one is a task that was seen to run the other. */
const isOneProgram = (one: Known, other: Known): boolean =>
  [one.reach, ...one.parts].some(({ name }) => name === other.reach.name) ||
  other.parts.some(({ name }) => name === one.reach.name);

const suiteOf = (flags: string[], name: string = ''): string | undefined =>
  suiteIn(baseName(name), ...flags.filter((flag) => !ADDS.test(flag)));

/** What the pass's own output says of whether it ran a test. Undefined if it does not say. */
function isListed(
  { test }: Owed,
  file: string | undefined,
  listing: Listing,
  lacksFlags: boolean,
): boolean | undefined {
  if (file && listing.everyHome && !listing.mentions(file)) return false;
  // Without a flag a package may have fewer tests. Otherwise a name that is missing has most likely been changed.
  if (lacksFlags && listing.everyTest && /^\w/.test(test)) return listing.mentions(test);
  return (file && listing.mentions(file)) || listing.passed.has(test) || undefined;
}

/** Tells of each test that `old` left failing whether a pass that seems to take it in was in fact of another suite. */
export function isApart(run: Known, old: Known, listing: Listing): (owed: Owed) => boolean {
  const [ours, theirs] = [flagsOf(run), flagsOf(old)];
  const added = ours.filter((flag) => !theirs.includes(flag));
  const lacksFlags = showsFlags(run) && !ours.includes('--all-features') && theirs.some((flag) => !ours.includes(flag));
  if (isOneProgram(run, old) && added.length === 0 && !lacksFlags) return () => false;
  const targets = [run.reach, ...run.parts].flatMap((reach) => reach.targets.map(baseName));
  const ran = suiteOf(ours, run.reach.name);
  const [ourSide, theirSide] = [run, old].map(({ reach }) => SIDE.exec(reach.name)?.[0]);
  return (owed) => {
    const { home = '' } = owed;
    const file = /^[^-:]/.test(home) ? baseName(home) : undefined;
    if (file && targets.includes(file) && !lacksFlags) return false;
    const listed = isListed(owed, file, listing, lacksFlags);
    if (listed !== undefined) return !listed;
    if (ourSide && theirSide && ourSide !== theirSide) return true;
    const failed = suiteOf(theirs, old.reach.name) ?? suiteIn(home);
    if (ran && failed) return ran !== failed;
    // Where the settings differ and only one side has a name, the other is taken for the unit tests.
    const named = failed ? lacksFlags && failed : suiteOf(added);
    return Boolean(named) && named !== 'unit';
  };
}
