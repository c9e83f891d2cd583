// A project may run one tool over several suites, by other scripts or settings. A pass of one says nothing of the rest.

import { baseName } from '../paths';
import type { Known } from '../state';
import type { Owed } from './failed-tests';
import type { Listing } from './listing';
import { isTask, isTool } from './planned';
import { echoesCommands } from './runner-output';
import { projectsOf } from './selection';

const SUITE = /(?<![a-z])(?:unit|e2e|integration|acceptance|functional|smoke)(?![a-z])/;
const suiteIn = (...texts: string[]): string | undefined => SUITE.exec(texts.join(' ').toLowerCase())?.[0];

/** These tell scripts apart. In a path they say nothing of its suite. */
const SIDE = /(?<=[:_-])(?:client|server|frontend|backend|web|api)$/;

/** A tag or a feature adds tests to the usual ones, where a file of settings takes their place. */
const ADDS = /^(?:-tags|--features) /;

function flagsOf({ reach, parts }: Known): string[] {
  const flags = [reach, ...parts.filter(({ kind }) => kind === 'test')].flatMap(({ variant }) => variant);
  return [...flags, ...projectsOf(reach)].flatMap((flag) => {
    const name = ADDS.exec(flag)?.[0];
    if (!name) return flag;
    const values = flag.slice(name.length).split(/[ ,]/);
    return values.map((value) => name + value);
  });
}

/** A script, or a task whose commands were not all seen to be tools, may hold any flag. */
const showsFlags = ({ key, reach, parts }: Known): boolean =>
  isTool(reach) || (parts.length > 0 && parts.every(isTool) && !echoesCommands(key.split(' ')[0]));

/** They are the same tool or task, or one is a task that was seen to run the other. */
const isOneProgram = (one: Known, other: Known): boolean =>
  [one.reach, ...one.parts].some(({ name }) => name === other.reach.name) ||
  other.parts.some(({ name }) => name === one.reach.name);

const suiteOf = (flags: string[], name: string = ''): string | undefined =>
  suiteIn(baseName(name), ...flags.filter((flag) => !ADDS.test(flag)));

/** Tells of each test what the pass's own output says of whether it ran. Undefined if it does not say. */
function byListing(
  listing: Listing,
  { tools }: Known,
  lacksFlags: boolean,
): (test: string, file?: string) => boolean | undefined {
  const everyHome = listing.lists('home', tools);
  // Without a flag a package may have fewer tests. Otherwise a name that is missing has most likely been changed.
  const everyTest = lacksFlags && listing.lists('test', tools);
  return (test, file) => {
    const mentioned = file !== undefined && listing.mentions(file);
    if (file && everyHome && !mentioned) return false;
    if (everyTest && /^\w/.test(test)) return listing.mentions(test);
    return mentioned || listing.passed.has(test) || undefined;
  };
}

/** Tells of each test that `old` left failing whether a pass that seems to take it in was in fact of another suite. */
export function isApart(run: Known, old: Known, listing: Listing): (owed: Owed) => boolean {
  const [ours, theirs] = [flagsOf(run), flagsOf(old)];
  const added = ours.filter((flag) => !theirs.includes(flag));
  const [chosen, failedIn] = [projectsOf(run.reach), projectsOf(old.reach)];
  const mayLack = showsFlags(run) && !ours.includes('--all-features');
  // A run that names no project runs them all.
  const lacked = mayLack ? theirs.filter((flag) => !ours.includes(flag) && !failedIn.includes(flag)) : [];
  const lacksFlags = lacked.length > 0;
  // A run from a folder above may leave out one that has settings of its own.
  const fromAbove = old.reach.targets.length === 0 && old.reach.dir !== run.reach.dir;
  if (isOneProgram(run, old) && !fromAbove && added.length === 0 && !lacksFlags) return () => false;
  if (chosen.length > 0 && failedIn.length > 0 && !failedIn.some((one) => chosen.includes(one))) return () => true;
  const targets = [run.reach, ...run.parts].flatMap((reach) => reach.targets.map(baseName));
  const ran = suiteOf(ours, run.reach.name);
  const [ourSide, theirSide] = [run, old].map(({ reach }) => SIDE.exec(reach.name)?.[0]);
  const isListed = byListing(listing, old, lacksFlags);
  return ({ test, home = '' }) => {
    const file = /^[^-:]/.test(home) ? baseName(home) : undefined;
    if (file && targets.includes(file) && !lacksFlags) return false;
    const listed = isListed(test, file);
    if (listed !== undefined) return !listed;
    if (ourSide && theirSide && ourSide !== theirSide) return true;
    const failed = suiteOf(theirs, old.reach.name) ?? suiteIn(home);
    if (ran && failed) return ran !== failed;
    // Where only one side has settings that name a suite, the other is taken for the unit tests.
    const named = failed ? suiteIn(...lacked) === failed && failed : suiteOf(added);
    return Boolean(named) && named !== 'unit';
  };
}

/** Tasks of one name, such as `make test` and `npm test`, need not run the same tools. The run's output must be whole. */
export function showsOtherTools(run: Known, old: Known): boolean {
  if (!isTask(run.reach) || !isTask(old.reach) || run.tools.length === 0 || old.tools.length === 0) return false;
  // A linter or a compiler may have passed in silence, where a test runner always speaks.
  return showsFlags(run) || (old.reach.kind === 'test' && !run.parts.some(isTask));
}
