import { defineTool } from '../define';
import { also, own } from '../rules';

export const clangFormat = defineTool({
  id: 'clang-format',
  kind: 'lint',
  flags: { variant: '--style|-style=', soft: '-i', noCheck: '--dump-config' },
  refine(invocation, { given }) {
    if (!['--dry-run', '-n'].some((flag) => given.has(flag))) return invocation.soft ? invocation : undefined;
    return { ...invocation, soft: undefined, exitsZeroOnFailure: !given.has('--Werror') && !given.has('-Werror') };
  },
  silentOnSuccess: true,
  failureSample: 'main.c:1:4: error: code should be clang-formatted [-Wclang-format-violations]',
  rules: [
    own(
      ({ groups }, { invocation }) => (invocation || groups?.level === 'error' ? 'finding' : undefined),
      /^(?<file>[^:]+):\d+:\d+: (?<level>error|warning): code should be clang-formatted /,
    ),
    also('not-run', /^\S+: No such file or directory$/),
  ],
});

export const clangTidy = defineTool({
  id: 'clang-tidy',
  kind: 'lint',
  programs: ['clang-tidy', 'run-clang-tidy'],
  flags: {
    values: '-p -j -I -D --header-filter|-header-filter --extra-arg',
    variant: '--checks|-checks= --config= --config-file=',
    soft: '--fix|-fix --fix-errors',
    noCheck: '--list-checks --dump-config --verify-config',
  },
  silentOnSuccess: true,
  failureSample: 'main.c:1:41: error: … [bugprone-branch-clone,-warnings-as-errors]',
  rules: [
    also('refused', /^error: no input files /),
    own('finding', /^(?<file>[^\s:]+):\d+:\d+: error: .* \[\S+,-warnings-as-errors\]$/),
    own('finding', /^(?<file>[^\s:]+):\d+:\d+: error: .* \[clang-diagnostic-error\]$/),
    own('fatal', /^(?:\d+ warnings? treated as errors?|Found compiler error\(s\)\.)$/),
  ],
});

export const cppcheck = defineTool({
  id: 'cppcheck',
  kind: 'lint',
  flags: {
    values: '-I -D -U -j --template --std --language',
    filters: '-i=',
    variant: '--enable= --suppress= --project=',
    noCheck: '--errorlist --doc',
  },
  refine: (invocation, { given }) => ({ ...invocation, exitsZeroOnFailure: !given.has('--error-exitcode') }),
  summarySpan: Infinity,
  silentOnSuccess: true,
  failureSample: 'main.c:1:42: error: … [nullPointer]',
  rules: [
    also('finding', /^(?<file>[^\s:]+):\d+:\d+: error: .* \[\w+\]$/),
    also(
      (_match, { invocation }) => (invocation?.exitsZeroOnFailure ? undefined : 'finding'),
      /^(?<file>[^\s:]+):\d+:\d+: (?:warning|style|performance|portability): .*\[\w+\]$/,
    ),
    also('part-passed', /^Checking \S+ \.{3}$/),
    also('not-run', /^cppcheck: error: /),
  ],
});
