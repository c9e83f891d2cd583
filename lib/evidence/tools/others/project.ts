// Tools for what surrounds a project's code: its workflows, its infrastructure and its manual.

import { programName } from '../arguments';
import { defineTool } from '../define';
import { also, own } from '../rules';

export const actionlint = defineTool({
  id: 'actionlint',
  kind: 'lint',
  flags: {
    values: '-format -shellcheck -pyflakes',
    variant: '-config-file= -ignore=',
    noCheck: '-version -init-config',
  },
  silentOnSuccess: true,
  failureSample: 'ci.yml:3:3: … [syntax-check]',
  rules: [
    also('finding', /^(?<file>[^\s:]+\.ya?ml):\d+:\d+: (?!\[(?:error|warning)\] )/),
    also('finding', /^\| +\^~*$/),
    also('not-run', /^could not read ".*": open /),
  ],
});

export const terraformValidate = defineTool({
  id: 'terraform-validate',
  kind: 'lint',
  programs: ['terraform', 'tofu'],
  subcommands: ['validate'],
  leavesOtherChecks: true,
  flags: { dir: '-chdir=', noCheck: '-help' },
  refine: (invocation, _args, [program = '']) => ({ ...invocation, name: `${programName(program)} validate` }),
  failureSample: '│ Error: …',
  rules: [
    own('passed', /^Success! The configuration is valid/),
    also('passed', /^"valid": true,$/),
    also('failed', /^"(?:valid": false|severity": "error"),$/),
    // These ask for `init` first.
    also('refused', /^(?:│ )?Error: (?:Module not installed|Missing required provider)$/),
    also('finding', /^(?:│ )?Error: \S/),
    also('detail', /^(?:│ +)?on (?<file>\S+\.tf) line \d/),
  ],
});

export const mkdocsBuild = defineTool({
  id: 'mkdocs-build',
  kind: 'build',
  subcommands: ['build'],
  flags: { values: '--site-dir|-d --theme|-t', variant: '--config-file|-f=', noCheck: '-V' },
  endsOnFailure: true,
  failureSample: 'Aborted with 1 warnings in strict mode!',
  rules: [
    own('passed', /^INFO +- +Documentation built in /),
    own('failed', /^Aborted with (?:\d+ .* in strict mode|a configuration error|a BuildError)!$/),
    also('finding', /^ERROR +- +\S/),
    also('not-run', /^Error: Config file '.*' does not exist/),
  ],
});

export const sphinxBuild = defineTool({
  id: 'sphinx-build',
  kind: 'build',
  programs: ['sphinx-build', 'sphinx'],
  flags: {
    values: '-d|--doctree-dir -j|--jobs -w|--warning-file -A|--html-define',
    variant: '-b|-M|--builder= -c|--conf-dir= -D|--define= -t|--tag= -W|--fail-on-warning -n|--nitpicky',
  },
  // The second word is where it writes.
  refine: (invocation, { words }) => ({ ...invocation, scope: { ...invocation.scope, targets: words.slice(0, 1) } }),
  failureSample: 'build finished with problems, 1 warning (with warnings treated as errors).',
  rules: [
    own('start', /^Running Sphinx v\d/),
    own('passed', /^build succeeded(?:, \d+ warnings?)?\.$/),
    own('failed', /^build finished with problems/),
    also('refused', /^(?:sphinx\.errors\.\w+: )?(?:Cannot find source directory|config directory doesn't contain)/),
    own('fatal', /^sphinx\.errors\.\w+: /),
    also('fatal', /^(?:Warning, treated as|Configuration|Extension|Theme) error(?: \(\S+\))?:$/),
    also('detail', /^(?<file>\S+\.(?:rst|md)):\d+:/),
  ],
});
