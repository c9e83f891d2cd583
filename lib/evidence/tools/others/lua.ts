import { countFailed } from '../counts';
import { defineTool, fixesUnless, unlessMended } from '../define';
import { also, own, visible, type Decide } from '../rules';
import type { FailedTest } from '../tool';

const FAILURE = /^(?:Failure|Error) (?:->|→) (?<file>\S+\.lua)(?<line> @ \d+$)?/;

/** A test's name is on the line below its place. A file that would not load has no such place. */
function failedSpecs(lines: readonly string[]): FailedTest[] {
  return lines.flatMap((line, at) => {
    const { file, line: place } = FAILURE.exec(visible(line))?.groups ?? {};
    return place && lines[at + 1] ? [{ test: visible(lines[at + 1]!), home: file }] : [];
  });
}

/** Files that it cannot find count as errors too, and leave no mark on the line above. */
const bySpecs: Decide = ({ input, groups }, { lines, at }) => {
  if (countFailed(input) === 0) return groups?.passed === '0' ? 'empty' : 'passed';
  return lines[at - 1] === '' && input.startsWith('0 successes / 0 failures') ? undefined : 'failed';
};

export const busted = defineTool({
  id: 'busted',
  kind: 'test',
  flags: {
    values: '-o|--output -m|--lpath --cpath --helper --lua --seed --repeat',
    filters: '--filter= --filter-out= --name= -t|--tags= --exclude-tags= -p|--pattern=',
    variant: '-r|--run= -f|--config-file=',
    dir: '-C|--directory=',
    runsNoTests: '-l|--list',
  },
  failureSample: '1 success / 1 failure / 0 errors / 0 pending : 0.1 seconds',
  nameFailures: (lines) => ({ tests: failedSpecs(lines) }),
  rules: [
    own(bySpecs, /^(?<passed>\d+) success(?:es)? \/ \d+ failures? \/ \d+ errors? \/ \d+ pending /),
    own('refused', /^Error (?:->|→) No test files found matching Lua pattern/),
    own('fatal', FAILURE),
    also('not-run', /^busted: error: /),
  ],
});

const byTotals: Decide = ({ groups = {} }) => {
  if (groups.warnings !== '0' || groups.errors !== '0') return 'failed';
  return groups.unread ? 'not-run' : groups.files === '0' ? 'empty' : 'passed';
};

export const luacheck = defineTool({
  id: 'luacheck',
  kind: 'lint',
  flags: { values: '--formatter -j|--jobs', variant: '--config= --std= --no-config' },
  failureSample: 'Total: 2 warnings / 0 errors in 2 files',
  rules: [
    own(
      byTotals,
      /^Total: (?<warnings>\d+) warnings? \/ (?<errors>\d+) errors? in (?<files>\d+) files?(?<unread>, couldn't check)?/,
    ),
    also('finding', /^(?<file>[^\s:]+\.lua):\d+:\d+(?:-\d+)?: /),
  ],
});

export const stylua = defineTool({
  id: 'stylua',
  kind: 'lint',
  flags: { values: '--color --output-format --syntax', filters: '--glob|-g=', variant: '--config-path|-f=' },
  refine: fixesUnless('--check', '-c'),
  silentOnSuccess: true,
  failureSample: 'Diff in cart.lua:',
  rules: [
    own(unlessMended, /^Diff in (?<file>\S+\.luau?):$/),
    own('finding', /^error: could not format file (?<file>\S+\.luau?): /),
    also('not-run', /^error: no file or directory found matching /),
  ],
});
