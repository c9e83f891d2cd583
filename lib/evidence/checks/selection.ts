import { contains, isAbsolute, resolve } from '../paths';
import { isFoundIn } from '../patterns';
import type { Reach } from './planned';

// A run's filters choose tests, leave tests out, or ask for the last run's failures again.

const LEAVES_OUT =
  /^(?:--(?:deselect|ignore[\w-]*|exclude[\w-]*|skip|no-suite|filter-out|grep-invert|test-skip-pattern|testPathIgnorePatterns)|-skip[\w-]*|-k not) /;
const RERUNS = /^--(?:lf|last-failed|only-failures|failed|rerun-failed)$/;
/** What these leave out shows in a test's name or file. A tag or a glob may leave out anything. */
const PLAINLY = /^(?:--(?:deselect|ignore|skip)|-skip|-k not) ([\w./:-]+)$/;

/** A runner's project is a suite with settings of its own, and its name is no test's. */
const PROJECT = /^--(?:project|selectProjects) /;
export const projectsOf = ({ filters }: Reach): string[] => filters.filter((filter) => PROJECT.test(filter));

export const exclusions = ({ filters }: Reach): string[] => filters.filter((filter) => LEAVES_OUT.test(filter));

const BY_PATH = /^--(?:deselect|ignore) ([\w./-]+)(?:::.*)?$/;

/** A run's filters, less those that only leave out files apart from these paths. */
export function filtersOn({ kind, dir, filters }: Reach, paths: readonly string[]): string[] {
  return filters.filter((filter) => {
    const named = kind === 'test' && BY_PATH.exec(filter)?.[1];
    if (!named || isAbsolute(named)) return true;
    const left = resolve(dir, named);
    return paths.some((path) => contains(path, left) || path.startsWith(left));
  });
}

/** Maven and Gradle take a class with its package, and print it without. */
const JVM_FILTER = /^(?:-D(?:it\.)?test|--tests) /;
const JVM_PACKAGE = /^(?:[a-z]\w*\.)+(?=[A-Z*])/;
/** What `dotnet test` compares a name with. */
const PROPERTY = /^\(?(?:FullyQualified|Display|Class)?Name ?[~=] ?/;

/** `Cart$Sums` is a nested class, and `Cart#adds+rounds` two methods. */
function jvmNames(filter: string): string[] {
  const [type = '', methods] = filter.replace(JVM_PACKAGE, '').replaceAll('$', '.').split('#');
  return methods ? methods.split('+').map((method) => `${type}#${method}`) : [type];
}

function namesIn(filter: string): string[] {
  const value = filter.replace(/^-\S+ /, '');
  if (JVM_FILTER.test(filter)) return value.split(',').flatMap(jvmNames);
  if (filter.startsWith('--gtest_filter ')) return value.split('-')[0]!.replaceAll('*', '.*').split(':');
  // Minitest and PHPUnit take a pattern between slashes.
  const names = value.replace(/^\/(.+)\/i?$/, '$1').split(/\|| or /);
  return names.map((name) => name.trim().replace(PROPERTY, ''));
}

function selectedBy(filter: string): string[] {
  const allEnd = /^-\S+ \^?\(.*\)\$$/.test(filter);
  return namesIn(filter).map((name) => {
    const bare = name
      .replaceAll('$/^', '/')
      .replace(/^[\^(*]+|(?<![$)])[$)]+$/g, '')
      .trim();
    return bare && (allEnd || name.endsWith('$')) ? `${bare}$` : bare;
  });
}

/** Each is tried on every test that is still failing. */
const MOST_SELECTIONS = 64;

/** The test names or patterns that a run selects. One that must end a name has a `$` after it. */
export function selections({ filters }: Reach): string[] {
  const names: string[] = [];
  for (const filter of filters)
    if (names.length < MOST_SELECTIONS && !LEAVES_OUT.test(filter)) names.push(...selectedBy(filter));
  return names.slice(0, MOST_SELECTIONS);
}

/** Whether one of a run's selections takes in a test. */
export function chooses(name: string, test: string): boolean {
  // A report puts a mark between a suite and its test, where a filter has a space or another mark.
  const joined = test.replace(/ [>›] /g, ' ');
  // Go runs a test with all its subtests.
  const texts = name.endsWith('$') ? [test, test.split('/')[0]!] : [test];
  return texts.some((text) => isFoundIn(text, name)) || isFoundIn(joined, name.replace(/[#/]/g, '.'));
}

/** Whether a run's filters let through a test that failed, which lies in one of `places`. */
export function selects(reach: Reach, test: string, places: readonly string[]): boolean {
  const leftOut = exclusions(reach).some((filter) => {
    const name = PLAINLY.exec(filter)?.[1]?.replace(/^\.\//, '').toLowerCase();
    return !name || [test, ...places].some((text) => text.toLowerCase().includes(name));
  });
  if (leftOut || reach.filters.includes('--invert')) return false;
  const chosen = selections(reach).filter((name) => !RERUNS.test(name));
  return chosen.length === 0 || chosen.some((name) => chooses(name, test));
}
