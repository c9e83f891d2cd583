import { inSection } from '../above';
import type { Flags } from '../arguments';
import { defineTool } from '../define';
import { also, borrowed, own, type Decide, type Rule } from '../rules';

const PLACE = String.raw`^(?<file>[^:]+\.l?hs):(?:\d+:\d+(?:-\d+)?|\(\d+,\d+\)-\(\d+,\d+\)): `;

const GHC_ERROR = own('finding', new RegExp(`${PLACE}error\\b`));
/** Its errors would come after this line. */
const LAST_MODULE = also(
  ({ groups }) => (groups?.at === groups?.of ? 'part-passed' : undefined),
  /^\[ *(?<at>\d+) of (?<of>\d+)\] (?:Compiling|Linking) /,
);
const LINK_FAILED = also('fatal', /^`\S+' failed in phase `/);

export const ghc = defineTool({
  id: 'ghc',
  kind: 'build',
  flags: {
    values: '-o -outputdir -odir -hidir -package -main-is',
    variant: '-Werror',
    noCheck: '-e= --interactive --info --numeric-version',
  },
  refine: (invocation) => (invocation.scope.targets.length > 0 ? invocation : undefined),
  summarySpan: Infinity,
  silentOnSuccess: true,
  failureSample: 'Main.hs:1:14: error: …',
  rules: [
    GHC_ERROR,
    LINK_FAILED,
    LAST_MODULE,
    also('not-run', /^(?:<no location info>: error: can't find file|ghc\S*: unrecognised flag): /),
  ],
});

const CABAL: Rule[] = [
  own(
    'fatal',
    /^(?:(?:Error: )?cabal: )?(?:Failed to build [\w:-]+(?: from [\w-]+)?-\d[\d.]*(?: |$)|Could not resolve dependencies:$)/,
  ),
  also(
    'not-run',
    /^(?:(?:Error: )?cabal: )?(?:There is no <pkgname>\.cabal|No (?:cabal\.project file|targets given)|Cannot (?:build|test) the package|Unknown target|unrecognized '\S+' option)/,
  ),
  ...borrowed([GHC_ERROR]),
  LINK_FAILED,
];

const FLAGS: Flags = {
  values: '--builddir --test-show-details',
  filters: '--test-options|--test-option=',
  variant: '--flags|-f= --with-compiler|-w= --project-file= --ghc-options=',
  noCheck: '--dry-run --only-dependencies',
};
const spellings = (verb: string): string[] => [verb, `v2-${verb}`, `new-${verb}`];

export const cabalBuild = defineTool({
  id: 'cabal-build',
  kind: 'build',
  subcommands: spellings('build'),
  leavesOtherChecks: true,
  flags: FLAGS,
  refine: ({ scope, ...rest }) => ({
    ...rest,
    scope: { ...scope, targets: scope.targets.filter((one) => one !== 'all') },
  }),
  summarySpan: Infinity,
  endsOnFailure: true,
  failureSample: 'Failed to build app-1.0.',
  cause: /^\[_*\d+\] (?:unknown package|rejecting): /,
  rules: [also('passed', /^Up to date$/), LAST_MODULE, ...CABAL],
});

/** Hspec and Tasty pass a suite whose filter matched nothing. */
const ranNone = inSection(/^(?:0 examples, 0 failures|All 0 tests passed)/, /RUNNING\.{3}$/);
const bySuites: Decide = ({ groups }, place) =>
  groups?.passed !== groups?.of ? 'failed' : ranNone(place) ? 'part-empty' : 'part-passed';

export const cabalTest = defineTool({
  id: 'cabal-test',
  kind: 'test',
  subcommands: spellings('test'),
  leavesOtherChecks: true,
  flags: FLAGS,
  refine({ scope, ...rest }) {
    const suites = scope.targets.filter((one) => one !== 'all').map((one) => one.slice(one.lastIndexOf(':') + 1));
    return { ...rest, scope: { ...scope, targets: suites } };
  },
  summarySpan: Infinity,
  endsOnFailure: true,
  failureSample: 'Test suite spec: FAIL',
  rules: [
    own(bySuites, /^Test suite \S+: PASS$/),
    own('failed', /^Test suite (?<test>\S+): FAIL$/),
    own('failed', /^(?:(?:Error: )?cabal: )?Tests failed for test:(?<test>\S+) from /),
    own(bySuites, /^(?<passed>\d+) of (?<of>\d+) test suites \(\d+ of \d+ test cases\) passed\.$/),
    also('finding', /^(?:\d+ examples?, [1-9]\d* failures?|\d+ out of \d+ tests failed)/),
    also('empty', /^No tests to run for /),
    ...borrowed(CABAL),
  ],
});

export const hlint = defineTool({
  id: 'hlint',
  kind: 'lint',
  flags: {
    values: '-j|--threads',
    variant: '-h|--hint= -i|--ignore= --only=',
    exitsZero: '--no-exit-code',
    soft: '--refactor',
  },
  failureSample: 'Main.hs:1:15-35: Warning: …',
  rules: [
    also('passed', /^No hints$/),
    also('failed', /^\d+ hints?$/),
    own('finding', new RegExp(`${PLACE}(?:Suggestion|Warning|Error): `)),
    also('not-run', /^Couldn't find file: /),
  ],
});
