import { byCounts } from '../counts';
import { defineTool } from '../define';
import { also, borrowed, own, type Rule } from '../rules';
import { RECIPE_FAILED } from '../translated';
import { COMPILER, INSIDE_A_BUILD, NINJA } from './c-lines';

export const cc = defineTool({
  id: 'cc',
  kind: 'build',
  programs: ['cc', 'c++', 'gcc', 'g++', 'clang', 'clang++', 'nvcc'],
  flags: {
    values: '-o -I -L -l -D -U -x -include -isystem -MF -MT -framework -arch -target',
    variant: '-Werror',
    noCheck: '-E -M -MM',
  },
  refine: (invocation) => (invocation.scope.targets.length > 0 ? invocation : undefined),
  silentOnSuccess: true,
  failureSample: 'main.c:3:10: error: …',
  rules: COMPILER,
});

const MAKE: Rule[] = [
  own(
    'not-run',
    /^g?make: \*\*\* (?:No targets specified|No rule to make target [`'][^']*'\. |\S+ No such file or directory)/,
  ),
  own('failed', RECIPE_FAILED),
  own(
    'failed',
    /^g?make(?:\[\d+\])?: \*\*\* (?:\[.*\] (?:Segmentation|Abort|Bus error)|No rule to make target .*, needed by)/,
  ),
  own('failed', /^\S*[Mm]akefile:\d+: \*\*\* /),
  also('not-run', /^g?make: (?:unrecognized|invalid) option /),
];

export const make = defineTool({
  id: 'make',
  kind: 'build',
  programs: ['make', 'gmake'],
  flags: { values: '-I -o -W', variant: '-f|--file=', dir: '-C|--directory=', noCheck: '-n --dry-run -q -p -v' },
  // What other targets do is for their names to say.
  refine(invocation) {
    const targets = invocation.scope.targets.filter(
      (word) => !word.includes('=') && word !== 'clean' && word !== 'all',
    );
    const cleansOnly = targets.length === 0 && invocation.scope.targets.at(-1) === 'clean';
    if (cleansOnly || !targets.every((target) => /^build$|\.(?:o|a|so|out|exe)$/.test(target))) return undefined;
    return { ...invocation, scope: { ...invocation.scope, targets } };
  },
  summarySpan: 4,
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'make: *** [Makefile:7: main.o] Error 1',
  rules: [...MAKE, also('passed', /^g?make: (?:Nothing to be done for |[`'].*' is up to date\.)/), ...INSIDE_A_BUILD],
});

export const ninja = defineTool({
  id: 'ninja',
  kind: 'build',
  otherSubcommands: ['clean', 'install'],
  flags: { values: '-j -k -l -d', variant: '-f=', dir: '-C=', noCheck: '-t= -n' },
  refine: (invocation, { words }) =>
    words.some((word) => /^(?:test|check)\b/.test(word)) ? { ...invocation, kind: 'test' } : invocation,
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'ninja: build stopped: subcommand failed.',
  rules: [...NINJA, ...INSIDE_A_BUILD],
});

export const cmake = defineTool({
  id: 'cmake',
  kind: 'build',
  flags: { values: '--build -B -S -G -D --config --preset', targets: '--target|-t=', noCheck: '-E -P --install' },
  refine(invocation, { given, words }) {
    if (invocation.scope.targets.some((target) => target === 'clean' || target === 'install')) return undefined;
    const targets = invocation.scope.targets.filter((target) => !words.includes(target));
    const kind = targets.includes('test') ? 'test' : 'build';
    return {
      ...invocation,
      name: given.has('--build') ? 'cmake --build' : 'cmake',
      kind,
      scope: { ...invocation.scope, targets },
    };
  },
  summarySpan: Infinity,
  endsOnFailure: true,
  failureSample: 'gmake: *** [Makefile:91: all] Error 2',
  rules: [
    own('failed', /^-- Configuring incomplete, errors occurred!/),
    also('not-run', /^(?:Error: (?:\S+ is not a directory|could not load cache)|CMake Error: The source directory )/),
    own('finding', /^CMake Error(?: at (?<file>[^\s:]+):\d+|:)/),
    also(
      (_match, { invocation }) => (invocation?.name === 'cmake' ? 'passed' : undefined),
      /^-- Build files have been written to: /,
    ),
    also('part-passed', /^\[100%\] Built target /),
    ...borrowed([...MAKE, ...NINJA]),
    ...INSIDE_A_BUILD,
  ],
});

export const ctest = defineTool({
  id: 'ctest',
  kind: 'test',
  flags: {
    values: '--test-dir -C|--build-config --timeout --repeat --output-junit -O --preset',
    filters: '-R|--tests-regex= -E|--exclude-regex= -L|--label-regex= -LE= -I= --rerun-failed',
    noCheck: '-N --show-only --print-labels',
  },
  summarySpan: Infinity,
  failureSample: '67% tests passed, 1 tests failed out of 3',
  endsOnFailure: true,
  rules: [
    own('start', /^Test project \S/),
    own(
      ({ groups }) => (Number(groups?.count) > 0 ? 'failed' : 'passed'),
      /^\d+% tests passed(?:, (?<count>\d+) tests? failed)? out of \d+/,
    ),
    own('fatal', /^(?:The following tests FAILED:|Errors while running CTest)/),
    own('detail', /^\d+ - (?<test>.+) \((?:Failed|SEGFAULT|Timeout|Not Run|Subprocess aborted|ILLEGAL|Exception)\)/),
    own('finding', /^\d+\/\d+ Test +#\d+: (?<test>\S+) \.*(?:\*\*\*(?:Failed|Exception|Timeout)|Subprocess aborted)/),
    own('empty', /^No tests were found!!!/),
  ],
});

export const googletest = defineTool({
  id: 'googletest',
  kind: 'test',
  // Its tests are programs of any name.
  programs: [],
  summarySpan: Infinity,
  failureSample: '[  FAILED  ] 1 test, listed below:',
  endsOnFailure: true,
  rules: [
    own('start', /^\[=+\] Running \d+ tests? from/),
    own('part-empty', /^\[ {2}PASSED {2}\] 0 tests/),
    own('part-passed', /^\[ {2}PASSED {2}\] \d+ tests?\./),
    own('failed', /^(?:\[ {2}FAILED {2}\] \d+ tests?, listed below|\d+ FAILED TESTS?$)/),
    own('finding', /^\[ {2}FAILED {2}\] (?<test>[\w/]+\.[\w/]+)/),
  ],
});

/** A case's name stands below a rule, and any sections below it. An expected failure is printed like any other. */
function failedCases(lines: readonly string[]): string[] {
  if (lines.some((line) => line.includes(' failed as expected'))) return [];
  const failed: string[] = [];
  let heading: string | undefined;
  let inHeading = false;
  for (const [at, line] of lines.entries()) {
    if (/^-{70,}$/.test(line)) {
      inHeading = !inHeading;
      if (inHeading) heading = lines[at + 1];
    } else if (heading && line.endsWith(': FAILED:')) failed.push(heading);
  }
  return failed;
}

export const catch2 = defineTool({
  id: 'catch2',
  kind: 'test',
  programs: [],
  nameFailures: (lines) => ({ tests: failedCases(lines).map((test) => ({ test })) }),
  rules: [
    own('passed', /^All tests passed \(\d+ assertions? in \d+ test cases?\)/),
    own(byCounts, /^(?:\[doctest\] )?test cases: +\d+ \| /),
    own('detail', /^No test cases matched '/),
    also('empty', /^No tests ran$/),
  ],
});
