import type { OwnCheck } from '../../model/settings';
import { clip } from '../../model/text';
import type { CheckKind } from '../../model/words';
import { inProject, resolve } from '../paths';
import type { Step } from '../shell/plan';
import type { Invocation, Recognised, Scope } from '../tools/tool';

/** What a run covers. Paths start at the project's folder, so they are the same wherever it was typed. */
export interface Reach {
  /** A tool's name, `task <name>`, or a script's path. */
  name: string;
  kind: CheckKind;
  dir: string;
  /** Empty for everything under `dir`. */
  targets: string[];
  filters: string[];
  variant: string[];
  /** The one package of a monorepo that a filter confines it to. Its paths then start at `dir`, not at that package. */
  package?: string;
}

/** A check that a command line is about to run. */
export interface Planned {
  step: Step;
  key: string;
  reach: Reach;
  /** `task`: a runner hides the command. `script`: a file of the project's or the agent's. `probe`: a one-off try. */
  via: 'tool' | 'task' | 'script' | 'probe' | 'own' | 'ci' | 'hook';
  soft?: boolean;
  tool?: Recognised;
  /** For a task: `npm`, `make`. */
  runner?: string;
  own?: OwnCheck;
}

export const NO_SCOPE: Scope = { targets: [], filters: [], variant: [] };

export const isTask = ({ name }: Reach): boolean => name.startsWith('task ');

/** As a script is. */
export const isNamedByPath = ({ name }: Reach): boolean => /[./]/.test(name);

export const isTool = (reach: Reach): boolean => !isTask(reach) && reach.kind !== 'other' && !isNamedByPath(reach);

/** Whether it is a run of the tool whose reader has this id. */
export const isRunOf = ({ name }: Reach, tool: string | undefined): boolean =>
  name.replace(' ', '-') === tool || name.split(' ')[0] === tool;

export const taskOf = ({ reach }: Planned): string => reach.name.slice('task '.length);

/** Keeps a run that only builds or lists the tests apart from one that runs them. */
export const NO_TESTS_RUN = '(no tests run)';

/** Keeps a fixer's key apart from that of the same tool as a check. */
export const FIXING = '(fixing)';

/** The filter that confines a task to some of a monorepo's packages, however its runner spells that. */
export const packageFilter = (packages: string): string => `--filter ${packages}`;
export const packageFiltersOf = ({ filters }: Reach): string[] =>
  filters.filter((filter) => filter.startsWith(packageFilter('')));

/** No list, glob or exclusion, and no `...` for its dependencies. */
const ONE_PACKAGE = /^(?!.*\.{3})[\w@./-]{0,200}\w$/;

/** Their targets are the names of packages or classes. */
const NOT_PATHS = /^(?:cargo|mvn|maven|gradle|swift|xcodebuild|ctest|make|curl|tox|nox|django|runtests|manage)\b/;
export const PLATFORM = /^(?:GOOS=|GOARCH=|--target )/;

export function reachOf(
  invocation: Pick<Invocation, 'name' | 'kind' | 'scope' | 'dir'> & { packages?: string[] },
  step: Step,
  root?: string,
): Reach {
  const { name, kind, scope } = invocation;
  const folder = resolve(step.cwd, invocation.dir ?? '.');
  const dir = inProject(folder, root);
  const placed = (target: string): string => (NOT_PATHS.test(name) ? target : inProject(resolve(folder, target), root));
  const tidy = (items: readonly string[]): string[] =>
    [...new Set(items.slice(0, 50))].map((item) => clip(item, 300)).sort();
  // A solution or a project's file stands for all that is in its folder.
  const targets = tidy(
    scope.targets.map((target) => placed(/\.(?:slnx?|[cf]sproj)$/.test(target) ? `${target}/..` : target)),
  );
  const everything = targets.length === 1 && targets[0] === dir && !isGo(name);
  const variant = tidy([...scope.variant, ...step.env.filter((pair) => PLATFORM.test(pair))]);
  const packages = invocation.packages?.length ? invocation.packages : (step.packages ?? []);
  const filters = tidy([...scope.filters, ...packages.map(packageFilter)]);
  const reach: Reach = { name, kind, dir, targets: everything ? [] : targets, filters, variant };
  if (packages.length === 1 && ONE_PACKAGE.test(packages[0]!)) reach.package = packages[0];
  return reach;
}

/** In Go a folder means that package alone, and `folder/...` all below it. */
export function isGo(name: string): boolean {
  return /^(?:go |golangci-lint|staticcheck)/.test(name);
}

export function keyOf({ name, dir, targets, filters, variant }: Reach, shownAs: string = name): string {
  const elsewhere = dir !== '.' && (targets.length === 0 || NOT_PATHS.test(name));
  return clip([shownAs, ...targets, ...filters, ...variant, ...(elsewhere ? [`(in ${dir})`] : [])].join(' '), 400);
}
