import { stateAbove } from '../above';
import { defineTool, type ToolSpec } from '../define';
import { homeBelow } from '../homes';
import { also, borrowed, ignore, own, visible, type Decide, type Place, type Rule } from '../rules';

const BUILD_VALUES = '-o -p -ldflags -gcflags -mod -modfile -buildmode -overlay -pkgdir -vettool';
export const DIAGNOSTIC = /^(?:vet(?:\.exe)?: )?(?<file>(?:[A-Z]:)?[^\s:]+\.go):\d+:\d+: /;

/** Vet puts its name before what the compiler would have said, and not before its own findings. */
export const isVetsCompileError = (line: string): boolean => /^vet(?:\.exe)?: /.test(line);

/** Staticcheck prints diagnostics of the same shape, and ends each with a code of its own. */
export const NOT_STATICCHECKS: Rule = ignore(/^\S+\.go:\d+:\d+: .* \((?:[A-Z]{1,2}\d{4}|compile)\)$/);

/** The C compiler places its remarks on a cgo preamble in the Go file. Go itself has no warnings. */
const NOT_CGO_WARNINGS: Rule = ignore(/^\S+\.go:\d+:\d+: (?:warning|note): /);

export const CANNOT_START: Rule[] = [
  also(
    'not-run',
    /^(?:go: (?:cannot find main module|go\.mod file not found)|pattern \S+ directory prefix \S+ does not contain)/,
  ),
  also(
    'not-run',
    /^(?:no Go files in |go: cannot write multiple packages |stat \S+ directory not found|pattern \S+ lstat |flag provided but not defined|malformed import path "-)/,
  ),
  also(
    'not-run',
    /^(?:package \S+: build constraints exclude |go: \S+ requires go >= |go: build output \S+ already exists|go: -\w+ requires cgo)/,
  ),
  also(
    'not-run',
    /^(?:named files must |directory \S+ outside main module|go: (?:unsupported GOOS\/GOARCH pair |parsing \$GOFLAGS: ))/,
  ),
  also('not-run', /^main module \(\S+\) does not contain package /),
  also('empty', /^go: warning: "\S+" matched no packages/),
];

export const NO_CACHE =
  /^(?:(?:pattern \S+ |go: |\S+\.go:\d+:\d+: )?(?:open|mkdir) \S+\/(?:go-build|pkg\/mod)\/\S+ [a-z -]+$|(?:go: )?failed to initialize build cache )/;

/** `GOROOT` points at another release than the `go` on the path. */
export const OTHER_COMPILER = /^compile: version "go\S+" does not match go tool version /;

const CANNOT_BUILD: Rule[] = [
  also('finding', NO_CACHE),
  also('finding', OTHER_COMPILER),
  also(
    'finding',
    /^(?:go: (?:updates to go\.mod needed|errors parsing go\.mod|inconsistent vendoring)|package \S+ is not in (?:std|GOROOT))/,
  ),
  also('finding', /^(?:go: )?\S+@v\S+: missing go\.sum entry /),
  also('finding', /^(?:imports \S+ (?:from \S+ )?)?import cycle not allowed/),
  also('finding', /^(?:imports \S+(?: from \S+)?: build constraints exclude |found packages \S+ \(.* in \S)/),
  also('finding', /^(?:package \S+: \S+ source files not allowed |\S+: function main is undeclared )/),
];

/** A loop over platforms may have printed `linux: ` before it. */
const HEADER = /^(?:[\w/-]+: )*(# \[?[\w./-]+(?: \[.*)?\]?)$/;

/** The `# package` line that a diagnostic stands under. Any line of a test run ends that list. */
const headerAbove = stateAbove<string | undefined>(undefined, (header, line) =>
  /^(?:ok|FAIL|PASS|\?|===|---)(?:\s|$)/.test(line) ? undefined : (HEADER.exec(line)?.[1] ?? header),
);

/**
 * A package that does not exist is reported like one that does not compile, under the reason. A pattern that found
 * none keeps its dots, which shows it even where a filter has dropped the reason.
 */
const bySetup: Decide = ({ input }, { lines, at }) =>
  input.includes('... ') ||
  /directory not found$|^no Go files in|^named files must |outside main module|does not contain (?:main module|modules|package)|^pattern \S+ lstat|^package \S+ build constraints/.test(
    visible(lines[at - 1] ?? ''),
  )
    ? 'not-run'
    : 'failed';

/** `go test` ends a failed run with a bare FAIL, which a missing package also gets. */
const byLastLine: Decide = (_match, { lines, at }) =>
  lines[at - 1]?.endsWith('[setup failed]') ? undefined : 'failed';

/** Go's flags take one dash or two, and `./...` from the module's root is everything. */
export const goScope: NonNullable<ToolSpec['refine']> = (invocation) => {
  const { targets } = invocation.scope;
  const scoped = targets.includes('./...') ? [] : targets.length === 0 ? ['.'] : targets;
  return { ...invocation, scope: { ...invocation.scope, targets: scoped } };
};

const TEST: Omit<ToolSpec, 'id'> = {
  kind: 'test',
  name: 'go test',
  flags: {
    values: `${BUILD_VALUES} -count -timeout -parallel -cpu -coverprofile -covermode -coverpkg -benchtime -fuzztime -shuffle
      -cpuprofile -memprofile -vet -exec --format|-f --junitfile --jsonfile`,
    targets: '--packages=',
    filters: '-run|--run|-test.run= -skip= -short -bench= -fuzz=',
    variant: '-tags|--tags=',
    dir: '-C=',
    runsNoTests: '-c -list=',
  },
  refine(invocation, args, argv) {
    const { filters } = invocation.scope;
    const selectsNone = filters.length === 1 && filters[0]!.endsWith('run ^$');
    if (selectsNone || args.given.get('-exec')?.endsWith('true')) invocation.runsNoTests = true;
    if (args.given.has('-c')) invocation.quiet = true;
    return goScope(invocation, args, argv);
  },
  summarySpan: Infinity,
  // A bare FAIL below a package's line ends the run. Below a test's lines it ends only that package.
  endsRun: ({ lines, at }) => lines[at] === 'FAIL' && /^(?:FAIL|ok|\?)\s+\S/.test(visible(lines[at - 1] ?? '')),
  failureSample: 'FAIL\texample.com/app\t0.003s',
  endsOnFailure: true,
  // A failed test's logs are printed like its complaints.
  cause: /^\w+_test\.go:\d+: (?:\S.*)?(?:[Ee]xpect|[Ww]ant|\b[Gg]ot\b|[Ff]ail|[Ee]rr|should|must|missing|\bnot\b|!=)/,
  homeOf: homeBelow(/^(?:FAIL\s+(?<home>\S+)\s+[\d.]+s$|ok\s+\S|DONE \d)/),
  rules: [
    own('part-empty', /^(?:\?\s+\S+\s+\[no test files\]|ok\s+\S+\s.*\[no tests to run\])/),
    own('part-passed', /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?:\s+coverage: .*)?$/),
    own(bySetup, /^FAIL\s+\S+ \[setup failed\]$/),
    own('failed', /^FAIL\s+\S+\s+(?:[\d.]+s|\[build failed\])$/),
    own('finding', /^--- FAIL: (?<test>\S+) \(/),
    own('finding', /^=== FAIL: (?<home>\S+) (?<test>\S+) \(/),
    also(byLastLine, /^FAIL$/),
    also((_match, { lines, at }) => (lines[at - 1]?.includes('no tests to run') ? undefined : 'part-passed'), /^PASS$/),
    own('part-passed', /^--- PASS: \S+ \(/),
    own('fatal', /^panic: test timed out after /),
    also('detail', /^(?<file>\S+_test\.go):\d+: /),
    NOT_CGO_WARNINGS,
    also((_match, place) => (headerAbove(place) ? 'finding' : undefined), DIAGNOSTIC),
    own('failed', /^\{"Time":"[^"]*","Action":"fail"(?:,"Package":"(?<home>[^"]*)","Test":"(?<test>[^"]+)")?/),
    own('part-passed', /^\{"Time":"[^"]*","Action":"pass","Package":"[^"]*","Test"/),
    own('failed', /^DONE \d+ tests?,.* \d+ (?:failures?|errors?) in /),
    own('empty', /^DONE 0 tests in /),
    own('passed', /^DONE \d+ tests?(?:, \d+ skipped)? in [\d.]+s/),
    ...CANNOT_START,
    ...CANNOT_BUILD,
  ],
};

export const goTest = defineTool({ ...TEST, id: 'go-test', subcommands: ['test'] });

export const gotestsum = defineTool({
  ...TEST,
  id: 'gotestsum',
  otherSubcommands: ['tool'],
  refine: (invocation, args, argv) => (argv.includes('--') ? goScope(invocation, args, argv) : invocation),
  rules: borrowed(TEST.rules),
});

export const COMPILE = {
  flags: { values: BUILD_VALUES, variant: '-tags|--tags=', dir: '-C=', noCheck: '-n' },
  refine: goScope,
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: './main.go:4:2: …',
};

const COMPILER_WORDS =
  /undefined|cannot |syntax error|not used|invalid |missing |no required module|arguments in call|mismatch|redeclared|not allowed|no matching files|import "|import paths/;

/** The compiler and vet print alike, and one command often runs both. The compiler puts `# package` above its errors. */
function isCompilers(place: Place): boolean {
  const line = visible(place.lines[place.at] ?? '');
  const header = headerAbove(place);
  if (isVetsCompileError(line) || header?.startsWith('# [')) return false;
  return header !== undefined || COMPILER_WORDS.test(line);
}

export const goBuild = defineTool({
  ...COMPILE,
  id: 'go-build',
  kind: 'build',
  subcommands: ['build'],
  failureSample: './main.go:4:2: undefined',
  rules: [
    NOT_STATICCHECKS,
    NOT_CGO_WARNINGS,
    own((_match, place) => (isCompilers(place) ? 'finding' : undefined), DIAGNOSTIC),
    ...CANNOT_START,
    ...CANNOT_BUILD,
  ],
});

export const goVet = defineTool({
  ...COMPILE,
  id: 'go-vet',
  kind: 'lint',
  subcommands: ['vet'],
  rules: [
    NOT_STATICCHECKS,
    NOT_CGO_WARNINGS,
    own((_match, place) => (place.invocation || !isCompilers(place) ? 'finding' : undefined), DIAGNOSTIC),
    ...CANNOT_START,
    ...CANNOT_BUILD,
  ],
});
