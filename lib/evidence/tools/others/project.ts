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
