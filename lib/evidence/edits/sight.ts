import { isCodePath } from '../../loop/ledger';
import { any } from '../../model/text';
import { asSeenBy } from '../checks/packages';
import { baseName, contains, extensionOf, isAbsolute, isTemporary, worktreeOf } from '../paths';
import type { EvidenceState, Known } from '../state';

const NOT_CODE =
  /\.(?:out|output|patch|diff|bak|backup|orig|old|tmp|pid|png|jpe?g|gif|svg|pdf|zip|gz)$|(?:^|\/)\.(?:git|claude|codex|cursor|gemini|context|beads|vscode|idea)\/|(?:^|\/)\.(?:git|docker)ignore$/;

/** Whether a change to this file is a change to the project's code. */
export function isCode(path: string, state: EvidenceState): boolean {
  // Agents keep whole worktrees in their own folders.
  const inCheckout = path.slice(worktreeOf(path)?.length);
  if (!isCodePath(path) || NOT_CODE.test(inCheckout) || path.includes('$')) return false;
  if (!isAbsolute(path)) return !path.startsWith('..');
  if (state.root === undefined || state.root === '/') return !isTemporary(path);
  // An agent may work in a checkout beside the one that it was started in.
  const folders = [...state.folders.values(), ...[...state.known.values()].map(({ reach }) => reach.dir)];
  return (
    !isTemporary(path) &&
    folders.some((folder) => folder.split('/').length > 2 && !contains(folder, state.root!) && contains(folder, path))
  );
}

/** Named as something to be thrown away. No check but its own run reads such a file. */
export function isScratch(path: string): boolean {
  // Deeper in the project, `debug.ts` is ordinary code.
  if (path.includes('/') && !isAbsolute(path) && !baseName(path).startsWith('repro')) return false;
  return /^(?:repro(?:duce|duction)?|debug|scratch|tmp|temp|verify|demo)(?:[_\d-].*)?\.\w+$/.test(baseName(path));
}

/** Whether a script is the agent's own, made to try something, rather than one of the project's. */
export function isOwn({ scripts }: EvidenceState, path: string): boolean {
  return scripts.has(path) || isScratch(path);
}

/** The tools of a language, by their readers' ids or runners' names, and the files that they read. */
const LANGUAGES: readonly { tools: RegExp; extensions: string[]; manifests: RegExp }[] = [
  {
    tools:
      /^(?:vitest|jest|mocha|node|playwright|bun|deno|tsc|eslint|biome|oxlint|oxfmt|knip|next|vite|npm|pnpm|yarn|turbo|nx|cypress|ava)\b/,
    extensions: ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts', 'vue', 'svelte', 'astro'],
    manifests: /^(?:package|[jt]sconfig.*)\.json$/,
  },
  {
    tools: /^(?:py|unittest|django|tox|nox|mypy|ruff|black|flake8|isort|sympy)|\.py\b/,
    extensions: ['py', 'pyi', 'pyx'],
    manifests: /^(?:pyproject\.toml|setup\.cfg|pytest\.ini)$/,
  },
  { tools: /^(?:go\b|gofmt|golangci|gotestsum|staticcheck)/, extensions: ['go'], manifests: /^go\.mod$/ },
  { tools: /^(?:cargo|rustc|rustfmt|nextest)/, extensions: ['rs'], manifests: /^Cargo\.toml$/ },
  { tools: /^(?:mix|credo|exunit)/, extensions: ['ex', 'exs', 'heex', 'eex'], manifests: /^$/ },
  {
    tools: /^(?:mvn|maven|gradle|javac)/,
    extensions: ['java', 'kt', 'kts', 'scala', 'groovy', 'gradle'],
    manifests: /^pom\.xml$/,
  },
  { tools: /^dotnet/, extensions: ['cs', 'fs', 'vb', 'csproj', 'razor'], manifests: /^$/ },
  { tools: /^(?:rspec|minitest|rubocop|rails|rake)/, extensions: ['rb', 'erb', 'rake'], manifests: /^Gemfile$/ },
  { tools: /^(?:php|pest\b|pint|composer)/, extensions: ['php'], manifests: /^composer\.json$/ },
  { tools: /^(?:dart|flutter)\b/, extensions: ['dart'], manifests: /^pubspec\.yaml$/ },
  { tools: /^(?:swift|xcodebuild)/, extensions: ['swift', 'm', 'mm', 'h'], manifests: /^$/ },
  {
    tools: /^(?:gcc|g\+\+|cc\b|clang|cmake|ctest|ninja)/,
    extensions: ['c', 'h', 'cc', 'cpp', 'cxx', 'hpp', 'hh'],
    manifests: /^(?:CMakeLists\.txt|Makefile)$/,
  },
];
const SHELL_TOOL = /^(?:shellcheck|bats|bash)/;
const POWERSHELL_TOOL = /^pester$/;
const WEB_TOOL = /^(?:next|vite|playwright|stylelint|cypress)\b/;
const ANY_TOOL = any(SHELL_TOOL, POWERSHELL_TOOL, ...LANGUAGES.map(({ tools }) => tools));
const TEST_FILE = /(?:^|\/)test_[^/]*$|[._](?:test|spec)\.\w+$/;

/** The tools that read a kind of file. A file of some language is also read by a tool that we cannot place. */
function readersOf(path: string): (names: readonly string[]) => boolean {
  const extension = extensionOf(path);
  if (extension === 'sh' || extension === 'bash') return (names) => names.some((name) => SHELL_TOOL.test(name));
  if (/^ps[md]?1$/.test(extension)) return (names) => names.some((name) => POWERSHELL_TOOL.test(name));
  if (/^(?:s?css|html)$/.test(extension)) return (names) => names.some((name) => WEB_TOOL.test(name));
  const file = baseName(path);
  const own = LANGUAGES.filter(({ extensions, manifests }) => extensions.includes(extension) || manifests.test(file));
  return (names) =>
    own.some(({ tools }) => names.some((name) => tools.test(name))) ||
    (own.length > 0 && !names.some((name) => ANY_TOOL.test(name)));
}

/** Tells which checks' results could depend on a file. In doubt one does not: a pass is stale only for a reason. */
export function couldSee(file: string): (check: Known) => boolean {
  const [scratch, isTest, readBy] = [isScratch(file), TEST_FILE.test(file), readersOf(file)];
  const sees = ({ key, reach, tools }: Known, path: string): boolean => {
    if (reach.name === path || reach.targets.includes(path)) return true;
    if (scratch || (!contains(reach.dir, path) && !(isAbsolute(path) && reach.dir === '.'))) return false;
    const aimed = (target: string): boolean => contains(target.replace(/\/?\.\.\.$|::.*/, '') || '.', path);
    if (reach.targets.length > 0 && (reach.kind === 'lint' || isTest) && !reach.targets.some(aimed)) return false;
    if (isTest && (reach.kind === 'build' || (/\.\w+$/.test(reach.name) && !reach.name.endsWith('.sh')))) return false;
    return readBy([...tools, key]);
  };
  return (check) =>
    sees(check, file) || (check.reach.package !== undefined && sees(check, asSeenBy(check.reach, file)));
}
