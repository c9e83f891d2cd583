import { byTotal } from '../counts';
import { defineTool } from '../define';
import { also, borrowed, own, type Rule } from '../rules';

const COMPILER: Rule[] = [
  own('fatal-ahead', /^===> Compiling (?<file>\S+) failed$/),
  also('detail', /^(?<file>[^\s:]+\.[eh]rl):\d+:(?:\d+:)? (?!Warning)/),
];

export const rebarCompile = defineTool({
  id: 'rebar3-compile',
  kind: 'build',
  subcommands: ['compile'],
  leavesOtherChecks: true,
  summarySpan: Infinity,
  failureSample: '===> Compiling src/cart.erl failed',
  rules: [...COMPILER, also('part-passed', /^===> Compiling \w+$/)],
});

export const rebarEunit = defineTool({
  id: 'rebar3-eunit',
  kind: 'test',
  subcommands: ['eunit'],
  leavesOtherChecks: true,
  flags: { filters: '--module|-m= --test|-t= --suite|-s= --app= --application=', targets: '--file|-f= --dir|-d=' },
  endsOnFailure: true,
  failureSample: '===> Error running tests',
  rules: [
    also(byTotal, /^(?<total>\d+) tests(?:, \d+ \w+)*$/),
    own('fatal', /^===> Error running tests$/),
    also('finding', /^\d+\) (?<test>\w+:\w+)\/0\b/),
    also('not-run', /^===> Error Running EUnit Tests:$/),
    ...borrowed(COMPILER),
  ],
});
