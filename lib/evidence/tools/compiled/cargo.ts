import { folderOf, type Flags } from '../arguments';
import { byCounts, byPartCounts } from '../counts';
import { defineTool, fixesUnless, targetsAsFilters, type ToolSpec } from '../define';
import { homeBelow } from '../homes';
import { also, borrowed, ignore, own, visible, type Decide, type Place, type Rule } from '../rules';
import { BUILD_FAILED, FINISHED_BUILD, isQuiet, MISUSED, NOT_THERE, PROGRESS } from './cargo-lines';

const FLAGS: Flags = {
  values: `--manifest-path -j|--jobs --color --message-format --target-dir --profile --config -Z --test-threads --format
    --retries --status-level --failure-output`,
  targets: '-p|--package=',
  filters: '--lib --bins --doc --bin= --test= --example= --bench= --exclude= --skip= --ignored -E|--filterset=',
  variant: '--features|-F= --all-features --no-default-features --target= -D|--deny= -W|--warn= -A|--allow=',
  dir: '-C=',
  soft: '--fix',
  runsNoTests: '--no-run --list',
  noCheck: '-V',
};

const inManifestFolder: NonNullable<ToolSpec['refine']> = (invocation, { given }) => {
  const manifest = given.get('--manifest-path');
  return manifest ? { ...invocation, dir: folderOf(manifest) } : invocation;
};

const COMPILER: Rule[] = [
  own('failed', BUILD_FAILED),
  own('finding', /^error\[E\d{4}\]: /),
  own('finding', /^(?<file>[^\s:]+\.rs):\d+:\d+: error\b/),
  own(
    'fatal',
    /^error: (?:failed to (?:parse manifest|load manifest|select a version|get `)|no matching package named)/,
  ),
  own('not-run', NOT_THERE),
  also('not-run', MISUSED),
  also(
    (_match, { lines, at }) => (lines[at - 1]?.startsWith('error') ? 'finding' : undefined),
    /^--> (?<file>[^\s:]+\.rs):\d+/,
  ),
];
const ONCE_NAMED = borrowed(COMPILER);

/** Doc-tests run last and only after all else passed, so an empty result alone at the end of a `tail` is a pass. */
const byResult: Decide = (match, place) => {
  const says = byPartCounts(match, place);
  if (says !== 'part-empty' || place.lines.length > 8 || !match.input.includes(' 0 ignored; 0 measured; 0 filtered'))
    return says;
  const others = place.lines.filter(
    (line, at) => at !== place.at && /^\s*(?:Running |test result: )/.test(line.slice(0, 40)),
  );
  return others.length === 0 ? 'part-passed' : says;
};

/** Where a harness puts stderr below stdout, this line follows the results, and begins nothing. */
const byFinished: Decide = (_match, { lines, at }) =>
  lines.slice(at + 1, at + 5).some((line) => line.startsWith('running ')) ? 'start' : undefined;

/** nextest quotes a failing test's own report, between its opening line and its summary. */
function withoutNextest(lines: readonly string[]): readonly string[] {
  const isSummary = (line: string): boolean => /^ *Summary \[ *[\d.]+s\] /.test(line.slice(0, 40));
  if (!lines.some(isSummary)) return lines;
  let quoted = false;
  const upwards = lines.toReversed().map((line) => {
    // Above a `tail` of it there may be results of `cargo test` itself, which are never indented.
    if (isSummary(line)) quoted = true;
    else if (/^(?: *Starting \d+ tests? across |test result: )/.test(line.slice(0, 60))) quoted = false;
    return quoted ? '' : line;
  });
  return upwards.reverse();
}

export const cargoTest = defineTool({
  id: 'cargo-test',
  kind: 'test',
  // Solana's builds its programs, and then hands its arguments to `cargo test`.
  subcommands: ['test', 't', 'test-sbf', 'test-bpf'],
  flags: FLAGS,
  refine: (invocation, args, argv) => inManifestFolder(targetsAsFilters(invocation, args.words.slice(1)), args, argv),
  ownLines: withoutNextest,
  // Where a harness gives the two streams apart, the flags below another target's tests need not be this one's.
  homeOf: homeBelow(/^(?:error: (?:doc)?test failed, to rerun pass `(?<home>-[^`]+)`|running \d+ tests?$)/),
  summarySpan: Infinity,
  failureSample: 'test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s',
  endsOnFailure: true,
  rules: [
    own(byFinished, /^Finished `?test`? (?:profile )?\[/),
    own(byResult, /^test result: (?:ok|FAILED)\. \d+ passed/),
    own('finding', /^test (?<test>\S.*) \.\.\. FAILED$/),
    own('finding', /^---- (?<test>\S.*) stdout ----$/),
    own('failed', /^error: (?:(?:doc)?test failed, to rerun pass|\d+ targets? failed)/),
    ...ONCE_NAMED,
  ],
});

const NEXTEST_FAILED = /^(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\(.{1,15}\) )?(?<binary>\S+) (?<test>\S+)/;

/** nextest names a test's binary as `cart` for a library, `cart::totals` for a test file and `cart::bin/main`. */
function flagsOfBinary({ lines, at }: Place): string {
  const [crate, binary] = NEXTEST_FAILED.exec(visible(lines[at]!))!.groups!.binary!.split('::');
  const target = !binary ? '--lib' : binary.includes('/') ? `--${binary.replace('/', ' ')}` : `--test ${binary}`;
  return `-p ${crate} ${target}`;
}

export const nextest = defineTool({
  id: 'cargo-nextest',
  name: 'cargo test',
  kind: 'test',
  subcommands: ['nextest'],
  flags: FLAGS,
  refine: (invocation, args, argv) =>
    /^r(?:un)?$/.test(args.words[1] ?? '')
      ? inManifestFolder(targetsAsFilters({ ...invocation, scope: args.scope }, args.words.slice(2)), args, argv)
      : undefined,
  failureSample: 'error: test run failed',
  homeOf: flagsOfBinary,
  endsOnFailure: true,
  rules: [
    own(byCounts, /^Summary \[ *[\d.]+s\] [\d/]+ tests? run: /),
    own('detail', NEXTEST_FAILED),
    own('fatal', /^error: test run failed$/),
    ...ONCE_NAMED,
  ],
});

const COMPILE: Omit<ToolSpec, 'id' | 'kind' | 'rules'> = {
  flags: FLAGS,
  refine: (invocation, args, argv) => inManifestFolder({ ...invocation, quiet: isQuiet(argv) }, args, argv),
  ownLines: (lines, invocation) =>
    invocation?.quiet ? lines.map((line) => (FINISHED_BUILD.test(visible(line)) ? '' : line)) : lines,
  summarySpan: 3,
  failureSample: 'error: could not compile `app` (lib) due to 1 previous error',
  endsOnFailure: true,
};

const TESTS_BUILT = ignore(/^Finished `?test/);

export const cargoBuild = defineTool({
  ...COMPILE,
  id: 'cargo-build',
  kind: 'build',
  subcommands: ['build', 'b'],
  rules: [TESTS_BUILT, own('passed', FINISHED_BUILD), ...COMPILER],
});

const CHECKED = [TESTS_BUILT, also('passed', FINISHED_BUILD), ...ONCE_NAMED];
export const cargoCheck = defineTool({
  ...COMPILE,
  id: 'cargo-check',
  kind: 'typecheck',
  subcommands: ['check', 'c'],
  rules: CHECKED,
});
export const cargoClippy = defineTool({
  ...COMPILE,
  id: 'cargo-clippy',
  kind: 'lint',
  subcommands: ['clippy'],
  rules: CHECKED,
});

/** rustfmt words a syntax error as the compiler does. Once a build has begun, such errors are that build's. */
function withoutBuildErrors(lines: readonly string[]): readonly string[] {
  const begins = lines.findIndex((line) => PROGRESS.test(visible(line)));
  if (begins < 0 && !lines.some((line) => BUILD_FAILED.test(visible(line)))) return lines;
  return lines.map((line, at) => (at < begins || line.startsWith('Diff in ') ? line : ''));
}

export const cargoFmt = defineTool({
  id: 'cargo-fmt',
  kind: 'lint',
  subcommands: ['fmt'],
  flags: FLAGS,
  refine: fixesUnless('--check'),
  silentOnSuccess: true,
  ownLines: withoutBuildErrors,
  failureSample: 'Diff in /app/src/lib.rs:1:',
  rules: [
    own('finding', /^Diff in (?<file>\S+\.rs)(?::| at line )\d+:$/),
    // It selects no targets, so this is the next command's.
    ignore(/^error: no \w+ targets? (?:named|found)/),
    ...ONCE_NAMED,
  ],
});

const NO_CRATE = /(?:can't find|missing(?: a)?|undeclared|unlinked) crate\b/;

export const rustc = defineTool({
  id: 'rustc',
  kind: 'build',
  flags: {
    values: '-o --edition --crate-type --crate-name --out-dir -C -L -l --emit --extern --target --cfg',
    noCheck: '-V -vV -Vv --print= --explain=',
  },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'error: aborting due to 1 previous error',
  // Only Cargo knows where a project's dependencies are.
  lacksProject: (lines) => lines.some((line) => NO_CRATE.test(visible(line))),
  rules: [
    // With a place below it, the missing file is one that the code includes.
    also((_match, { lines, at }) => (lines[at + 1]?.includes('-->') ? 'finding' : 'refused'), /^error: couldn't read /),
    ...ONCE_NAMED,
  ],
});
