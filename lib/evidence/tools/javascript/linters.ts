import { fileAboveError } from '../above';
import { byErrors } from '../counts';
import { defineTool, fixesUnless } from '../define';
import { also, own, visible, type Decide } from '../rules';

/** Biome's count of errors follows the line that counts the files. */
const byChecked: Decide = ({ groups }) => (groups?.count === '0' ? 'refused' : 'part-passed');

/** The mark on the first text below a diagnostic's heading tells an error from a warning. */
const byMark: Decide = (_match, { lines, at }) =>
  /^[×✖] /.test(visible(lines[at + 1] ?? '') || visible(lines[at + 2] ?? '')) ? 'finding' : 'detail';

export const biome = defineTool({
  id: 'biome',
  kind: 'lint',
  subcommands: ['check', 'lint', 'format', 'ci'],
  flags: {
    values: '--reporter --max-diagnostics --diagnostic-level --log-level --colors',
    filters: '--changed --staged --since=',
    variant: '--config-path= --only= --skip= --error-on-warnings',
    soft: '--write|--fix|--apply --apply-unsafe',
  },
  refine: (invocation, { words }) => ({ ...invocation, name: `biome ${words[0] === 'ci' ? 'check' : words[0]}` }),
  summarySpan: 1,
  failureSample: 'Found 1 error.',
  endsOnFailure: true,
  rules: [
    own(byChecked, /^(?:Checked|Formatted) (?<count>\d+) file(?:s|\(s\))? in [\d.]+[µnm]?s(?:\.|$)/),
    also('failed', /^Found [1-9]\d* error(?:s?\.|\(s\))$/),
    own('fatal', /^[×✖] Some (?:errors|warnings) were emitted while /),
    // In a JetBrains terminal it puts `at` before the path.
    own(byMark, /^(?:at )?(?<file>[^\s:]+)(?::\d+:\d+)? (?:lint\/\S+|format|parse|assist\/\S+|organizeImports) .*━━/),
    own('not-run', /^[×✖] Biome (?:exited because the configuration resulted in errors|couldn't find a configuration)/),
  ],
});

const underError: Decide = (_match, { lines, at }) =>
  /^[x×] /.test(visible(lines[at - 1] ?? '')) ? 'detail' : undefined;

export const oxlint = defineTool({
  id: 'oxlint',
  kind: 'lint',
  flags: {
    values: '--format|-f --max-warnings --threads --tsconfig --ignore-path',
    variant: '--config|-c= --deny|-D= --allow|-A= --warn|-W= --deny-warnings',
    soft: '--fix',
    noCheck: '-V --rules --init --print-config',
  },
  // Where it detects an agent, it prints its findings and no summary.
  silentOnSuccess: true,
  failureSample: 'Found 0 warnings and 1 error.',
  rules: [
    also('refused', /^No files found to lint\. Please check your paths/),
    own(byErrors, /^Found \d+ warnings? and (?<count>\d+) errors?\.$/),
    own('fatal', /^Exceeded maximum number of warnings/),
    own('finding', /^(?<file>[^\s:]+):\d+:\d+: error [a-z][\w-]*\([\w-]+\): /),
    also('finding', /^(?<file>[^\s:]+\.(?:[cm]?[jt]sx?|vue|svelte|astro)):\d+:\d+: error\b/),
    also('finding', /^[x×] [\w-]+\([\w-]+\): /),
    also(underError, /^(?:,-|╭─)\[(?<file>\S+):\d+:\d+\]$/),
  ],
});

export const oxfmt = defineTool({
  id: 'oxfmt',
  kind: 'lint',
  flags: {
    values: '--threads --ignore-path',
    variant: '--config|-c=',
    noCheck: '-V --init --migrate= --lsp --stdin-filepath=',
  },
  refine: fixesUnless('--check', '--list-different'),
  failureSample: 'Format issues found in above 1 files. Run without `--check` to fix.',
  cause: /^[x×] \S/,
  rules: [
    own('passed', /^All matched files use the correct format\./),
    own('failed', /^Format issues found in above \d+ files/),
    also('failed', /^Error occurred when checking code style in the above files/),
    own('not-run', /^Expected at least one target file\./),
    also('not-run', /^Error: `.*` is not expected in this context/),
    also('detail', /^(?<file>\S+\.\w+) \(\d+ms\)$/),
  ],
});

export const stylelint = defineTool({
  id: 'stylelint',
  kind: 'lint',
  flags: {
    values: '--formatter|-f --max-warnings --ignore-path --cache-location',
    variant: '--config|-c= --custom-syntax=',
    soft: '--fix',
  },
  silentOnSuccess: true,
  failureSample: '  1:3  ✖  …',
  rules: [
    own('finding', /^\d+:\d+ +✖ +\S/),
    also(byErrors, /^(?:[✖⚠]\S? )?\d+ problems? \((?<count>\d+) errors?, /),
    own('fatal', /^Max warnings exceeded: /),
    also('not-run', /^(?:ConfigurationError|NoFilesFoundError): /),
    fileAboveError(/^(?<file>\S+\.(?:s?css|sass|less|vue|svelte|html|[jt]sx?))$/, /^\d+:\d+ +✖ /),
  ],
});

export const markdownlint = defineTool({
  id: 'markdownlint',
  kind: 'lint',
  programs: ['markdownlint', 'markdownlint-cli', 'markdownlint-cli2'],
  flags: {
    values: '--output|-o --ignore-path|-p',
    filters: '--ignore|-i=',
    variant: '--config|-c= --disable= --enable=',
    soft: '--fix|-f',
  },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'README.md:1:1 MD018/…',
  summarySpan: 1,
  rules: [
    own('finding', /^(?<file>[^\s:]+):\d+(?::\d+)? (?:error )?MD\d{3}\//),
    own('empty', /^Linting: 0 file(?:s|\(s\))$/),
    own('fatal-ahead', /^Summary: [1-9]\d* (?:error\(s\)$|issues? in )/),
    own('passed', /^Summary: 0 (?:error\(s\)$|issues in )/),
  ],
});

export const knip = defineTool({
  id: 'knip',
  kind: 'lint',
  flags: {
    values: '--reporter --max-issues --max-show-issues --cache-location',
    filters: '--workspace|-W= --include= --exclude= --dependencies --exports --files',
    // Its --strict implies --production, and so looks at fewer files than a plain run.
    variant: '--config|-c= --production|--strict',
    dir: '--directory=',
    soft: '--fix --no-exit-code',
    noCheck: '-V',
  },
  silentOnSuccess: true,
  failureSample: 'Unused exports (1)',
  rules: [own('finding', /^(?:Unused|Unlisted|Unresolved|Duplicate) [a-zA-Z ]+ \(\d+\)$/)],
});
