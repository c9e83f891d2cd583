// Whether a narrower run takes in a test that failed.

import { isTestFile } from '../../model/test-paths';
import { baseName, contains, folderOf, inProject, resolve } from '../paths';
import { isFoundIn } from '../patterns';
import type { Known } from '../state';
import { EDITOR_TESTS } from '../tools/others/vscode';
import { aimedAtTarget, withoutTargetFlags } from './cargo-targets';
import { readOwed, type Owed } from './failed-tests';
import type { Listing } from './listing';
import { aimedAtModule, isJvm, withoutDisplayNames } from './modules';
import { isApart } from './other-suites';
import { isGo, isRunOf, type Reach } from './planned';
import { exclusions, projectsOf, selections, selects } from './selection';

/** These run the same tests, under the same names. */
const RUNS_AS: Readonly<Record<string, string>> = {
  gotestsum: 'go-test',
  'cargo-nextest': 'cargo-test',
  googletest: 'ctest',
};

/** Behind a script, these are taken for the tool whose words they use. */
const WORDED_AS: Readonly<Record<string, string>> = {
  'cargo-clippy': 'cargo-build',
  'cargo-check': 'cargo-build',
  flake8: 'ruff-check',
  'node-test': 'tap',
};

const ranTool = ({ tools }: Known, other: string): boolean =>
  tools.some((tool) => (RUNS_AS[tool] ?? tool) === (RUNS_AS[other] ?? other));

/** Whether a run is of a tool that was seen to fail in a task or a script. */
export const ranCulprit = (run: Known, { parts }: Known, culprit: string): boolean =>
  ranTool(run, culprit) ||
  (run.tools.some((tool) => WORDED_AS[tool] === culprit) && !parts.some((part) => isRunOf(part, culprit)));

/** Of a task that failed, only the tools that failed count. The editor's run of tests may be of any runner. */
export const sharesTool = (run: Known, old: Known): boolean =>
  (run.reach.name === EDITOR_TESTS && old.reach.kind === 'test') ||
  (old.reach.name === EDITOR_TESTS && run.reach.kind === 'test') ||
  (old.culprits?.some((one) => ranCulprit(run, old, one)) ?? old.tools.some((one) => ranTool(run, one)));

/** These take any part of a path for a target. It matches a tool's id as well as its name. */
const BY_PATTERN = /^(?:jest|vitest|bun.test|playwright|testthat)/;

const MOST_ALTERNATIVES = 8;

/** Whether a target that is a pattern picks a file, for a tool that takes such. */
export function picks(tool: string, { dir }: Reach, target: string, file: string): boolean {
  if (!BY_PATTERN.test(tool) || target === dir || !contains(dir, file)) return false;
  // A target is kept as a path, in which a backslash has become a slash.
  const patterns = inProject(target, dir).replaceAll('/.', '.').split('|', MOST_ALTERNATIVES);
  const path = inProject(file, dir).replaceAll('/.', '.');
  return patterns.some((pattern) => {
    const bare = patterns.length > 1 ? pattern.replace(/[()]/g, '') : pattern;
    return bare !== '' && isFoundIn(path, bare, 'i');
  });
}

/** Python's own runners name a file, or a folder within another, with dots. */
function isModuleOf(target: string, home: string): boolean {
  const name = baseName(target);
  const module = `/${name.replaceAll('.', '/')}`;
  return (
    `/${home}`.endsWith(`${module}.py`) ||
    (home.endsWith('.py') && name.includes('.') && `/${home}`.includes(`${module}/`))
  );
}

/** A home may be given from a package's folder, or from a container's. So the ends of the two paths are compared. */
function isAt(target: string, home: string): boolean {
  const path = target.replace(/\/?\.\.\.$/, '');
  if (`/${home}/`.includes(`/${path}/`) || `/${path}`.endsWith(`/${home}`) || isModuleOf(path, home)) return true;
  const folders = [path, home].map((file) => baseName(folderOf(file)));
  const alike = folders.includes('.') || folders[0] === folders[1];
  return alike && path.includes('.') && !path.includes('::') && baseName(home).includes(baseName(path));
}

/** In Go a folder means that package alone. Its import path need not end as its folder does, but a pass lists it. */
function isPackageAt({ dir }: Reach, target: string, home: string, { passed }: Rerun): boolean {
  const path = inProject(target, dir);
  // The list may hold the packages of another run on the same command line.
  if (passed.has(home) && (path === '.' || baseName(path) === baseName(home))) return true;
  return path.endsWith('...') ? isAt(path, home) : `/${home}`.endsWith(`/${path}`) || `/${target}`.endsWith(`/${home}`);
}

function namesTest(target: string, { test, home }: Owed): boolean {
  const last = baseName(target);
  if (`/${target}`.endsWith(`/${test.replace(/^\.\/|\[.*/g, '')}`)) return true;
  if ((!home || target.includes('::')) && `${test}::`.includes(`${last}::`)) return true;
  // Python's own runners name a class or a test through its module, in brackets after the test's name.
  return last.includes('.') && test.endsWith(')') && test.replace(/[()]/g, '.').includes(`.${last}.`);
}

/** What is known of a run that passed, and of the failure that it may answer for. */
interface Rerun {
  tools: string[];
  /** The tests and the Go packages that its output lists as passed. */
  passed: ReadonlySet<string>;
  owed: Owed[];
  /** The files or packages that the failure named, any of which may hold a test with no home. */
  places: string[];
}

const AT_LINE = /(?::\d+){1,2}$/;

function isAimedAt(reach: Reach, owed: Owed, rerun: Rerun): boolean {
  const { test, home } = owed;
  if (reach.targets.length === 0 || (test !== '' && reach.targets.some((target) => namesTest(target, owed))))
    return true;
  // An edit moves the lines, so a run of one line is taken for the file's only failure. RSpec names its tests by line.
  const alone = !AT_LINE.test(test) && rerun.owed.filter((other) => other.home === home).length === 1;
  const targets = reach.targets.map((target) => (alone ? target.replace(AT_LINE, '') : target));
  const reaches = (place: string): boolean =>
    targets.some((target) =>
      isGo(reach.name) && !place.endsWith('.go')
        ? isPackageAt(reach, target, place, rerun)
        : isAt(target, place) || rerun.tools.some((tool) => picks(tool, reach, target, place)),
    );
  const where = home ? [home] : rerun.places;
  return where.length > 0 ? where.every(reaches) : selections(reach).length > 0;
}

/** A bare word that a task hands on is taken for a test's name, until the tool shows itself. */
function withPatterns(reach: Reach, { tools }: Rerun): Reach {
  const words = reach.filters.filter((filter) => !filter.startsWith('-'));
  if (words.length === 0 || !tools.some((tool) => BY_PATTERN.test(tool))) return reach;
  const targets = [...reach.targets, ...words.map((word) => resolve(reach.dir, word))];
  return { ...reach, targets, filters: reach.filters.filter((filter) => !words.includes(filter)) };
}

/** A class's name tells it from other modules' classes, so a run that chooses it need not show its module. */
function runsInModule(reach: Reach, test: string, module: string): boolean {
  const chosen = selections(reach);
  if (chosen.length === 0) return aimedAtModule(reach, module) && selects(reach, test, []);
  const known = withoutDisplayNames(test);
  return selects(reach, test, []) || (known !== undefined && chosen.some((name) => name.includes(known)));
}

function runsTest(given: Reach, owed: Owed, rerun: Rerun): boolean {
  const { test, home } = owed;
  const reach = home ? withPatterns(given, rerun) : given;
  if (home?.startsWith('-')) return aimedAtTarget(reach, home) && selects(withoutTargetFlags(reach), test, []);
  if (isJvm(reach) || home?.startsWith(':')) return runsInModule(reach, test, home ?? ':');
  // A file is loaded whichever of its tests are chosen.
  const choosing = test === '' ? { ...reach, filters: exclusions(reach) } : reach;
  return isAimedAt(reach, owed, rerun) && selects(choosing, test, home ? [home] : rerun.places);
}

/** A test file that is run as a script, or a compiled test, runs the tests in itself and no others. */
function asOwnTarget(reach: Reach, old: Known, { tools }: Rerun): Reach {
  const compiled = /^[^ .]*\//.test(reach.name) && tools.some((tool) => tool === 'googletest' || tool === 'catch2');
  const isOther =
    reach.name !== old.reach.name && (compiled || (isTestFile(reach.name) && !reach.name.endsWith('.sh')));
  return isOther ? { ...reach, targets: [reach.name] } : reach;
}

function withoutProjects(reach: Reach): Reach {
  const projects = projectsOf(reach);
  return { ...reach, filters: reach.filters.filter((filter) => !projects.includes(filter)) };
}

/** Those of a failure's tests that none of these reaches of a passing run takes in. */
export function notRerun(run: Known, old: Known, reaches: readonly Reach[], listing: Listing): string[] {
  const { named = [], places = [] } = old;
  const rerun: Rerun = { tools: run.tools, passed: listing.passed, places, owed: named.map(readOwed) };
  const aimed = reaches.map((reach) => withoutProjects(asOwnTarget(reach, old, rerun)));
  const apart = isApart(run, old, listing);
  return named.filter((_, at) => {
    const owed = rerun.owed[at]!;
    // A run that chose tests by name and passed has found some, whatever suite it is of.
    return !aimed.some((reach) => runsTest(reach, owed, rerun) && (selections(reach).length > 0 || !apart(owed)));
  });
}
