import { matchesPattern } from '../globs';
import { baseName, contains, folderOf } from '../paths';
import type { Known } from '../state';
import { isGo, isTask, isTool, NO_TESTS_RUN, packageFiltersOf, PLATFORM, type Reach } from './planned';
import { liesInCrate } from './cargo-targets';
import { partsOwed } from './failed-part';
import { readOwed } from './failed-tests';
import { isHooks } from './hooks';
import { listingOf, type Listing } from './listing';
import { aimedAtModule, isJvm } from './modules';
import { inOnePackage, overWorkspace, placedAmong } from './packages';
import { notRerun, picks, sharesTool } from './reruns';
import { chooses, exclusions, filtersOn, selections } from './selection';

const onlyBuilds = ({ variant }: Reach): boolean => variant.includes(NO_TESTS_RUN);
const subset = (some: readonly string[], all: readonly string[]): boolean => some.every((item) => all.includes(item));

/** The target that stands for all of a run's folder. */
const wholeOf = ({ name, dir }: Reach): string => (isGo(name) ? `${dir}/...` : dir);

function holds(outer: string, inner: string, go: boolean): boolean {
  if (go && !outer.endsWith('...')) return outer === inner;
  const folder = go ? outer.slice(0, -4) || '.' : outer;
  // Python's own runners name a file as a module.
  if (folder.endsWith('.py') && `${inner.replaceAll('.', '/')}/`.startsWith(`${folder.slice(0, -3)}/`)) return true;
  if (inner.endsWith('.py') && `${folder.replaceAll('.', '/')}.py` === inner) return true;
  if (matchesPattern(folder, inner)) return true;
  // `a.py::test_b`, `a_spec.rb:12` and `app.tests.Case` narrow what comes before them.
  return contains(folder, inner) || (inner.startsWith(folder) && /[:.[]/.test(inner.charAt(folder.length)));
}

function reaches(wide: Reach, path: string): boolean {
  return wide.targets.length === 0
    ? contains(wide.dir, path)
    : wide.targets.some((target) => holds(target, path, isGo(wide.name)) || picks(wide.name, wide, target, path));
}

/** Whether `wide` takes in every file and test of `narrow`, whatever tools they are. */
function spans(wide: Reach, narrow: Reach): boolean {
  const sameFolder = narrow.targets.length === 0 && wide.targets.length === 0 && contains(wide.dir, narrow.dir);
  const paths = narrow.targets.length > 0 ? narrow.targets : [wholeOf(narrow)];
  if (
    !sameFolder &&
    !paths.every((path) => reaches(wide, path)) &&
    !(wide.targets.length === 0 && wide.dir === narrow.dir)
  )
    return false;
  const filters = filtersOn(wide, paths);
  if (subset(filters, narrow.filters)) return true;
  if (!subset(exclusions({ ...wide, filters }), narrow.filters)) return false;
  // A package that both are confined to is no test's name.
  const shared = packageFiltersOf(wide).filter((filter) => narrow.filters.includes(filter));
  const named = (reach: Reach): string[] =>
    selections({ ...reach, filters: reach.filters.filter((filter) => !shared.includes(filter)) });
  const [chosen, wanted] = [named(wide), named(narrow)];
  return (
    wanted.length > 0 && wanted.every((name) => chosen.some((pattern) => chooses(pattern, name.replace(/\$$/, ''))))
  );
}

/** Running these tests, or this linter, first compiles the code. */
const ALSO_RUNS: readonly (readonly [RegExp, RegExp])[] = [
  [/^(?:go test|go vet|golangci-lint)$/, /^go build$/],
  [/^golangci-lint$/, /^go vet$/],
  [/^cargo (?:test|nextest.*|clippy|build)$/, /^cargo (?:build|check)$/],
  [/^cargo (?:test|nextest.*)$/, /^cargo (?:test|nextest.*)$/],
  [/^(?:mix|dotnet|swift) test$/, /^(?:mix compile|dotnet build|swift build)$/],
  [
    /^(?:mvn|gradle) (?:clean )?(?:test|verify|package|install|build|check|assemble\w*)$/,
    /^(?:mvn|gradle) (?:clean )?(?:compile\w*|test-compile|classes|assemble)$/,
  ],
  [/^gradle test$/, /^gradle test\w+UnitTest$/],
  [/^pytest$/, /^(?:unittest|py_compile)$/],
  [/^(?:make|ninja|cmake --build)$/, /^(?:cc|make|ninja|cmake --build)$/],
];

/** A run that passes with these would pass without them. */
const STRICTER = /^(?:--all-features$|-D |--warnings-as-errors$|-warnaserror$|--strict$)/;

/** A test file that was run as a script is among those that a runner is given, or that Python's runners find. */
function collects(wide: Reach, script: string): boolean {
  if (wide.kind !== 'test' || wide.filters.length > 0) return false;
  const found =
    /^(?:pytest|unittest)$/.test(wide.name) && /^test_.*\.py$/.test(baseName(script)) && reaches(wide, script);
  return found || wide.targets.includes(script);
}

export function isWider(wide: Reach, narrow: Reach): boolean {
  const related =
    wide.name === narrow.name ||
    ALSO_RUNS.some(([a, b]) => a.test(wide.name) && b.test(narrow.name)) ||
    (isTask(wide) && wide.kind !== 'test' && narrow.name.startsWith(`${wide.name}:`));
  if (!related) return collects(wide, narrow.name);
  if (onlyBuilds(wide) && narrow.kind === 'test' && !onlyBuilds(narrow)) return false;
  // The project's own rules answer for a probe with other ones. Tests behind a tag or feature are other tests.
  const native = narrow.variant.filter((flag) => !PLATFORM.test(flag) && flag !== NO_TESTS_RUN);
  const foreign = wide.variant.filter((flag) => PLATFORM.test(flag));
  const rules =
    narrow.kind === 'test'
      ? subset(native, wide.variant) && subset(foreign, narrow.variant)
      : wide.variant.every((flag) => STRICTER.test(flag) || flag === NO_TESTS_RUN || narrow.variant.includes(flag));
  return rules && spans(wide, narrow);
}

/** `lint:css` and `test-unit` are named as a part of something. */
const isPartial = ({ name }: Reach): boolean => /[:_-]/.test(name) && !/[:_-](?:ci|all)$/.test(name);

/** A script is taken for all of its kind. One of tests may be a single file, so it is held to the tests that failed. */
const isScriptFor = (reach: Reach, old: Known): boolean =>
  !isTask(reach) && !isTool(reach) && reach.kind === old.reach.kind && reach.kind !== 'test';

/** A task whose command was never shown is taken for the project's whole check of its kind. */
function presumablyRuns(task: Known, old: Known): boolean {
  const { reach } = task;
  // A makefile's tests depend on its build.
  if (old.reach.name === 'make' && /^make (?:test|check)\b/.test(task.key)) return spans(reach, old.reach);
  if (!isTask(reach))
    return isScriptFor(reach, old) && isTool(old.reach) && sharesTool(task, old) && spans(reach, old.reach);
  const mayHoldIt = (part: Reach): boolean =>
    isTask(part) || part.kind === 'other' || (isScriptFor(part, old) && (!isPartial(reach) || sharesTool(task, old)));
  if ((task.parts.length > 0 && !task.parts.some(mayHoldIt)) || !spans(reach, old.reach)) return false;
  if (isPartial(reach) && reach.name.startsWith(`${old.reach.name}:`)) return false;
  // It is known to run that very tool, with another scope or other rules.
  if (task.parts.some(({ name }) => name === old.reach.name)) return false;
  if (task.tools.some((tool) => old.tools.includes(tool))) return !isTask(old.reach) || !isPartial(reach);
  if (old.reach.kind === 'test')
    return reach.name === 'task test' && !isTask(old.reach) && old.tools.length > 0 && task.tools.length === 0;
  if (isHooks(reach)) return old.reach.kind === 'lint';
  return (
    old.tools.length + Number(isTask(old.reach)) > 0 &&
    (reach.kind === old.reach.kind || reach.kind === 'other') &&
    !isHooks(old.reach)
  );
}

/** The other way round: a whole run of the tool that failed is taken for what a task or a script ran out of view. */
function presumablyRan(old: Known, run: Known): boolean {
  const { reach, parts, culprits } = old;
  if (!old.failing || !culprits) return false;
  // Other steps may be owed, and a part of the tests may have settings of its own.
  if (!old.named && (parts.some(isTool) || (reach.kind === 'test' && isPartial(reach)))) return false;
  const isWhole = (tool: Reach): boolean =>
    isTool(tool) &&
    (tool.kind === reach.kind || tool.kind === 'test') &&
    !parts.some(({ name }) => name === tool.name) &&
    isWider(tool, { ...reach, name: tool.name, kind: tool.kind });
  return culprits.every((tool) => run.tools.includes(tool)) && [run.reach, ...run.parts].some(isWhole);
}

/** `go test` and `cargo test` compile each of their packages, whichever tests they then run by name. */
function compiles(wide: Reach, { reach, uncompiled }: Known): boolean {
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
  return presume && (presumablyRuns(run, old) || presumablyRan(old, run));
}

/** Whether a run takes in all of an earlier check. `presume` gives a task the benefit of the doubt. */
export function isAtLeastAsWide(run: Known, old: Known, presume: boolean): boolean {
  if (takesIn(overWorkspace(run, old) ?? run, old, presume)) return true;
  const aligned = inOnePackage(run, old);
  return aligned !== undefined && takesIn(...aligned, presume);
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
  const ofKind = run.parts.filter((part) => part.kind === old.reach.kind && !isTask(part));
  const { dir } = old.reach;
  // A run in another package has other tests under the same names. One in a folder below is aimed at that folder.
  const reaches = (ofKind.length > 0 ? ofKind : [run.reach])
    .filter((reach) => contains(reach.dir, dir) || contains(dir, reach.dir))
    .map((reach) =>
      reach.targets.length > 0 || contains(reach.dir, dir) ? reach : { ...reach, targets: [wholeOf(reach)] },
    );
  // One tool can both build and test, as Gradle does.
  const testing = reaches.filter((reach) => reach.kind === 'test' || isTask(reach));
  if (old.reach.kind === 'test') return notRerun(run, old, testing, listing);
  return old.named.filter(
    (file) => !reaches.some((reach) => subset(reach.variant, old.reach.variant) && judges(reach, file)),
  );
}

/** What a narrower pass leaves of the tests, or else the files, that a failure named. Undefined if it named none. */
export function leftFailing(run: Known, old: Known, listing: Listing = listingOf(undefined)): string[] | undefined {
  const aligned = inOnePackage(run, old);
  if (aligned) return leftBy(...aligned, listing);
  const placed = placedAmong(run, old.places ?? old.named?.flatMap((text) => readOwed(text).home ?? []) ?? []);
  return placed ? leftBy(placed, old, listing) : old.named;
}
