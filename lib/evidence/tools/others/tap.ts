import { baseName } from '../../../model/paths';
import { byTotal, failsIfAny } from '../counts';
import { defineTool } from '../define';
import { also, ignore, own, type Decide } from '../rules';

const RESULT = /^(?:not )?ok \d/;

/** Bare TAP has no summary: it has passed once the last result that the plan promised is in. */
const byPlan: Decide = ({ groups }, { lines, at }) => {
  const planned = Number(groups?.count);
  if (!lines[at]?.startsWith('1..')) return undefined;
  if (planned === 0) return 'part-empty';
  let seen = 0;
  for (let next = at + 1; next < lines.length && !lines[next]?.startsWith('1..'); next++) {
    if (RESULT.test(lines[next] ?? '')) seen++;
  }
  return seen === planned ? 'part-passed' : undefined;
};

export const tap = defineTool({
  id: 'tap',
  kind: 'test',
  programs: ['tap', 'tape', 'bats', 'prove'],
  flags: { values: '--formatter|-F --reporter|-R --jobs|-j -I', filters: '--filter= --filter-tags= --grep|-g=' },
  refine: (invocation, _args, [program = '']) => ({ ...invocation, name: baseName(program) }),
  summarySpan: Infinity,
  failureSample: 'not ok 2 totals',
  rules: [
    ignore(/^not ok\b.*# (?:TODO|todo|SKIP|skip)/),
    own('finding', /^not ok \d+ (?:- )?(?<test>[^#]*)/),
    own('fatal', /^Bail out!/),
    own(
      'refused',
      /^(?:Error: Cannot execute "\d+" jobs without GNU parallel|\S*\/bats-exec-suite: line \d+: parallel: command not found)/,
    ),
    own(byPlan, /^1\.\.(?<count>\d+)(?: #.*)?$/),
    also(failsIfAny, /^# fail +(?<count>\d+)$/),
    own('passed', /^(?:# ok|Result: PASS)$/),
    own('failed', /^Result: FAIL$/),
    also(byTotal, /^(?<total>\d+) tests?, \d+ failures?/),
  ],
});
