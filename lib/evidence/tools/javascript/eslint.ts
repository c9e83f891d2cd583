import { fileAboveError } from '../above';
import { defineTool } from '../define';
import { also, ignore, own, type Decide } from '../rules';

const byJson: Decide = (_match, { lines, at }) => {
  const line = lines[at] ?? '';
  if (/"errorCount":[1-9]/.test(line)) return 'failed';
  return line.trimEnd().endsWith('}]') ? 'passed' : undefined;
};

const TOO_MANY_WARNINGS = /^ESLint found too many warnings/;

/** A warning is a finding only in a run that ends by failing on them. */
const byWarning: Decide = (_match, { lines, at }) => {
  const below = lines.slice(at, at + 40);
  const count = below.findIndex((line) => line.startsWith('✖ '));
  return count >= 0 && below.slice(count, count + 4).some((line) => TOO_MANY_WARNINGS.test(line))
    ? 'finding'
    : undefined;
};

export const eslint = defineTool({
  id: 'eslint',
  kind: 'lint',
  programs: ['eslint', 'eslint_d'],
  flags: {
    values: `--format|-f --output-file|-o --ext --cache-location --cache-strategy --max-warnings --ignore-path
      --concurrency --fix-type --stdin-filename --resolve-plugins-relative-to --flag`,
    filters: '--ignore-pattern=',
    variant: '--config|-c= --rule= --parser= --plugin= --env= --parser-options= --no-eslintrc --no-config-lookup',
    soft: '--fix --fix-dry-run',
    noCheck: '-v --init --print-config= --env-info --inspect-config',
  },
  silentOnSuccess: true,
  failureSample: '  1:7  error  …',
  onWarnings: { flag: '--max-warnings', failureSample: 'ESLint found too many warnings (maximum: 0).' },
  rules: [
    // With --max-warnings, the line that fails the run comes after this one.
    own(
      ({ groups }) => (groups?.count === '0' ? 'part-passed' : 'failed'),
      /^✖ \d+ problems? \((?<count>\d+) errors?, \d+ warnings?\)$/,
    ),
    own('fatal', TOO_MANY_WARNINGS),
    also(byWarning, /^\d+:\d+ +warning +\S/),
    // yamllint lays its lines out alike, but puts the rule in brackets.
    ignore(/^\d+:\d+ +error .* {2}\([a-z-]+\)$/),
    own('finding', /^\d+:\d+ +(?:error |Error:) +\S/),
    own('finding', /^(?<file>\S+): line \d+, col \d+, Error - /),
    own('finding', /^(?<file>[^\s:]+):\d+:\d+: .*\[Error(?:\/\S+)?\]$/),
    own(byJson, /^\[\{"filePath":"/),
    own('passed', /^✔ No ESLint warnings or errors/),
    own('not-run', /^Oops! Something went wrong! :\(/),
    own('not-run', /^(?:ESLint couldn't find (?:an?|the) |No files matching the pattern ".*" were found\.$)/),
    also('not-run', /^Invalid option '/),
    fileAboveError(/^(?<file>(?:\/|[A-Z]:\\)\S+\.\w+)$/, /^\d+:\d+ +error /),
  ],
});
