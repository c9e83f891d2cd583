// Whether one run takes in all of another, going by their command lines alone.

import { matchesPattern } from '../globs';
import { baseName, contains } from '../paths';
import { EDITOR_TESTS } from '../tools/others/vscode';
import { isGo, isTask, isTool, NO_TESTS_RUN, packageFiltersOf, PLATFORM, type Reach } from './planned';
import { picks } from './reruns';
import { chooses, exclusions, filtersOn, selections } from './selection';

export const onlyBuilds = ({ variant }: Reach): boolean => variant.includes(NO_TESTS_RUN);
const subset = (some: readonly string[], all: readonly string[]): boolean => some.every((item) => all.includes(item));

/** The target that stands for all of a run's folder. */
export const wholeOf = ({ name, dir }: Reach): string => (isGo(name) ? `${dir}/...` : dir);

export function holds(outer: string, inner: string, go: boolean): boolean {
  if (go && !outer.endsWith('...')) return outer === inner;
  const folder = /(?:^|\/)\.{3}$/.test(outer) || go ? outer.slice(0, -4) || '.' : outer;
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
export function spans(wide: Reach, narrow: Reach): boolean {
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

/** A run of the first does the work of the second, as tests and linters first compile or parse the code. */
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
  [/^(?:next build|nuxt typecheck|astro check|svelte-check)$/, /^tsc$/],
  [/^biome check$/, /^biome (?:lint|format)$/],
  [/^flutter analyze$/, /^dart analyze$/],
  [/^(?:eslint|next lint)$/, /^(?:eslint|next lint|node --check)$/],
  [/^go fmt$/, /^gofmt$/],
  [/^(?:ruff check|flake8|pylint|mypy|pyright)$/, /^py_compile$/],
  [/^shellcheck$/, /^bash -n$/],
  [/^bazel test$/, /^bazel build$/],
  [/^cabal test$/, /^cabal build$/],
  [/^meson (?:compile|test)$/, /^meson (?:setup|compile)$/],
  [/^lake build$/, /^lean$/],
  [/^rebar3 eunit$/, /^rebar3 compile$/],
  [/^gradle test$/, /^gradle test\w+UnitTest$/],
  [/^R CMD check$/, /^testthat$/],
  [/^pytest$/, /^(?:unittest|py_compile)$/],
  [/^(?:make|ninja|cmake --build)$/, /^(?:cc|make|ninja|cmake --build)$/],
];

/** A run that passes with these would pass without them. */
const STRICTER = /^(?:--all-features$|-D |--warnings-as-errors$|-warnaserror$|--strict$)/;

/** Whether a linter's or a compiler's run has no flag beyond these that could let a fault pass. */
export const isAsStrict = ({ variant }: Reach, flags: readonly string[]): boolean =>
  variant.every((flag) => STRICTER.test(flag) || flag === NO_TESTS_RUN || flags.includes(flag));

/** A test file that was run as a script is among those that a runner is given, or that Python's runners find. */
function collects(wide: Reach, script: string): boolean {
  if (wide.kind !== 'test' || wide.filters.length > 0) return false;
  const found =
    /^(?:pytest|unittest)$/.test(wide.name) && /^test_.*\.py$/.test(baseName(script)) && reaches(wide, script);
  return found || wide.targets.includes(script);
}

/** The editor does not say which runner it used, so it is taken for any, and for the project's plain test task. */
const isEditorsRunOf = ({ name }: Reach, other: Reach): boolean =>
  name === EDITOR_TESTS && other.kind === 'test' && (isTool(other) || other.name === 'task test');

export function isWider(wide: Reach, narrow: Reach): boolean {
  const related =
    wide.name === narrow.name ||
    isEditorsRunOf(wide, narrow) ||
    isEditorsRunOf(narrow, wide) ||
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
      : isAsStrict(wide, narrow.variant);
  return rules && spans(wide, narrow);
}
