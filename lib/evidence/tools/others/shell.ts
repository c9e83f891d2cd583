import { fileAboveError } from '../above';
import { defineTool, onlyWith, unlessMended } from '../define';
import { also, own } from '../rules';

/** Its only complaint is that it was not given the files that a script takes in. A list of its codes ends the report. */
function followsNoSource(lines: readonly string[]): boolean {
  const codes = lines.flatMap((line) => /\bSC\d{4}\b/.exec(line)?.[0] ?? []);
  const ended = lines.some((line) => /\/wiki\/SC1091 |\[SC1091\]$/.test(line));
  return ended && codes.every((code) => code === 'SC1091');
}

export const shellcheck = defineTool({
  id: 'shellcheck',
  kind: 'lint',
  flags: {
    values: '--format|-f --source-path|-P',
    variant: '--severity|-S= --exclude|-e= --include|-i= --shell|-s= --enable|-o=',
    noCheck: '-V',
  },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: '   ^-- SC2086 (info): …',
  lacksProject: followsNoSource,
  cause: /^\^-*\^? SC\d+ \(error\)|^\S+:\d+:\d+: error: /,
  rules: [
    own('finding', /^In (?<file>\S+) line \d+:$/),
    own('finding', /^(?:\^-*\^? SC\d{4}\b|https:\/\/www\.shellcheck\.net\/wiki\/SC\d{4} -- )/),
    own('finding', /^(?<file>[^\s:]+):\d+:\d+: \w+: .*\[SC\d{4}\]$/),
    also('finding', /^(?:\{"comments":)?\[\{"file":/),
    also('not-run', /^\S+: .*openBinaryFile: does not exist/),
  ],
});

export const shfmt = defineTool({
  id: 'shfmt',
  kind: 'lint',
  flags: { variant: '-i|--indent= -ln|--language-dialect=', soft: '-w|--write', noCheck: '-f|--find --to-json' },
  refine(invocation, args, argv) {
    if (invocation.soft) return invocation;
    // Before 3.11, a list of files comes with exit code 0.
    return onlyWith('-d', '--diff', '-l', '--list')({ ...invocation, exitsZeroOnFailure: true }, args, argv);
  },
  silentOnSuccess: true,
  failureSample: '--- a.sh.orig',
  rules: [
    also(unlessMended, /^(?:--- (?<file>\S+)\.orig$|@@ -\d)/),
    also(unlessMended, /^(?<file>[^\s:+-][^\s:]*\.(?:(?:ba)?sh|bats))$/),
    also('finding', /^(?<file>(?:[^\s:]*\/)?[\w-]+(?:\.(?:(?:ba|z)?sh|bats))?):\d+:\d+: (?!\w+: )/),
    also('not-run', /^l?stat \S+ no such file or directory$/),
  ],
});

export const bashSyntax = defineTool({
  id: 'bash-syntax',
  name: 'bash -n',
  kind: 'lint',
  programs: ['bash', 'sh', 'zsh', 'dash'],
  refine: (invocation, _args, argv) => (argv[1] === '-n' && !argv.includes('-c') ? invocation : undefined),
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'a.sh: line 3: syntax error: unexpected end of file',
  rules: [
    also('finding', /^(?<file>[^\s:]+): ?(?:line )?\d+: (?:[Ss]yntax error|unexpected EOF|parse error|`)/),
    also(
      'not-run',
      /^(?:ba|z|da)?sh: (?:[^\s:]+: No such file or directory$|can't open input file: |\d+: cannot open )/,
    ),
  ],
});

export const fishSyntax = defineTool({
  id: 'fish-syntax',
  name: 'fish -n',
  kind: 'lint',
  programs: ['fish'],
  flags: { noCheck: '-c|--command=' },
  refine: onlyWith('-n', '--no-execute'),
  silentOnSuccess: true,
  failureSample: 'a.fish (line 3): Missing end to balance this if statement',
  rules: [
    also('finding', /^(?<file>\S+) \(line \d+\): /),
    also('finding', /^warning: Error while reading file (?<file>.+)$/),
    also('not-run', /^error: Error reading script file /),
  ],
});

export const gitDiffCheck = defineTool({
  id: 'git-diff-check',
  name: 'git diff --check',
  kind: 'lint',
  programs: ['git'],
  subcommands: ['diff'],
  flags: { values: '-c', dir: '-C=', soft: '--check', noCheck: '--quiet' },
  refine(invocation, { given }) {
    if (!given.has('--check')) return undefined;
    // These exit 1 for any difference. A path outside the repository implies `--no-index`.
    const compares =
      given.has('--no-index') || given.has('--exit-code') || invocation.scope.targets.includes('/dev/null');
    return compares ? { ...invocation, exitsNonzeroOnPass: true } : invocation;
  },
  silentOnSuccess: true,
  onlyComplaint: /^(?:fatal|error|usage): /,
  failureSample: 'a.txt:1: trailing whitespace.',
  rules: [
    also(
      'finding',
      /^(?<file>[^:]+):\d+: (?:trailing whitespace|new blank line at EOF|space before tab|indent with spaces|tab in indent|leftover conflict marker)/,
    ),
    also('not-run', /^error: Could not access '/),
  ],
});

export const yamllint = defineTool({
  id: 'yamllint',
  kind: 'lint',
  flags: { values: '--format|-f', variant: '--config-file|-c= --config-data|-d= --strict|-s', noCheck: '-v' },
  silentOnSuccess: true,
  failureSample: '  3:1       error    …',
  rules: [
    also('finding', /^(?:\d+:\d+ +error |::error file=)/),
    also('finding', /^(?<file>[^\s:]+):\d+:\d+: \[error\] /),
    fileAboveError(/^(?<file>\S+\.ya?ml)$/, /^\d+:\d+ +error .* \([a-z-]+\)$/),
  ],
});

const FAIL_FLAG = /^(?:--fail(?:-with-body)?|-[sSLkiIv]*f[sSLkiIv]*)$/;
const LOCAL_URL = /^(?:https?:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?:[:/]|$)/;

export const curl = defineTool({
  id: 'curl',
  kind: 'other',
  flags: {
    values: `-o|--output -H|--header -X|--request -d|--data --data-raw --json -w|--write-out -m|--max-time -u|--user
      --connect-timeout --retry --retry-delay -b -c -A`,
  },
  // With any other address, `curl -f` is a download far more often than a probe of the agent's own work.
  refine(invocation, { words }, argv) {
    const targets = words.filter((word) => LOCAL_URL.test(word));
    if (targets.length === 0 || !argv.some((arg) => FAIL_FLAG.test(arg))) return undefined;
    return { ...invocation, scope: { ...invocation.scope, targets } };
  },
  rules: [
    also('not-reached', /^curl: \((?:(?:6|7|28)\) |22\) The requested URL returned error: 40[137]\b)/),
    also('failed', /^curl: \((?:22|52|56)\) /),
  ],
});
