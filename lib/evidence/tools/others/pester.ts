import { byCounts } from '../counts';
import { defineTool } from '../define';
import { also, own } from '../rules';

export const pester = defineTool({
  id: 'pester',
  name: 'Invoke-Pester',
  kind: 'test',
  programs: ['Invoke-Pester', 'invoke-pester'],
  flags: {
    values: '-Output -Show -OutputFile -OutputFormat -CodeCoverage',
    targets: '-Path|-Script=',
    filters: '-TagFilter|-Tag= -ExcludeTagFilter|-ExcludeTag= -FullNameFilter|-TestName= -ExcludePath=',
    variant: '-Configuration= -Container=',
  },
  refine(invocation) {
    const targets = invocation.scope.targets.flatMap((list) => list.split(',')).filter(Boolean);
    // It sets an exit code only when asked to, and PowerShell may not hand that on.
    return { ...invocation, scope: { ...invocation.scope, targets }, exitsZeroOnFailure: true };
  },
  failureSample: 'Tests Passed: 2, Failed: 1, Skipped: 0, Inconclusive: 0, NotRun: 0',
  rules: [
    own('start', /^Starting discovery in \d+ files\.$/),
    own(byCounts, /^Tests Passed: \d+, Failed: \d+, Skipped: \d+/),
    // A file or a block that breaks outside its tests is counted below the summary.
    own('fatal', /^(?:Container|BeforeAll \\ AfterAll) failed: [1-9]/),
    also('finding', /^\[-\] \S.* \d[\d.]*m?s(?: \(\S+\))?$/),
    also('empty', /^.{0,80}No test files were found and no scriptblocks were provided/),
  ],
});
