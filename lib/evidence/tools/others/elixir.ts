import { byCounts, byErrors, byTotal } from '../counts';
import { defineTool, fixesUnless } from '../define';
import { frameBelow } from '../homes';
import { also, borrowed, own, type Decide, type Rule } from '../rules';

const MIX: Rule[] = [
  own('not-run', /^\*\* \(Mix\) (?:Could not find a Mix\.Project|The task ".*" could not be found)/),
  also(
    'fatal',
    /^\*\* \(Mix\) (?:Can't continue due to errors on dependencies|Could not (?:compile dependency|start application))/,
  ),
];
const COMPILER: Rule[] = [
  own('fatal-ahead', /^== Compilation error in file (?<file>\S+) ==$/),
  own('fatal', /^Compilation failed due to warnings while using/),
  ...MIX,
];
const ONCE_NAMED = borrowed(COMPILER);
/** The lines that it passes over only refer to others. */
const COMPILE_ERROR =
  /^(?:error: |\*\* \((?:Compile|Syntax|TokenMissing|MismatchedDelimiter)Error\) (?!token missing on |.*\(errors have been logged\)$))/;

/** `2 doctests, 5 tests, 0 failures` has several totals. */
const byExUnit: Decide = (match, place) => {
  const totals = match.input.match(/(?<!\d)\d+(?= (?:doctests?|tests?|propert|features?))/g) ?? [];
  const total = totals.reduce((sum, count) => sum + Number(count), 0);
  return byTotal(Object.assign(match, { groups: { total: String(total) } }), place);
};

export const mixTest = defineTool({
  id: 'mix-test',
  kind: 'test',
  subcommands: ['test'],
  flags: {
    values: '--seed --max-cases --max-failures --timeout --slowest --formatter --include',
    filters: '--only= --exclude= --failed --stale --partitions=',
  },
  failureSample: '2 tests, 1 failure',
  homeOf: frameBelow(/^\d+\) /),
  cause: COMPILE_ERROR,
  rules: [
    own(
      byExUnit,
      /^(?:\d+ (?:doctests?|tests?|propert(?:y|ies)|features?), )+\d+ failures?(?:, \d+ \w+)*(?: \(\d+ excluded\))?$/,
    ),
    also(byCounts, /^Result: \d+ passed/),
    also('failed', /^Result: \d+\/\d+ passed/),
    own('finding', /^\d+\) (?:test|doctest|property) (?<test>.+ \([A-Z][\w.]*\))$/),
    also('detail', /^(?<file>test\/\S+\.exs):\d+$/),
    own('empty', /^(?:There are no tests to run|(?:\*\* \(Mix\) )?Paths given to "mix test" did not match)/),
    own('fatal', /^(?:Coverage test failed, threshold not met|ERROR! Test suite aborted after successful execution)/),
    ...ONCE_NAMED,
  ],
});

export const mixCompile = defineTool({
  id: 'mix-compile',
  kind: 'build',
  subcommands: ['compile'],
  flags: { variant: '--warnings-as-errors' },
  silentOnSuccess: true,
  failureSample: '== Compilation error in file lib/app.ex ==',
  summarySpan: Infinity,
  cause: COMPILE_ERROR,
  // Each dependency gets such a line too.
  rules: [...COMPILER, also('part-passed', /^Generated \w+ app$/)],
});

export const mixFormat = defineTool({
  id: 'mix-format',
  kind: 'lint',
  subcommands: ['format'],
  refine: fixesUnless('--check-formatted'),
  silentOnSuccess: true,
  failureSample: '** (Mix) mix format failed due to --check-formatted.',
  cause: /^The following files are not formatted:$/,
  // It compiles only to load a plugin, so the compiler's errors beside it are taken for the next command's.
  rules: [own('failed', /^(?:\*\* \(Mix\) )?mix format failed /), ...borrowed(MIX)],
});

export const credo = defineTool({
  id: 'mix-credo',
  kind: 'lint',
  subcommands: ['credo'],
  flags: {
    values: '--format',
    variant: '--strict --only|--checks= --ignore= --config-file=',
    exitsZero: '--mute-exit-status',
    noCheck: 'explain gen.config',
  },
  summarySpan: 1,
  failureSample: '679 mods/funs, found 1 code readability issue.',
  rules: [
    // With no files it goes on to say that it found no issues.
    own('empty', /^Analysis took .* running \d+ checks? on 0 files\)$/),
    own('passed', /^\d+ mods\/funs, found no issues/),
    own('failed', /^\d+ mods\/funs, found \d/),
    own('finding', /^┃ \[[CDFRW]\] [↑↗→↘↓] /),
    own('finding', /^\[[CDFRW]\] [↑↗→↘↓] (?<file>\S+\.exs?):\d+/),
    also('finding', /^(?<file>\S+\.exs?):\d+(?::\d+)?: [CDFRW]: /),
    also('detail', /^┃ +(?<file>\S+\.exs?):\d+/),
    ...ONCE_NAMED,
  ],
});

/** Its kinds of warning are named, since `grep -n` would match any word after a file and a line. */
const WARNING = String.raw`(?:apply|call|(?:app|bin|call|callback|contract|exact|extra|fun|guard|improper|invalid|map|missing|neg|no|opaque|overlapping|pattern|record|unknown|unmatched|unused)_[a-z_]+)`;
const PLACE = String.raw`^(?<file>\S+\.(?:exs?|erl)):\d+(?::\d+)?:`;

/** An ignore list's unused entries fail the run under `--list-unused-filters`, which only a later line shows. */
const byWarnings: Decide = (match, place) => {
  const { count, skipped, unused = '0' } = match.groups!;
  if (count !== skipped) return byErrors(match, place);
  return unused === '0' ? 'passed' : 'part-passed';
};

export const dialyzer = defineTool({
  id: 'mix-dialyzer',
  kind: 'typecheck',
  subcommands: ['dialyzer'],
  flags: { values: '--format', exitsZero: '--ignore-exit-status', noCheck: '--plt' },
  summarySpan: Infinity,
  endsOnFailure: true,
  failureSample: 'done (warnings were emitted)',
  cause: new RegExp(`${PLACE}|${COMPILE_ERROR.source}`),
  rules: [
    own('passed', /^done \(passed successfully\)/),
    own('failed', /^done \(warnings were emitted\)/),
    own('failed', /^unused filters present$/),
    also(byWarnings, /^Total errors: (?<count>\d+), Skipped: (?<skipped>\d+)(?:, Unnecessary Skips: (?<unused>\d+))?/),
    also('finding', new RegExp(`${PLACE}${WARNING}(?:$| [A-Z])`)),
    // Erlang's own wording, which it also falls back on.
    also('finding', new RegExp(`${PLACE} (?:The |Function |Invalid type spec|Guard test |Unknown (?:function|type) )`)),
    also('finding', /^::warning file=(?<file>[^,]+\.exs?),line=\d+/),
    ...ONCE_NAMED,
  ],
});
