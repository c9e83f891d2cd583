import type { Flags } from '../arguments';
import { byPartCounts, byTotal, failsIfAny } from '../counts';
import { defineTool, fixesUnless } from '../define';
import { asModule, homeBelow } from '../homes';
import { also, borrowed, own, visible, type Rule } from '../rules';

const FLAGS: Flags = {
  values: '-c|--configuration -v|--verbosity -o|--output -l|--logger --results-directory --collect -s|--settings',
  targets: '--project= --solution=',
  filters: '--filter=',
  variant: '-f|--framework= -r|--runtime= -warnaserror',
  noCheck: '--list-tests|-t',
};

const COMPILER: Rule[] = [
  own('not-run', /^MSBUILD : error MSB10\d\d: /),
  own('fatal', /^(?<file>[^\s(]+\.(?:cs|fs|vb|razor|cshtml))\(\d+,\d+\): error [A-Z]+\d+: /),
  also('fatal', /^\S.*: error (?:NU|MSB|NETSDK|CS)\d+: /),
  own('failed', /^Build (?:FAILED\.$|failed with \d+ error\(s\))/),
];

export const dotnetBuild = defineTool({
  id: 'dotnet-build',
  kind: 'build',
  subcommands: ['build', 'publish', 'msbuild'],
  flags: FLAGS,
  summarySpan: Infinity,
  failureSample: 'Cart.cs(1,22): error CS0103: …',
  rules: [
    own('passed', /^Build succeeded(?:\.$| in [\d.]+s| with \d+ warning)/),
    also((match, place) => failsIfAny(match, place) ?? 'passed', /^(?<count>\d+) Error\(s\)$/),
    ...COMPILER,
  ],
});

export const dotnetTest = defineTool({
  id: 'dotnet-test',
  kind: 'test',
  subcommands: ['test'],
  flags: FLAGS,
  summarySpan: Infinity,
  failureSample: 'Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3',
  homeOf: asModule(homeBelow(/^Failed! +- Failed: .{0,200} - (?<home>\S+)\.dll /)),
  rules: [
    // One such line for each test project.
    own(byPartCounts, /^(?:Passed|Failed|Skipped)! +- Failed: +\d+, Passed: +\d+/),
    own(byTotal, /^Test summary: total: (?<total>\d+)[,;] failed: \d+/),
    // Below the total it counts the passes first, if there are any.
    own(
      (_match, { lines, at }) => (visible(lines[at + 2] ?? '').startsWith('Skipped: ') ? 'part-empty' : 'part-passed'),
      /^Test Run Successful\./,
    ),
    own('part-passed', /^Test run summary: Passed!/),
    own('fatal', /^The active test run was aborted\./),
    own('failed', /^Test (?:Run (?:Failed|Aborted)\.|run summary: Failed!)/),
    own('part-empty', /^No test (?:is available in|matches the given testcase filter)/),
    own('finding', /^Failed (?<test>\S+|[^\s(]+\(.*\)) \[[<\d][^\]]*s\]$/),
    ...borrowed(COMPILER),
  ],
});

export const dotnetFormat = defineTool({
  id: 'dotnet-format',
  kind: 'lint',
  subcommands: ['format'],
  flags: { values: '-v|--verbosity --severity', targets: '--include=' },
  refine: fixesUnless('--verify-no-changes'),
  silentOnSuccess: true,
  failureSample: 'Cart.cs(1,1): error WHITESPACE: Fix whitespace formatting.',
  rules: [
    also('finding', /^(?<file>[^(]+)\(\d+,\d+\): error (?![CT]S\d)[A-Z]+\d*: /),
    also('not-run', /^Unhandled exception: .*Could not find a MSBuild project file/),
  ],
});
