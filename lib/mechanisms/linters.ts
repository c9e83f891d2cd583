const LINTER =
  /^(?!php-lint).*(?:lint|fmt|format)|^(?:biome|prettier|knip|ruff.*|.*flakes?8?|black|isort|go-vet|staticcheck|cargo-clippy|dart-analyze|mix-credo|rubocop|shellcheck)$/;

/** Whether the tool whose words gave a failure is a linter or a formatter, whatever the script that ran it is called. */
export const isLinter = (tool: string | undefined): boolean => LINTER.test(tool ?? '');
