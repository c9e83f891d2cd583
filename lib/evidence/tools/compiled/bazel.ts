import { baseName } from '../../paths';
import { inSection } from '../above';
import type { Flags } from '../arguments';
import { defineTool, type ToolSpec } from '../define';
import { borrowed, own, type Decide, type Rule } from '../rules';

const FLAGS: Flags = {
  values: '-j|--jobs --test_output --test_summary --test_timeout --test_env --runs_per_test --color --curses',
  filters: '--test_filter= --test_arg= --test_tag_filters= --build_tag_filters= --test_size_filters=',
  variant: '--config= --platforms= --define= -c|--compilation_mode=',
};

/** Without its slashes a label is still one that Bazel takes, and reads as a path: `cart/...`, `cart:sums`. */
function asPath(label: string): string {
  const [folder = '', target] = label.replace(/^@{0,2}\/\//, '').split(':');
  if (folder.endsWith('...')) return folder;
  if (target === undefined) return `${folder}:${baseName(folder)}`;
  // The top package's targets are far from all.
  const all = /^(?:all|all-targets|\*)$/.test(target) && !label.includes('//:');
  return all ? `${folder || '.'}/...` : `${folder}:${target}`;
}

const withPaths: ToolSpec['refine'] = (invocation, _args, argv) => {
  const { targets, filters, variant } = invocation.scope;
  // Bare, `a:sums` would be on a drive.
  const paths = targets.map((label) => `./${asPath(label)}`);
  const leftOut = argv.filter((arg) => arg.startsWith('-//')).map((label) => `--exclude ${label.slice(1)}`);
  return { ...invocation, scope: { targets: paths, filters: [...filters, ...leftOut], variant } };
};

/** It names no file: an action is blamed on the rule that made it, though its source is at fault. */
const AT_FAULT = /^ERROR: \S+(?:BUILD|\.bazel|\.bzl|WORKSPACE):\d+:\d+: /;
const ENDS_BUILD = /^(?:(?:ERROR|FAILED): Build did NOT complete successfully|INFO: Build completed)/;

/** A package that does not load has no targets either. */
const faultAbove = inSection(AT_FAULT, ENDS_BUILD);
const unlessBroken: Decide = (_match, place) => (faultAbove(place) ? undefined : 'refused');

const BUILD: Rule[] = [
  own('fatal', /^(?:ERROR|FAILED): Build did NOT complete successfully/),
  own('finding', AT_FAULT),
  own(
    unlessBroken,
    /^ERROR: (?:Skipping '[^']*': no such (?:package|target)|no targets found beneath |\S+ :: Unrecognized option)/,
  ),
];

const SHARED = { programs: ['bazel', 'bazelisk'], flags: FLAGS, refine: withPaths, endsOnFailure: true };

export const bazelBuild = defineTool({
  ...SHARED,
  id: 'bazel-build',
  kind: 'build',
  subcommands: ['build'],
  failureSample: 'ERROR: Build did NOT complete successfully',
  rules: [own('passed', /^INFO: Build completed successfully, /), ...BUILD],
});

/** Tests are skipped where they do not suit the platform, and also once the build has failed. */
const byTargets: Decide = ({ input }) =>
  / fails? /.test(input) ? 'failed' : / skipped/.test(input) ? undefined : 'passed';

export const bazelTest = defineTool({
  ...SHARED,
  id: 'bazel-test',
  kind: 'test',
  subcommands: ['test', 'coverage'],
  failureSample: '//cart:sums FAILED in 0.1s',
  rules: [
    own(byTargets, /^Executed \d+ out of \d+ tests?: /),
    own('fatal-ahead', /^\/\/(?<test>(?<home>[^\s:]*):\S+) +(?:\([^)]*\) )?(?:FAILED|TIMEOUT)\b/),
    // An attempt that is tried again has another log.
    own('finding', /^(?:FAIL: \/\/\S+ \(.*\btest\.log\)$|TIMEOUT: \/\/\S+ \()/),
    own('fatal-ahead', /^INFO: Build completed, \d+ tests? FAILED/),
    own('fatal', /^All tests passed but there were other errors during the build/),
    own('empty', /^ERROR: No test targets were found/),
    ...borrowed(BUILD),
  ],
});
