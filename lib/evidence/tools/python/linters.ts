import { firstBelow } from '../above';
import { defineTool, fixesUnless, type ToolSpec } from '../define';
import { also, ignore, own, type Decide } from '../rules';

export const flake8 = defineTool({
  id: 'flake8',
  kind: 'lint',
  programs: ['flake8', 'pycodestyle'],
  flags: {
    values: '--format --jobs|-j --output-file',
    filters: '--exclude= --extend-exclude=',
    variant: '--select= --ignore= --extend-ignore= --max-line-length= --max-complexity= --config=',
    exitsZero: '--exit-zero',
  },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'a.py:1:1: F401 …',
  rules: [
    also('not-run', /^\S+:\d+:\d+: E902 FileNotFoundError/),
    also('finding', /^(?<file>[^\s:]+):\d+:\d+: [A-Z]{1,3}\d{3} /),
  ],
});

export const pyflakes = defineTool({
  id: 'pyflakes',
  kind: 'lint',
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'a.py:1:1: …',
  rules: [
    // Other linters put a rule's code or a severity before the message.
    ignore(/^\S+\.py:\d+:\d+: (?:[A-Z]{1,3}\d{3,4}\b|(?:error|warning)[[:])/),
    also('finding', /^(?<file>[^\s:]+\.py):\d+:\d+:? \S/),
    also('not-run', /^\S+\.py: No such file or directory$/),
  ],
});

export const pylint = defineTool({
  id: 'pylint',
  kind: 'lint',
  flags: {
    values: '--output-format|-f --jobs|-j --score|-s --reports|-r --msg-template --fail-under',
    filters: '--ignore= --ignore-paths=',
    variant: '--disable|-d= --enable|-e= --rcfile= --errors-only|-E --load-plugins= --max-line-length=',
    exitsZero: '--exit-zero',
    noCheck: '--generate-rcfile --list-msgs --help-msg=',
  },
  failureSample: 'a.py:1:0: E0602: …',
  rules: [
    own('not-run', /^\S+:1:0: F0001: No module named /),
    // Lesser messages fail a run only below the project's own score, which the output does not show.
    own('fatal-ahead', /^(?<file>[^\s:]+):\d+:\d+: [EF]\d{4}: /),
    own('passed', /^Your code has been rated at 10\.00\/10/),
  ],
});

/** As `fixesUnless`, where `--diff` alone rewrites nothing and exits 0 whatever it shows. */
function previewsOrFixes(...checking: string[]): NonNullable<ToolSpec['refine']> {
  return (invocation, args, argv) =>
    args.given.has('--diff') && !checking.some((flag) => args.given.has(flag))
      ? { ...invocation, exitsZeroOnFailure: true }
      : fixesUnless(...checking)(invocation, args, argv);
}

export const black = defineTool({
  id: 'black',
  kind: 'lint',
  flags: {
    values: '--workers|-W',
    filters: '--exclude= --extend-exclude= --include=',
    variant: '--line-length|-l= --target-version|-t= --config=',
    noCheck: '--code|-c=',
  },
  refine: previewsOrFixes('--check'),
  summarySpan: 1,
  failureSample: 'would reformat a.py',
  endsOnFailure: true,
  rules: [
    own('failed', /^Oh no! 💥/),
    own(
      'failed',
      /^(?:\d+ files? [a-z ]+, )*\d+ files? (?:would be reformatted|would fail to reformat|failed to reformat)(?:, .*)?\.$/,
    ),
    own(
      'passed',
      /^\d+ files? (?:would be left unchanged|left unchanged|reformatted(?:, \d+ files? left unchanged)?)\.$/,
    ),
    own('finding', /^(?:would reformat|error: cannot format) (?<file>[^\s:]+)/),
    own('empty', /^No Python files are present to be formatted/),
  ],
});

export const isort = defineTool({
  id: 'isort',
  kind: 'lint',
  flags: { values: '--jobs|-j', filters: '--skip|-s=', variant: '--profile= --settings-path= --line-length|-l=' },
  refine: previewsOrFixes('--check', '--check-only', '-c'),
  silentOnSuccess: true,
  failureSample: 'ERROR: a.py Imports are incorrectly sorted and/or formatted.',
  rules: [
    own('finding', /^ERROR: (?<file>.+) Imports are incorrectly sorted/),
    also('finding', /^--- (?<file>\S+):before\s/),
  ],
});

/** With no file to read, it reports no issues all the same. */
const scannedNext = firstBelow(/^Total lines of code: (\d+)$/);
const unlessNoneScanned: Decide = (_match, place) => (scannedNext(place)?.[1] === '0' ? 'empty' : 'passed');

export const bandit = defineTool({
  id: 'bandit',
  kind: 'lint',
  flags: {
    values: '-f|--format -o|--output -n|--number',
    filters: '--exclude|-x=',
    variant:
      '-c|--configfile= -s|--skip= -t|--tests= -b|--baseline= --severity-level= --confidence-level= -ll -lll -ii -iii',
    exitsZero: '--exit-zero',
  },
  refine: (invocation, { given }) => ({ ...invocation, quiet: given.has('-q') || given.has('--quiet') }),
  failureSample: '>> Issue: [B307:blacklist] …',
  rules: [
    own(unlessNoneScanned, /^No issues identified\.$/),
    own('finding', /^>> Issue: \[B\d+:/),
    // Told to be quiet, it prints a report only where it has found something.
    also((_match, { invocation }) => (invocation?.quiet ? 'finding' : undefined), /^Files skipped \(0\):$/),
    also('finding', /^Location: (?<file>[^\s:]+):\d+:\d+$/),
  ],
});
