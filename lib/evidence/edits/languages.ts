// Which tools read which kinds of file. A tool goes by its reader's id, or by the start of its check's key.

import { any } from '../../model/text';
import { baseName, extensionOf } from '../paths';

interface Language {
  tools: RegExp;
  extensions: string[];
  manifests?: RegExp;
  /** Only these tools read it. A programming language is also read by any tool that we cannot place. */
  exclusive?: true;
}

const WEB_TOOLS = /^(?:next|nux[ti]|astro|ng|vite|playwright|cypress)\b/;

const LANGUAGES: readonly Language[] = [
  {
    tools: any(
      WEB_TOOLS,
      /^(?:node|bun|deno|npm|pnpm|yarn|turbo|nx|vitest|jest|mocha|ava|jasmine|cucumber|tsc|svelte-check)\b/,
      /^(?:eslint|biome|oxlint|oxfmt|prettier|knip|webpack|rollup|esbuild|tsup|tsdown|docusaurus)\b/,
    ),
    extensions: ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts', 'vue', 'svelte', 'astro'],
    manifests: /^(?:package|[jt]sconfig.*)\.json$/,
  },
  {
    tools: /^(?:py|unittest|django|tox|nox|mypy|ty\b|ruff|black|flake8|isort|bandit|sympy)|\.py\b/,
    extensions: ['py', 'pyi', 'pyx'],
    manifests: /^(?:pyproject\.toml|setup\.cfg|pytest\.ini)$/,
  },
  { tools: /^(?:go\b|gofmt|golangci|gotestsum|staticcheck)/, extensions: ['go'], manifests: /^go\.mod$/ },
  { tools: /^(?:cargo|rustc|rustfmt|nextest)/, extensions: ['rs'], manifests: /^Cargo\.toml$/ },
  { tools: /^(?:mix|credo|exunit)/, extensions: ['ex', 'exs', 'heex', 'eex'] },
  {
    tools: /^(?:mvn|maven|gradle|javac)/,
    extensions: ['java', 'kt', 'kts', 'scala', 'groovy', 'gradle'],
    manifests: /^pom\.xml$/,
  },
  { tools: /^ktlint/, extensions: ['kt', 'kts'] },
  { tools: /^dotnet/, extensions: ['cs', 'fs', 'vb', 'csproj', 'razor'] },
  {
    tools: /^(?:ruby-check|rspec|minitest|rubocop|rails|rake)/,
    extensions: ['rb', 'erb', 'rake'],
    manifests: /^Gemfile$/,
  },
  { tools: /^(?:php|pest\b|pint|composer)/, extensions: ['php'], manifests: /^composer\.json$/ },
  { tools: /^(?:testthat|r-check|lintr)$/, extensions: ['r'], manifests: /^(?:DESCRIPTION|NAMESPACE)$/ },
  { tools: /^(?:dart|flutter)\b/, extensions: ['dart'], manifests: /^pubspec\.yaml$/ },
  { tools: /^(?:swift|xcodebuild)/, extensions: ['swift', 'm', 'mm', 'h'] },
  {
    tools: /^(?:gcc|g\+\+|cc\b|clang|cppcheck|cmake|ctest|ninja|catch2|googletest|zig[ -](?!fmt))/,
    extensions: ['c', 'h', 'cc', 'cpp', 'cxx', 'hpp', 'hh'],
    manifests: /^(?:CMakeLists\.txt|Makefile)$/,
  },
  { tools: /^zig\b/, extensions: ['zig', 'zon'] },
  { tools: /^(?:ghc|cabal|stack|hlint)\b/, extensions: ['hs', 'lhs', 'cabal'], manifests: /^cabal\.project$/ },
  { tools: /^(?:dune|alcotest)\b/, extensions: ['ml', 'mli', 'mll', 'mly'], manifests: /^dune(?:-project)?$/ },
  { tools: /^(?:rebar3|mix)\b/, extensions: ['erl', 'hrl'], manifests: /^rebar\.config$/ },
  { tools: /^(?:lake|lean)\b/, extensions: ['lean'], manifests: /^lakefile\.toml$/ },
  { tools: /^(?:busted|luacheck|stylua)\b/, extensions: ['lua', 'luau'] },
  { tools: /^julia\b/, extensions: ['jl'], manifests: /^Project\.toml$/ },
  { tools: /^meson\b/, extensions: [], manifests: /^meson\.(?:build|options)$/, exclusive: true },
  { tools: /^bazel\b/, extensions: ['bazel', 'bzl'], manifests: /^BUILD$/, exclusive: true },
  { tools: /^buf\b/, extensions: ['proto'], exclusive: true },
  { tools: /^(?:shellcheck|shfmt|bats|bash)/, extensions: ['sh', 'bash'], exclusive: true },
  { tools: /^fish\b/, extensions: ['fish'], exclusive: true },
  { tools: /^pester$/, extensions: ['ps1', 'psm1', 'psd1'], exclusive: true },
  { tools: any(WEB_TOOLS, /^stylelint\b/), extensions: ['css', 'scss', 'html'], exclusive: true },
  { tools: /^(?:terraform|tofu|tflint)\b/, extensions: ['tf', 'tfvars'], exclusive: true },
  { tools: /^yamllint\b/, extensions: ['yml', 'yaml'], exclusive: true },
  { tools: /^hadolint\b/, extensions: [], manifests: /^Dockerfile\b/, exclusive: true },
  { tools: /^mkdocs\b/, extensions: [], manifests: /^mkdocs\.ya?ml$/, exclusive: true },
  { tools: /^sphinx\b/, extensions: [], manifests: /^conf\.py$/, exclusive: true },
  // Prose is not code, and a workflow cannot be told from other YAML by its name.
  { tools: /^(?:markdownlint|actionlint|typos|codespell|hugo|helm)\b/, extensions: [], exclusive: true },
];

const PLACED_TOOL = any(...LANGUAGES.map(({ tools }) => tools));
/** These have files of their own, and build every language. */
const POLYGLOT = /^(?:meson|bazel)\b/;

/** Gives the test of whether a check, which goes by these names, reads such a file. */
export function readersOf(path: string): (names: readonly string[]) => boolean {
  const [extension, file] = [extensionOf(path), baseName(path)];
  const own = LANGUAGES.filter(({ extensions, manifests }) => extensions.includes(extension) || manifests?.test(file));
  const open = own.some(({ exclusive }) => !exclusive);
  return (names) =>
    own.some(({ tools }) => names.some((name) => tools.test(name))) ||
    (open && (names.some((name) => POLYGLOT.test(name)) || !names.some((name) => PLACED_TOOL.test(name))));
}
