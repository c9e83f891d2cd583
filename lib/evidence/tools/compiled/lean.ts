import { defineTool } from '../define';
import { also, own } from '../rules';

export const lean = defineTool({
  id: 'lean',
  kind: 'typecheck',
  flags: { values: '-o -i -c -D -M -T -j --root', noCheck: '--run --server --deps -v' },
  refine: (invocation) => (invocation.scope.targets.some((file) => file.endsWith('.lean')) ? invocation : undefined),
  silentOnSuccess: true,
  failureSample: 'Cart.lean:1:31: error: …',
  rules: [
    own('finding', /^(?<file>[^\s:]+\.lean):\d+:\d+: error\b/),
    also('not-run', /^no such file or directory \(error code: /),
  ],
});

export const lakeBuild = defineTool({
  id: 'lake-build',
  kind: 'build',
  subcommands: ['build'],
  leavesOtherChecks: true,
  flags: { variant: '--wfail --iofail', dir: '-d|--dir=', noCheck: '--no-build' },
  endsOnFailure: true,
  failureSample: 'error: build failed',
  rules: [
    own('passed', /^Build completed successfully(?: \(\d+ jobs?\))?\.$/),
    own('fatal-ahead', /^Some required (?:targets|builds) logged failures:$/),
    also('failed', /^error: build failed$/),
    own('finding', /^error: (?:\.\/)*(?<file>[^\s:]+\.lean):\d+:\d+: /),
    also('not-run', /^error: (?:unknown target `|\[root\]: no configuration file)/),
  ],
});
