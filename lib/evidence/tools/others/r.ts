// R's checks are functions, which a shell calls through `Rscript -e`. Most of them exit 0 whatever they find.

import { defineTool } from '../define';
import { also, own, visible, type Decide } from '../rules';
import type { Invocation } from '../tool';

const PROGRAMS = ['Rscript', 'R'];

const codeOf = (argv: readonly string[]): string =>
  argv
    .filter((_arg, at) => argv[at - 1] === '-e')
    .join('\n')
    .slice(0, 4000);

const TESTS = /(?:devtools::test|\btest_(local|dir|file|package))\(/g;
const FILTER = /\bfilter ?= ?["']([^"']{1,200})["']/;
const TEST_FILE = /["']((?:[^"'\s]{0,200}\/)?test[-_][\w.-]{1,100}\.[Rr])["']/g;

function testsIn(invocation: Invocation, code: string): Invocation | undefined {
  const calls = [...code.matchAll(TESTS)];
  const byFile = calls.some(([, how]) => how === 'file');
  // A filter is a pattern for the names of files.
  const targets = byFile
    ? [...code.matchAll(TEST_FILE)].map(([, file]) => (file!.includes('/') ? file! : `tests/testthat/${file}`))
    : (FILTER.exec(code)?.slice(1) ?? []).flatMap((filter) => filter.replace(/[$^()]/g, '').split('|'));
  if (calls.length === 0 || (byFile && targets.length === 0)) return undefined;
  const goesOn = calls.length > 1 || (byFile && targets.length > 1);
  return { ...invocation, scope: { targets, filters: [], variant: [] }, exitsZeroOnFailure: true, goesOn };
}

const COUNTS = /^\[ FAIL (?<failed>\d+) \| WARN \d+ \| SKIP (?<skipped>\d+) \| PASS (?<passed>\d+) \](?<done> Done!)?/;

/** `test_file` prints its counts anew after each expectation. */
const byResult: Decide = ({ groups = {} }, { lines, at, invocation }) => {
  if (groups.failed !== '0') return 'failed';
  const runsOn = !groups.done && [at - 1, at + 1].some((near) => COUNTS.test(visible(lines[near] ?? '')));
  if (groups.passed === '0') return runsOn || groups.skipped === '0' ? undefined : 'part-empty';
  return runsOn || invocation?.goesOn ? 'part-passed' : 'passed';
};

const NOTHING_TO_RUN = /No test files found|there is no package called .(?:devtools|testthat)/;
const byHalt: Decide = (_match, { lines, at }) =>
  lines.slice(Math.max(0, at - 12), at).some((line) => NOTHING_TO_RUN.test(line)) ? 'not-run' : 'finding';

const byPass: Decide = (_match, { invocation }) => (invocation?.goesOn ? 'part-passed' : 'passed');

/** The `summary` reporter lists failures and skips between its dots and its last line. */
const byDots: Decide = (match, place) =>
  /^\S.*: \.+$/.test(visible(place.lines[place.at - 2] ?? '')) ? byPass(match, place) : undefined;

export const testthat = defineTool({
  id: 'testthat',
  kind: 'test',
  programs: PROGRAMS,
  flags: { values: '-e' },
  refine: (invocation, _args, argv) => testsIn(invocation, codeOf(argv)),
  summarySpan: Infinity,
  endsOnFailure: true,
  failureSample: '[ FAIL 1 | WARN 0 | SKIP 0 | PASS 1 ]',
  rules: [
    own(byResult, COUNTS),
    own('fatal', /^(?:── (?:\d+\. )?)?(?:Failure|Error) \('?(?<file>[^\s:']+\.[Rr]):[\d:]+'?\): (?<test>.+?)(?: ─+)?$/),
    own('fatal', /^(?:FAILURE|ERROR): '(?<test>(?<file>[^\s:']+\.[Rr]):[\d:]+)' -/),
    also(byDots, /^══ DONE ═/),
    also('fatal', /^! (?:Failed to load '(?<file>[^']+)'|Test failures\.)/),
    also('not-run', /^! No test files found/),
    also(byHalt, /^Execution halted$/),
  ],
});

const CHECK = /(?:devtools::check|\brcmdcheck)\(/;

/** Whether a warning fails the check is the caller's choice. */
const byProblems: Decide = ({ input }) => {
  if (/\b[1-9]\d* (?:error|ERROR)/.test(input)) return 'failed';
  return /\b[1-9]\d* (?:warning|WARNING)/.test(input) ? 'part-passed' : 'passed';
};

export const rCheck = defineTool({
  id: 'r-check',
  name: 'R CMD check',
  kind: 'test',
  programs: PROGRAMS,
  flags: { values: '-e' },
  refine(invocation, _args, argv) {
    const byCommand = argv[1] === 'CMD' && argv[2] === 'check';
    const given = byCommand ? argv.join(' ') : codeOf(argv);
    if (!byCommand && !CHECK.test(given)) return undefined;
    const filters = [...given.matchAll(/--no-(?:tests|examples)\b/g)].map(([flag]) => flag);
    return { ...invocation, scope: { targets: [], filters, variant: [] }, exitsZeroOnFailure: !byCommand };
  },
  summarySpan: Infinity,
  endsOnFailure: true,
  failureSample: '1 error ✖ | 0 warnings ✔ | 0 notes ✔',
  rules: [
    own(byProblems, /^\d+ errors? \S \| \d+ warnings? \S \| \d+ notes? \S$/),
    also(byProblems, /^Status: (?:OK|\d+ (?:ERROR|WARNING|NOTE).*)$/),
    own('fatal', /^Error: R CMD check found /),
    also('finding', /^(?:[*❯] checking .* \.\.\. ERROR|Running the tests in .* failed\.)$/),
  ],
});

const LINTS = /\blint(?:_package|_dir)?\((?:(?:\w{1,20} ?= ?)?["']([^"']{1,200})["'])?/g;

function lintsIn(invocation: Invocation, code: string): Invocation | undefined {
  const calls = /\b(?:lintr|devtools)\b/.test(code) ? [...code.matchAll(LINTS)] : [];
  // One program is one check, and its tests say more.
  if (calls.length === 0 || code.search(TESTS) >= 0 || CHECK.test(code)) return undefined;
  const paths = calls.map(([, path]) => path ?? '.');
  const scope = { targets: paths.includes('.') ? [] : paths, filters: [], variant: [] };
  return { ...invocation, scope, exitsZeroOnFailure: true, goesOn: calls.length > 1 };
}

export const lintr = defineTool({
  id: 'lintr',
  kind: 'lint',
  programs: PROGRAMS,
  flags: { values: '-e' },
  refine: (invocation, _args, argv) => lintsIn(invocation, codeOf(argv)),
  failureSample: 'R/cart.R:1:3: style: [assignment_linter] Use <- for assignment.',
  rules: [
    own('finding', /^(?<file>\S+\.[Rrq](?:md)?):\d+:\d+: (?:style|warning|error): \[\w+\] /),
    own('finding', /^\S.*:\d+:\d+: (?:style|warning|error): \[\w+_linter\] /),
    own(byPass, /^\S No lints found\.$/),
    also('not-run', /^In file\(con, "r"\) : cannot open file |there is no package called .lintr/),
  ],
});
