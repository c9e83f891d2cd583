import { inSection } from '../above';
import { byNoPasses, failsIfAny } from '../counts';
import { isUnderFrame } from '../python/traceback';
import { defineTool } from '../define';
import { frameBelow, TEST_FRAME } from '../homes';
import { also, ignore, own, visible, type Decide, type Place } from '../rules';

const NODE_VALUES = '--import --require|-r --loader|--experimental-loader --env-file --conditions|-C --tsconfig';

const FAILED_TEST = /^✖ (?<test>.+) \([\d.]+ms\)$/;
const LISTS_FAILURE = /^(?:✖ failing tests:|test at .+:\d+:\d+)$/;

/** The dot reporter's list, which marks its entries in no other way. */
const inDotList = inSection(/^Failed tests:$/, /^[▶✔ℹ] /);

/** The closing list of failures also holds to-do tests, which fail no run. So its entries decide, and not its heading. */
const fatalIfListed: Decide = (_match, place) => {
  const { lines, at } = place;
  return LISTS_FAILURE.test(visible(lines[at - 1] || (lines[at - 2] ?? ''))) || inDotList(place) ? 'fatal' : 'detail';
};

const inTapBlock = frameBelow(/^(?:failureType: |(?:not )?ok \d)/);

/** TAP gives a test's place below its name, and the closing list above it. */
function homeOf(place: Place): string | undefined {
  const { lines, at } = place;
  const above = visible(lines[at - 1] ?? '');
  if (above.startsWith('test at ')) return TEST_FRAME.exec(above)?.groups?.home;
  return visible(lines[at]!).startsWith('not ok') ? inTapBlock(place) : undefined;
}

export const nodeTest = defineTool({
  id: 'node-test',
  name: 'node --test',
  kind: 'test',
  programs: ['node', 'tsx'],
  flags: {
    values: `${NODE_VALUES} --test-reporter --test-reporter-destination --test-concurrency --test-timeout`,
    filters: '--test-name-pattern= --test-skip-pattern= --test-shard= --test-only',
  },
  // After a script's name, a flag is the script's own.
  refine: (invocation, { words }, argv) =>
    argv.slice(0, words[0] ? argv.indexOf(words[0]) : undefined).includes('--test') ? invocation : undefined,
  summarySpan: 2,
  failureSample: '# fail 1',
  homeOf,
  rules: [
    own(byNoPasses, /^[#ℹ] pass 0$/),
    own('part-passed', /^[#ℹ] pass \d+$/),
    own('passed', /^[#ℹ] fail 0$/),
    own(failsIfAny, /^[#ℹ] (?:fail|cancelled) (?<count>\d+)$/),
    own('fatal', /^[#ℹ] Error: [\d.]+% \w+ coverage does not meet/),
    own('detail', LISTS_FAILURE),
    ignore(/^(?:not ok \d+|✖) .*# (?:TODO|SKIP)/),
    also('finding', /^not ok \d+ - (?<test>.+)/),
    also(fatalIfListed, FAILED_TEST),
    also('empty', /^Could not find '/),
  ],
});

/** Node leaves a blank line above its error, and Python does not. */
const unlessPythons: Decide = (_match, place) =>
  place.lines[place.at - 1] !== '' && isUnderFrame(place) ? undefined : 'finding';

export const nodeCheck = defineTool({
  id: 'node-check',
  name: 'node --check',
  kind: 'build',
  programs: ['node'],
  flags: { values: NODE_VALUES },
  refine: (invocation, args, argv) =>
    /^(?:--check|-c)$/.test(argv[1] ?? '') && args.words.length > 0 ? invocation : undefined,
  silentOnSuccess: true,
  failureSample: "SyntaxError: Unexpected token ')'",
  rules: [also(unlessPythons, /^SyntaxError: /), also('not-run', /^Error: Cannot find module /)],
});
