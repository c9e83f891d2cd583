import { any } from '../model/text';

const LINTER = any(
  /^(?!php-lint).*(?:lint|fmt|format)/,
  /^(?:biome|prettier|knip|ruff.*|.*flakes?8?|black|isort|bandit|go-vet|staticcheck|cargo-clippy|clang-tidy|cppcheck)$/,
  /^(?:dart-analyze|mix-credo|rubocop|phpcs|luacheck|stylua|shellcheck|typos|codespell)$/,
);

/** Whether the tool whose words gave a failure is a linter or a formatter, whatever the script that ran it is called. */
export const isLinter = (tool: string | undefined): boolean => LINTER.test(tool ?? '');

const TEST_RUNNER =
  /test|^(?:jest|mocha|ava|tap|pester|cypress|playwright|cucumber|jasmine|django|nox|sympy|tox|catch2|r-check|rspec|phpunit|busted|rebar3-eunit)$/;

export const isTestRunner = (tool: string | undefined): boolean => TEST_RUNNER.test(tool ?? '');

/** A commit's hooks count as lint, and so does a task of that name. Either may run the tests, and fail by them. */
export function kindThatFailed<Kind extends string>({ kind, tool }: { kind: Kind; tool?: string }): Kind | 'test' {
  return kind === 'lint' && isTestRunner(tool) ? 'test' : kind;
}
