import { defineTool, unlessMended } from '../define';
import { also, own } from '../rules';
import { CANNOT_START, COMPILE, DIAGNOSTIC, goScope, NOT_STATICCHECKS } from './go';

const SYNTAX_ERROR = also('finding', /^(?<file>[^\s:]+\.go):\d+:\d+: (?:expected|missing|illegal|string literal)/);

export const gofmt = defineTool({
  id: 'gofmt',
  kind: 'lint',
  programs: ['gofmt', 'gofumpt', 'goimports'],
  flags: { values: '-r -local', soft: '-w' },
  refine(invocation, { given }) {
    if (invocation.soft) return invocation;
    return ['-l', '-d', '-sl', '-ls'].some((flag) => given.has(flag))
      ? { ...invocation, exitsZeroOnFailure: true }
      : undefined;
  },
  silentOnSuccess: true,
  failureSample: 'main.go',
  rules: [
    also(unlessMended, /^(?:diff (?:-u )?\S+\.orig )?(?<file>[^\s:]+\.go)$/),
    SYNTAX_ERROR,
    also('not-run', /^l?stat \S+ no such file or directory$/),
  ],
});

export const goFmt = defineTool({
  id: 'go-fmt',
  kind: 'lint',
  subcommands: ['fmt'],
  refine: (invocation) => ({ ...invocation, soft: true }),
  silentOnSuccess: true,
  rules: [SYNTAX_ERROR, ...CANNOT_START],
});

export const golangciLint = defineTool({
  id: 'golangci-lint',
  name: 'golangci-lint',
  kind: 'lint',
  subcommands: ['run'],
  flags: {
    values: '--timeout --out-format --concurrency|-j --max-issues-per-linter --max-same-issues --color --path-prefix',
    filters: '--new-from-rev= --new-from-merge-base= --new|-n',
    variant:
      '--config|-c= --enable|-E= --disable|-D= --enable-only= --default= --build-tags= --no-config --disable-all',
    soft: '--fix',
  },
  refine: (invocation, args, argv) =>
    invocation.scope.targets.length > 0 ? goScope(invocation, args, argv) : invocation,
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'main.go:4:2: … (errcheck)',
  rules: [
    NOT_STATICCHECKS,
    own('passed', /^0 issues\.$/),
    own('failed', /^[1-9]\d* issues:$/),
    own('finding', /^(?<file>[^\s:]+\.go):\d+(?::\d+)?: .* \([a-z][a-z0-9_]+\)$/),
    also('finding', DIAGNOSTIC),
    own(
      'refused',
      /^level=error msg="\[linters_context\] typechecking error: .*(?:directory not found|does not contain main module|named files must |pattern \S+ lstat )/,
    ),
    also('fatal', /^\* [a-z][a-z0-9_]+: \d+$/),
    also(
      'not-run',
      /^(?:Error: (?:can't load config|unknown flag|parallel golangci-lint)|level=error msg="Running error: )/,
    ),
  ],
});

export const staticcheck = defineTool({
  ...COMPILE,
  id: 'staticcheck',
  kind: 'lint',
  flags: { values: '-f -go', variant: '-checks= -tags=', noCheck: '-version -explain= -list-checks' },
  rules: [also('finding', DIAGNOSTIC), also('not-run', /^-: stat \S+ directory not found/), ...CANNOT_START],
});
