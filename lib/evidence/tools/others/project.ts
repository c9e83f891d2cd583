// Tools for what surrounds a project's code: its workflows, its spelling and its manual.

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

export const mkdocsBuild = defineTool({
  id: 'mkdocs-build',
  kind: 'build',
  subcommands: ['build'],
  flags: { values: '--site-dir|-d --theme|-t', variant: '--config-file|-f=', noCheck: '-V' },
  endsOnFailure: true,
  failureSample: 'Aborted with 1 warnings in strict mode!',
  cause: /^(?:WARNING|ERROR) +- /,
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
  programs: ['sphinx-build', 'sphinx', 'sphinx.cmd.build'],
  flags: {
    values: '-d|--doctree-dir -j|--jobs -w|--warning-file -A|--html-define',
    variant: '-b|-M|--builder= -c|--conf-dir= -D|--define= -t|--tag= -W|--fail-on-warning -n|--nitpicky',
  },
  // The second word is where it writes.
  refine: (invocation, { words }) => ({ ...invocation, scope: { ...invocation.scope, targets: words.slice(0, 1) } }),
  failureSample: 'build finished with problems, 1 warning (with warnings treated as errors).',
  cause: /^\S+: (?:WARNING|ERROR|CRITICAL): /,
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

export const hugo = defineTool({
  id: 'hugo',
  kind: 'build',
  subcommands: ['', 'build'],
  flags: {
    values: '-d|--destination -b|--baseURL -t|--theme --themesDir --cacheDir --logLevel',
    variant: '-e|--environment= --config=',
    dir: '-s|--source=',
    noCheck: '-w|--watch',
  },
  // Any other word is a subcommand, such as `server`.
  refine: (invocation) => (invocation.scope.targets.length === 0 ? invocation : undefined),
  endsOnFailure: true,
  failureSample: 'ERROR error building site: …',
  cause: /^ERROR /,
  rules: [
    own('passed', /^Cleaned +[│|] +\d/),
    own('failed', /^(?:ERROR|Error:) error (?:building site|copying static files): /),
    also('not-run', /^(?:ERROR|Error:) Unable to locate config file/),
  ],
});

export const typos = defineTool({
  id: 'typos',
  kind: 'lint',
  flags: {
    values: '--format --color',
    filters: '--exclude=',
    variant: '--config|-c= --locale=',
    soft: '--write-changes|-w',
    noCheck: '-V --files --identifiers --words --dump-config= --type-list --diff',
  },
  silentOnSuccess: true,
  failureSample: 'error: `…` should be `…`',
  rules: [
    own('finding', /^(?:(?<file>[^\s:]+):\d+:\d+: )?error: `[^`]+` should be `/),
    also('detail', /^(?:╭▸|-->) (?<file>[^\s:]+):\d/),
    also('finding', /^╰╴ *━+$/),
    also('not-run', /^argument `.*` is not found$/),
  ],
});

export const codespell = defineTool({
  id: 'codespell',
  kind: 'lint',
  flags: {
    values: '-q|--quiet-level -C|--context',
    filters: '--skip|-S=',
    variant: '-L|--ignore-words-list= -I|--ignore-words= --toml= --config=',
    soft: '-w|--write-changes',
  },
  silentOnSuccess: true,
  failureSample: 'a.md:1: … ==> …',
  rules: [own('finding', /^(?<file>[^\s:]+):\d+: \S+ ==> \S/)],
});
