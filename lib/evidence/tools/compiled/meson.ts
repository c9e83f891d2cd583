import { failsIfAny } from '../counts';
import { defineTool, targetsAsFilters } from '../define';
import { also, borrowed, own, visible, type Decide, type Rule } from '../rules';
import { INSIDE_A_BUILD, NINJA } from './c-lines';

/** The compiler runs in the build's folder, and names files from there. */
const fromProject = (file: string): string => file.replace(/^(?:\.\.\/)+/, '');

const MESON: Rule[] = [
  own('fatal-ahead', /^(?<file>\S*meson(?:\.build|\.options|_options\.txt)):\d+:\d+: ERROR: /),
  also(
    'not-run',
    /^(?:ERROR: (?:Neither (?:source )?directory|Current directory is not a meson|No such build data file|Can't invoke target|\S+ test name does not match)|meson: error: )/,
  ),
];

export const mesonBuild = defineTool({
  id: 'meson-build',
  kind: 'build',
  programs: ['meson'],
  subcommands: ['setup', 'compile'],
  flags: {
    values: '-C -j|--jobs -l -D --buildtype --prefix --backend --native-file',
    variant: '--cross-file=',
    noCheck: '--clean',
  },
  refine({ scope, ...invocation }, { words: [verb] }) {
    // What follows `setup` is where it builds. A target is no path.
    const filters = verb === 'setup' ? [] : scope.targets;
    return { ...invocation, name: `meson ${verb}`, scope: { ...scope, targets: [], filters } };
  },
  locate: fromProject,
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'ninja: build stopped: subcommand failed.',
  rules: [
    also(
      (_match, { invocation }) => (invocation?.name === 'meson setup' ? 'passed' : undefined),
      /^Found ninja\S* at /,
    ),
    also('not-run', /^meson version\. Please regenerate it/),
    also('finding', /^A full log can be found at \S*meson-log\.txt$/),
    ...MESON,
    ...borrowed(NINJA),
    ...INSIDE_A_BUILD,
  ],
});

const COUNTS_SPAN = 8;

/** Its counts stand one to a line, and a failure can be in the last of them. So a pass waits for the line after. */
const byCountsAbove: Decide = (_match, { lines, at }) => {
  const above = lines.slice(Math.max(0, at - COUNTS_SPAN), at).map(visible);
  const ok = above.flatMap((line) => /^Ok: +(\d+)$/.exec(line)?.[1] ?? []).at(-1);
  return ok === undefined ? undefined : ok === '0' ? 'empty' : 'passed';
};

export const mesonTest = defineTool({
  id: 'meson-test',
  kind: 'test',
  subcommands: ['test'],
  flags: {
    values: '-C -j|--num-processes -t|--timeout-multiplier --repeat --maxfail --logbase',
    filters: '--suite= --no-suite= --test-args=',
    variant: '--setup= --wrapper|--wrap=',
    noCheck: '--list',
  },
  refine: (invocation) => targetsAsFilters(invocation, invocation.scope.targets),
  locate: fromProject,
  summarySpan: COUNTS_SPAN,
  endsRun: ({ lines, at }) => visible(lines[at]!).startsWith('Full log '),
  failureSample: '2/2 totals FAIL            0.01s   exit status 1',
  rules: [
    own(byCountsAbove, /^Full log written to \S*testlog\S*\.txt$/),
    also(failsIfAny, /^(?:Fail|Unexpected Pass|Timeout): {3,}(?<count>\d+)$/),
    own(
      'fatal-ahead',
      /^\d+\/\d+ (?:\S+ [-/] )?(?<test>\S+(?: \S+)*?) +(?:FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS) +\d+\.\d+s/,
    ),
    also('empty', /^No (?:suitable )?tests defined\.$/),
    own('fatal-ahead', /^Could not rebuild \S+$/),
    also('finding', /^ninja: build stopped: /),
    ...borrowed(MESON),
    ...INSIDE_A_BUILD,
  ],
});
