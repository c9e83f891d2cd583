import { byCounts } from '../counts';
import { defineTool, fixesUnless, unlessMended } from '../define';
import { also, borrowed, own, visible, type Decide, type Rule } from '../rules';

const CANNOT_START: Rule[] = [
  also(
    'not-run',
    /^(?:\S+(?:\.zig:1:1|\/std\.zig:\d+:\d+): )?error: (?:unable to (?:load|open file|format)|failed to check cache:) .*FileNotFound$/,
  ),
  also('not-run', /^error: unrecognized parameter: /),
];
const COMPILER = [...CANNOT_START, own('finding', /^(?<file>[^\s:]+\.(?:zig|zon)):\d+:\d+: error: /)];
const ONCE_NAMED = borrowed(COMPILER);
const COMPILER_FLAGS = '-O -I -L -l --dep --name --cache-dir --global-cache-dir -mcpu';

/** A test's own name, which `--test-filter` is held against, stands in its frame of the stack. */
const TEST_FRAME = also('detail', /^(?<file>[^\s:]+\.zig):\d+:\d+: 0x[0-9a-f]+ in test\.(?<test>.+) \(\S+\)$/);

export const zigCompile = defineTool({
  id: 'zig-compile',
  kind: 'build',
  programs: ['zig'],
  subcommands: ['build-exe', 'build-lib', 'build-obj', 'ast-check'],
  flags: { values: COMPILER_FLAGS, variant: '-target=' },
  refine: (invocation, { words }) => ({ ...invocation, name: `zig ${words[0]}` }),
  silentOnSuccess: true,
  failureSample: 'main.zig:1:22: error: …',
  rules: COMPILER,
});

export const zigTest = defineTool({
  id: 'zig-test',
  kind: 'test',
  subcommands: ['test'],
  flags: { values: COMPILER_FLAGS, filters: '--test-filter=', variant: '-target=', runsNoTests: '--test-no-exec' },
  endsOnFailure: true,
  failureSample: 'error: the following test command failed with exit code 1:',
  rules: [
    also('empty', /^All 0 tests passed\.$/),
    also('passed', /^All \d+ tests passed\.$/),
    own(byCounts, /^\d+ passed; \d+ skipped; \d+ failed\.$/),
    // A leak or a logged error fails a run in which every test passed.
    own('fatal', /^(?:\d+ (?:errors were logged|tests leaked memory)\.$|error: the following test command )/),
    also('fatal-ahead', /^(?:\d+\/\d+ .*\.{3})?\[\w+\] \(err\): /),
    also('finding', /^(?:\d+\/\d+ .*\.{3})?(?:FAIL \(\w+\)$|thread \d+ panic: |expected .*, found )/),
    TEST_FRAME,
    ...ONCE_NAMED,
  ],
});

const MOST_STEPS_SEEN = 40;

/** Tests that ran before are not counted, so a summary with no count is empty only if the steps below it say so. */
const bySteps: Decide = ({ input, groups = {} }, { lines, at }) => {
  if (input.includes(' failed')) return 'failed';
  if (groups.passed !== undefined) return groups.passed === '0' ? 'empty' : 'passed';
  const steps = lines.slice(at + 1, at + MOST_STEPS_SEEN).map(visible);
  const ran = steps.flatMap((step) => / run test (success|cached)\b/.exec(step)?.[1] ?? []);
  return ran.length > 0 && !ran.includes('cached') ? 'empty' : 'part-passed';
};

const kindOfSteps = (steps: string): 'test' | 'lint' | 'build' =>
  /test/.test(steps) ? 'test' : /fmt|lint/.test(steps) ? 'lint' : 'build';

export const zigBuild = defineTool({
  id: 'zig-build',
  kind: 'build',
  subcommands: ['build'],
  flags: {
    values: '--summary -p|--prefix --cache-dir --global-cache-dir --seed --maxrss --color',
    filters: '-Dtest-filter=',
    variant: '-Dtarget= --build-file=',
    noCheck: '--watch --fetch -l|--list-steps',
  },
  refine(invocation, { words }, argv) {
    const handedOn = argv.includes('--') ? argv.slice(argv.indexOf('--') + 1) : [];
    const steps = words.slice(1).filter((word) => word !== 'install' && !handedOn.includes(word));
    if (steps.some((step) => /^(?:uninstall|clean)$/.test(step))) return undefined;
    const filters = [...invocation.scope.filters, ...handedOn.filter((word) => !word.startsWith('-'))];
    return {
      ...invocation,
      name: ['zig build', ...steps].join(' '),
      kind: kindOfSteps(steps.join(' ')),
      scope: { ...invocation.scope, targets: [], filters },
      // Its status is then that of the program, which may be meant to fail.
      soft: steps.some((step) => /^(?:run|bench)(?!.*test)/.test(step)),
    };
  },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'error: the following build command failed with exit code 1:',
  rules: [
    own(bySteps, /^Build Summary: \d+\/\d+ steps succeeded(?:.*?; (?<passed>\d+)\/\d+ tests passed)?/),
    own('refused', /^(?:error: +)?access the help menu with 'zig build -h'$/),
    also('not-run', /^error: no build\.zig file found/),
    own('fatal', /^error: the following build command /),
    also('finding', /^(?:error: '.+' (?:failed|leaked|logged errors)\b|thread \d+ panic: )/),
    TEST_FRAME,
    ...ONCE_NAMED,
  ],
});

export const zigFmt = defineTool({
  id: 'zig-fmt',
  kind: 'lint',
  subcommands: ['fmt'],
  flags: { filters: '--exclude=', noCheck: '--stdin' },
  refine: fixesUnless('--check'),
  silentOnSuccess: true,
  failureSample: 'main.zig',
  rules: [
    also(unlessMended, /^(?<file>[^\s:]+\.(?:zig|zon))$/),
    ...CANNOT_START,
    // It only parses, so the compiler's other errors are another command's.
    also(
      'finding',
      /^(?<file>[^\s:]+\.(?:zig|zon)):\d+:\d+: error: (?:expected (?!type ')|invalid (?:byte|token)|extra )/,
    ),
  ],
});
