import { firstBelow } from '../above';
import { folderOf } from '../arguments';
import { defineTool } from '../define';
import { also, borrowed, own, visible, type Decide, type Rule } from '../rules';

/** Dune runs each test program by itself, so one's pass is a part. */
const ALCOTEST: Rule[] = [
  own('part-empty', /^Test Successful in [\d.]+s\. 0 tests? run\.$/),
  own('part-passed', /^Test Successful in [\d.]+s\. \d+ tests? run\.$/),
  own('failed', /^\d+ failures?! in [\d.]+s\. \d+ tests? run\.$/),
  own('finding', /^(?:> )?\[FAIL\] {2,}\S+(?: \S+)* {2,}\d+ {3}\S/),
];

export const alcotest = defineTool({
  id: 'alcotest',
  kind: 'test',
  // Its tests are programs of any name.
  programs: [],
  summarySpan: Infinity,
  failureSample: '1 failure! in 0.001s. 2 tests run.',
  rules: ALCOTEST,
});

const afterSource = firstBelow(/^(?!\d+ \||\^+$|\.{3}$)\S/);

/** A place heads a warning, an error, a test's unwanted diff, or the output of an action that failed. */
const unlessItWarns: Decide = (_match, place) => {
  const next = afterSource(place);
  return next && !/^(?:Warning|Alert)/.test(next.input) ? 'finding' : undefined;
};

/** A test that passes may print an error too. */
const ifBelowSource: Decide = (_match, { lines, at }) =>
  /^(?:\^+$|\d+ \|)/.test(visible(lines[at - 1] ?? '')) ? 'finding' : undefined;

const ifOUnits: Decide = (_match, { lines, at }) =>
  /^Ran: [1-9]\d* tests in: /.test(lines[at - 1] ?? '') ? 'part-passed' : undefined;

export const dune = defineTool({
  id: 'dune',
  kind: 'build',
  subcommands: ['build', 'test', 'runtest', 'fmt'],
  flags: {
    values: '-j --display --build-dir',
    filters: '-p|--only-packages=',
    variant: '--profile= --release',
    dir: '--root=',
    soft: '--auto-promote',
    noCheck: '-w|--watch',
  },
  refine({ scope, ...invocation }, { words: [verb] }) {
    // `@cart/runtest` is an alias in a folder.
    const aliases = scope.targets.filter((word) => word.startsWith('@')).map((word) => word.replace(/^.*[@/]/, ''));
    const folders = scope.targets.map((word) =>
      word.startsWith('@') ? (folderOf(word.replace(/^@+/, '')) ?? '.') : word,
    );
    const aimed = { ...invocation, scope: { ...scope, targets: folders } };
    if (verb === 'fmt') return { ...aimed, name: 'dune fmt', kind: 'lint', soft: true };
    if (verb !== 'build' || aliases.includes('runtest')) return { ...aimed, name: 'dune test', kind: 'test' };
    return aliases.includes('fmt') ? { ...aimed, name: 'dune fmt', kind: 'lint' } : { ...aimed, name: 'dune build' };
  },
  summarySpan: Infinity,
  silentOnSuccess: true,
  failureSample: 'Error: Unbound value …',
  rules: [
    also('not-run', /^(?:Error: Don't know how to build |dune: unknown option )/),
    own(unlessItWarns, /^File "(?<file>[^"]+)(?<!\.log)", lines? [\d-]+, characters [\d-]+:$/),
    also(
      'finding',
      /^(?:Error: (?:This (?:expression|pattern|function) |Unbound |Library ")|Error \(warning \d|-> required by )/,
    ),
    also(ifBelowSource, /^Error: /),
    // Dune 2 gives the status of an action that failed.
    also('fatal', /^\S+ (?:alias \S+|\(internal\)) \(exit \d+\)$/),
    also('fatal', /^(?:FAILED: Cases: \d+ Tried: |Fatal error: exception )/),
    also(ifOUnits, /^OK$/),
    ...borrowed(ALCOTEST),
  ],
});
