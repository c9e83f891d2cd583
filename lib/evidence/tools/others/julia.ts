import { isTestPath } from '../../../model/test-paths';
import { defineTool } from '../define';
import { also, own, type Decide } from '../rules';

/** A table has a column for each result that occurred. */
const byColumns: Decide = ({ input }) => {
  const columns = input.slice(input.indexOf('|'));
  return /Fail|Error/.test(columns) ? 'failed' : columns.includes('Pass') ? 'part-passed' : 'part-empty';
};

export const juliaTest = defineTool({
  id: 'julia-test',
  name: 'julia test',
  kind: 'test',
  programs: ['julia'],
  flags: { values: '-e|--eval -t|--threads -p|--procs', noCheck: '-v -i' },
  refine({ scope, ...invocation }, { given, words: [file, ...args] }, argv) {
    const project = given.get('--project')?.replace(/^@.*/, '') || undefined;
    if (given.has('-e')) {
      const call = /\bPkg\.test\(([^)]{0,200})|\binclude\("[^"]{0,200}runtests\.jl"\)/.exec(
        argv.join(' ').slice(0, 4000),
      );
      const filters = call?.[1]?.includes('test_args') ? [call[1]] : [];
      return call ? { ...invocation, dir: project, scope: { ...scope, targets: [], filters } } : undefined;
    }
    if (!file?.endsWith('.jl') || !isTestPath(file)) return undefined;
    // This file is what `Pkg.test` runs.
    const whole = /^(.*?)\/?test\/runtests\.jl$/.exec(file.slice(0, 400));
    return {
      ...invocation,
      dir: whole?.[1] || undefined,
      scope: { ...scope, targets: whole ? [] : [file], filters: args },
    };
  },
  summarySpan: Infinity,
  failureSample: 'ERROR: LoadError: Some tests did not pass: 1 passed, 1 failed, 0 errored, 0 broken.',
  rules: [
    own(byColumns, /^Test Summary: +\|/),
    own('passed', /^Testing \S+ tests passed$/),
    own('fatal', /^ERROR: (?:LoadError: |Package \S+ errored during testing|Some tests did not pass)/),
    own('finding', /^(?:\S.*: )?(?:Test Failed|Error During Test) at (?<file>\S+\.jl):\d+$/),
    // The stack under `Pkg.test`'s last error can fill a `tail`.
    also('finding', /^\[\d+\] test\(.*(?:Pkg\.Types\.Context|Vector\{\S*PackageSpec\}|name::Nothing, uuid::)/),
    also('not-run', /^ERROR: SystemError: opening file /),
  ],
});
