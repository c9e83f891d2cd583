import { byTotal } from '../counts';
import { defineTool, onlyWith } from '../define';
import { frameBelow } from '../homes';
import { also, own, type Decide } from '../rules';

export const rspec = defineTool({
  id: 'rspec',
  kind: 'test',
  flags: {
    values: '--format|-f --out|-o --require|-r -I --order --seed',
    filters: '--example|-e= --tag|-t= --pattern|-P= --exclude-pattern= --only-failures --next-failure|-n',
    runsNoTests: '--dry-run',
    noCheck: '-v --init',
  },
  endsOnFailure: true,
  failureSample: '2 examples, 1 failure',
  cause: /^[A-Z][\w:]*Error:$/,
  rules: [
    own(byTotal, /^(?<total>\d+) examples?, \d+ failures?/),
    own('fatal', /^rspec '?(?<test>(?<file>[^\s:[]+\.rb)[:[]\S*?)'? # /),
    own('fatal-ahead', /^An error occurred while loading (?<file>\S+)\.$/),
    also('fatal', /^SimpleCov failed with exit/),
    own((_match, { lines, at }) => {
      const tail = (lines[at] ?? '').slice(-400);
      if (/"(?:failure_count|errors_outside_of_examples_count)":[1-9]/.test(tail)) return 'failed';
      return /"example_count":[1-9]/.test(tail) ? 'passed' : undefined;
    }, /^\{"version":"[\d.]+",(?:"seed":\d+,)?(?:"messages":|"examples":\[)/),
  ],
});

export const minitest = defineTool({
  id: 'minitest',
  kind: 'test',
  programs: ['ruby', 'rails', 'rake'],
  flags: { values: '-I -r --seed|-s', filters: '-n|--name= --exclude=', noCheck: '-c -e' },
  refine(invocation, { words }, [program = '']) {
    if (program.endsWith('ruby')) return /(?:_test|\btest_\w+)\.rb$/.test(words[0] ?? '') ? invocation : undefined;
    if (!/^test(?::\w+)?$/.test(words[0] ?? '')) return undefined;
    const targets = words.filter((word) => word !== 'test').map((word) => word.replace(/^TEST=/, ''));
    return { ...invocation, scope: { ...invocation.scope, targets } };
  },
  endsOnFailure: true,
  failureSample: '2 runs, 2 assertions, 1 failures, 0 errors, 0 skips',
  homeOf: frameBelow(/^(?:(?:\d+\) )?(?:Failure|Error):$|\d+ runs, )/),
  rules: [
    own(byTotal, /^(?<total>\d+) (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors/),
    also('finding', /^(?<test>[A-Z][\w:]*#test_\S+?)(?: \[(?<file>[^\s:]+):\d+\])?:$/),
    also('finding', /^\S.*(?:cannot load such file -- \S+ \(LoadError\)|: syntax errors?\b.*)$/),
  ],
});

export const rubyCheck = defineTool({
  id: 'ruby-check',
  name: 'ruby -c',
  kind: 'build',
  programs: ['ruby'],
  refine: onlyWith('-c', '-wc', '-cw'),
  rules: [also('passed', /^Syntax OK$/), also('finding', /^(?:ruby: )?(?<file>[^\s:]+):\d+: syntax error/)],
});

const byOffenses: Decide = ({ groups }) =>
  groups?.found === 'no' || groups?.found === groups?.corrected ? 'passed' : 'failed';

export const rubocop = defineTool({
  id: 'rubocop',
  kind: 'lint',
  flags: {
    values: '--format|-f --out|-o --require|-r --cache',
    variant: '--config|-c= --only= --except= --fail-level= --lint|-l',
    soft: '-a|--autocorrect|--auto-correct -A|--autocorrect-all -x',
    noCheck: '-v -V --auto-gen-config --show-cops',
  },
  failureSample: '1 file inspected, 1 offense detected',
  rules: [
    own('empty', /^0 files inspected, /),
    own(
      byOffenses,
      /^\d+ files? inspected, (?<found>no|\d+) offenses? detected(?:, (?<corrected>\d+) offenses? corrected)?/,
    ),
    own('finding', /^(?<file>[^\s:]+):\d+:\d+: [CWEF]: (?!\[Corrected\])/),
  ],
});
