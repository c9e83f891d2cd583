import { defineTool } from '../define';
import { also, own } from '../rules';

export const prettier = defineTool({
  id: 'prettier',
  kind: 'lint',
  flags: {
    values: '--log-level|--loglevel --ignore-path --cache-location --plugin --parser --stdin-filepath',
    variant: '--config= --print-width= --tab-width= --trailing-comma= --no-config',
    soft: '--write|-w',
    noCheck: '-v --find-config-path= --file-info= --support-info',
  },
  refine(invocation, { given }) {
    if (['--check', '-c', '--list-different', '-l'].some((flag) => given.has(flag))) return invocation;
    // Unless it writes, it only prints the formatted text.
    return invocation.soft ? { ...invocation, goesOn: true } : undefined;
  },
  failureSample: '[warn] Code style issues found in the above file. Run Prettier with --write to fix.',
  endsOnFailure: true,
  rules: [
    own('start', /^Checking formatting\.\.\.$/),
    own('passed', /^(?:All matched files use Prettier code style!|\[warn\] Code style issues fixed in)/),
    own('failed', /^(?:\[warn\] Code style issues found in|Error occurred when checking code style in)/),
    // It still says that all matched files are fine.
    own('empty', /^\[error\] No files matching the pattern were found/),
    also('part-passed', /^\S+ \d+ms(?: \((?:unchanged|cached)\))*$/),
    own('fatal-ahead', /^\[error\] (?<file>\S+): \w*Error: /),
    also('finding', /^\[warn\] (?<file>\S+)$/),
  ],
  summarySpan: 2,
});
