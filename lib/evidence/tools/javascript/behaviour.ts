import { inSection } from '../above';
import { byTotal, counter } from '../counts';
import { defineTool } from '../define';
import { frameBelow } from '../homes';
import { also, own, type Decide } from '../rules';

/** Skipped specs and warnings are numbered in the same way, under headings of their own. */
const isUnderFailures = inSection(/^Failures:$/, /^(?:Pending:|Warnings:|\d+ (?:spec|scenario)s?\b.*)$/);
const underFailures: Decide = (_match, place) => (isUnderFailures(place) ? 'finding' : undefined);

export const jasmine = defineTool({
  id: 'jasmine',
  kind: 'test',
  otherSubcommands: ['init', 'examples', 'help', 'version', 'enumerate'],
  flags: { values: '--reporter --require --helper --seed --parallel', filters: '--filter=', variant: '--config=' },
  endsOnFailure: true,
  failureSample: '2 specs, 1 failure',
  homeOf: frameBelow(/^\d+(?:\) | specs?, )/),
  rules: [
    own(byTotal, /^(?<total>\d+) specs?, \d+ failures?(?:, \d+ pending specs?)?$/),
    own('empty', /^(?:Incomplete: )?No specs found$/),
    also(underFailures, /^\d+\) (?<test>.+)/),
    also('finding', /^SyntaxError: /),
  ],
});

const countFailed = counter('failed|ambiguous');
const countUnwritten = counter('undefined|pending');
const countPassed = counter('passed');

/** Whether a step that is not written yet fails the run is a setting, so the exit code may overrule that. */
const byScenarios: Decide = ({ input }) => {
  if (countFailed(input) > 0) return 'failed';
  if (countUnwritten(input) > 0) return 'finding';
  return countPassed(input) > 0 ? 'passed' : 'empty';
};

export const cucumber = defineTool({
  id: 'cucumber',
  name: 'cucumber-js',
  kind: 'test',
  programs: ['cucumber-js'],
  flags: {
    values: '--format|-f --format-options --require|-r --require-module --import|-i --parallel --retry --order',
    filters: '--name|-n= --tags|-t=',
    variant: '--config|-c= --profile|-p=',
    runsNoTests: '--dry-run|-d',
  },
  endsOnFailure: true,
  failureSample: '2 scenarios (1 failed, 1 passed)',
  rules: [
    own(byScenarios, /^(?:0 scenarios|\d+ scenarios? \(\d+ [a-z]+(?:, \d+ [a-z]+)*\))$/),
    also(underFailures, /^\d+\) Scenario: (?<test>.+?)(?: \(attempt \d+\))? # (?<file>\S+):\d+$/),
  ],
});
