import { stateAbove } from '../above';
import { defineTool, fixesUnless } from '../define';
import { also, own, type Decide } from '../rules';

const SHARED = {
  values: '--output-format --output-file|-o --cache-dir --stdin-filename --color',
  filters: '--exclude= --extend-exclude=',
};

const FOUND = /^Found (?<count>[1-9]\d*) errors?\.$/;
const NO_SUCH_FILE = /^(?:\S+:1:1: )?E902 .* \(os error [23]\)$/;
const missingAbove = stateAbove(0, (count, line) => (FOUND.test(line) ? 0 : count + Number(NO_SUCH_FILE.test(line))));

/** A path that is not there is counted among the errors in the code. */
const byWhatWasFound: Decide = ({ groups }, place) =>
  missingAbove(place) === Number(groups?.count) ? 'refused' : 'failed';

export const ruffCheck = defineTool({
  id: 'ruff-check',
  name: 'ruff check',
  kind: 'lint',
  subcommands: ['', 'check'],
  otherSubcommands: ['format', 'rule', 'config', 'linter', 'clean', 'server', 'version', 'help', 'analyze'],
  flags: {
    ...SHARED,
    variant: '--select= --extend-select= --ignore= --config= --target-version= --line-length= --isolated --preview',
    soft: '--fix --fix-only --add-noqa',
    exitsZero: '--exit-zero|-e',
    noCheck: '-V --show-settings --show-files',
  },
  summarySpan: 1,
  failureSample: 'Found 1 error.',
  endsOnFailure: true,
  rules: [
    own('passed', /^(?:All checks passed!|Found \d+ errors? \(\d+ fixed, 0 remaining\)\.)$/),
    own('failed', /^Found \d+ errors? \(\d+ fixed, \d+ remaining\)\.$/),
    also(byWhatWasFound, FOUND),
    own('failed', /^(?:\[\*\] \d+ fixable with the |No fixes available \(\d+ hidden fix)/),
    own('empty', /^warning: No Python files found under the given path/),
    own('finding', /^(?<file>[^\s:]+\.(?:pyi?|ipynb)):\d+:\d+: (?:[A-Z]{1,5}\d{3,4}|SyntaxError:|invalid-syntax:) /),
    own('finding', /^(?:[A-Z]{1,5}\d{3,4} \[\*\]|invalid-syntax:) \S/),
    also((_match, { lines, at }) => (lines[at + 1]?.includes('--> ') ? 'finding' : undefined), /^[A-Z]{1,5}\d{3,4} \S/),
    own('detail', /^--> (?<file>[^\s:]+\.pyi?):\d+/),
    also('finding', /^"code": "[A-Z]+\d+",$/),
    also('not-run', /^(?:ruff failed$|error: unexpected argument)/),
  ],
});

const UNFORMATTED = /^\d+ files? would be reformatted(?:, \d+ files? already formatted)?$/;
const NO_FILE_TO_FORMAT = /^(?:io:|error: Failed to format) \S+: .* \(os error [23]\)$/;
const FAULT_IN_FILE = /^(?:Would reformat:|unformatted:|error: Failed to parse|invalid-syntax:) /;
const faultAbove = stateAbove(false, (seen, line) => seen || UNFORMATTED.test(line) || FAULT_IN_FILE.test(line));

/** A path that is not there leaves a green summary of the others. It matters only if none of those is at fault. */
const byTheOtherFiles: Decide = (_match, { lines }) =>
  faultAbove({ lines, at: lines.length }) ? undefined : 'refused';

export const ruffFormat = defineTool({
  id: 'ruff-format',
  kind: 'lint',
  subcommands: ['format'],
  flags: { ...SHARED, variant: '--config= --line-length= --target-version=' },
  refine: fixesUnless('--check', '--diff'),
  failureSample: '1 file would be reformatted',
  endsOnFailure: true,
  rules: [
    own('failed', UNFORMATTED),
    own('passed', /^\d+ files? (?:already formatted|left unchanged|reformatted(?:, \d+ files? left unchanged)?)$/),
    own('finding', /^Would reformat: (?<file>.+)/),
    own('finding', /^unformatted: File would be reformatted$/),
    also(byTheOtherFiles, NO_FILE_TO_FORMAT),
    own('fatal-ahead', /^error: Failed to (?:parse|format) (?<file>[^\s:]+\.pyi?):/),
    also('fatal-ahead', /^invalid-syntax: /),
    also('detail', /^--> (?<file>[^\s:]+\.pyi?):\d+/),
    also('empty', /^warning: No Python files found under the given path/),
  ],
});
