import { byCounts } from '../counts';
import { defineTool } from '../define';
import { also, own } from '../rules';
import { byEnvironments } from './environments';

export const tox = defineTool({
  id: 'tox',
  kind: 'test',
  subcommands: ['', 'run', 'r', 'run-parallel', 'p'],
  otherSubcommands: ['list', 'l', 'config', 'c', 'devenv', 'd', 'quickstart', 'q', 'depends', 'exec'],
  flags: {
    values: '--workdir --result-json',
    filters: '-e= -m= -f= -k=',
    variant: '-c|--conf=',
    runsNoTests: '--notest',
    noCheck: '-l -a --listenvs --showconfig',
  },
  refine: byEnvironments,
  summarySpan: Infinity,
  endsOnFailure: true,
  failureSample: '  py312: FAIL code 1 (0.10 seconds)',
  rules: [
    own('passed', /^congratulations :\)/),
    own('failed', /^(?:evaluation failed :\(|[\w.-]+: FAIL code -?\d+|ERROR: +[\w.-]+: commands failed)/),
  ],
});

export const nox = defineTool({
  id: 'nox',
  kind: 'test',
  flags: { filters: '-s|--session|--sessions|-e= -k= -t|--tags= -p|--python=', noCheck: '-l --list' },
  refine: byEnvironments,
  summarySpan: Infinity,
  failureSample: 'nox > Session tests failed.',
  rules: [
    // First, because the reason for a skip can say "failed".
    own('part-empty', /^nox > (?:Session .+ skipped[:.]|\* .+: skipped)/),
    own('failed', /^nox > (?:Session .+|\* .+:) (?:failed|aborted)\b/),
    own('part-passed', /^nox > (?:Session .+ was successful|\* .+: success)/),
    own('not-run', /^nox > (?:Sessions not found: |Failed to load Noxfile )/),
    also('not-run', /^FileNotFoundError: .*noxfile\.py'$/),
  ],
});

export const sympy = defineTool({
  id: 'sympy',
  kind: 'test',
  programs: ['test', 'doctest'],
  flags: { values: '--seed --timeout --tb -t|--types --rerun', filters: '-k= --split= --slow' },
  refine: (invocation, _args, [program = '']) =>
    /^(?:\.\/|\/testbed\/)?bin\/(?:doc)?test$/.test(program)
      ? { ...invocation, name: program.slice(program.indexOf('bin/')) }
      : undefined,
  summarySpan: 2,
  endsOnFailure: true,
  failureSample: '=== tests finished: 1 passed, 1 failed, in 0.01 seconds ===',
  rules: [
    own('start', /^=+ test process starts =+$/),
    own(byCounts, /^(?:=+ )?(?:rst doc)?tests finished: \d+ passed/),
    own('failed', /^DO \*NOT\* COMMIT!$/),
    own('finding', /^_* ?(?<test>(?<file>sympy\/\S+\.py)::?test_\w+)(?: _*)?$/),
    also('finding', /^test_\w+ [FE](?: +\[FAIL\])?$/),
  ],
});
