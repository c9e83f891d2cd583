// Tools for what a project is deployed with, and for its interfaces.

import { programName } from '../arguments';
import { byCounts } from '../counts';
import { defineTool, fixesUnless, onlyWith, unlessMended, type ToolSpec } from '../define';
import { also, own, type Decide, type Rule } from '../rules';

const PLACE = also('detail', /^(?:│ +)?on (?<file>\S+\.(?:tf|tftest\.hcl)) line \d/);
const IN_TERRAFORM: Rule[] = [
  // These ask for `init` first.
  also('refused', /^(?:│ )?Error: (?:Module not installed|Missing required provider)$/),
  also('finding', /^(?:│ )?Error: \S/),
  PLACE,
];

const TERRAFORM = { programs: ['terraform', 'tofu'], failureSample: '│ Error: …' };
const FLAGS = { dir: '-chdir=', noCheck: '-help' };

const namedAsTyped: NonNullable<ToolSpec['refine']> = (invocation, { words: [verb] }, [program = '']) => ({
  ...invocation,
  name: `${programName(program)} ${verb}`,
});

export const terraformValidate = defineTool({
  ...TERRAFORM,
  id: 'terraform-validate',
  kind: 'lint',
  subcommands: ['validate'],
  flags: FLAGS,
  refine: namedAsTyped,
  rules: [
    own('passed', /^Success! The configuration is valid/),
    also('passed', /^"valid": true,$/),
    also('failed', /^"(?:valid": false|severity": "error"),$/),
    ...IN_TERRAFORM,
  ],
});

export const terraformFmt = defineTool({
  ...TERRAFORM,
  id: 'terraform-fmt',
  kind: 'lint',
  subcommands: ['fmt'],
  flags: FLAGS,
  refine: (invocation, args, argv) =>
    fixesUnless('-check', '--check')(namedAsTyped(invocation, args, argv)!, args, argv),
  silentOnSuccess: true,
  failureSample: 'main.tf',
  rules: [also(unlessMended, /^(?:(?<file>[^\s:]+\.(?:tf|tfvars|hcl))$|@@ -\d)/), ...IN_TERRAFORM],
});

export const terraformTest = defineTool({
  ...TERRAFORM,
  id: 'terraform-test',
  kind: 'test',
  subcommands: ['test'],
  flags: { ...FLAGS, values: '-var -var-file -test-directory', targets: '-filter=' },
  refine: namedAsTyped,
  rules: [
    own(byCounts, /^(?:Success|Failure)! \d+ passed, \d+ failed/),
    own('fatal-ahead', /^(?<file>\S+\.(?:tf|tofu)test\.hcl)\.{3} fail$/),
    also('finding', /^run "(?<test>[^"]+)"\.{3} fail$/),
    ...IN_TERRAFORM,
  ],
});

/** Findings below the severity that it is told to fail on are printed like the others. */
const byIssues: Decide = (_match, { invocation }) =>
  invocation?.scope.variant.some((flag) => flag.startsWith('--minimum-failure-severity')) ? undefined : 'finding';

export const tflint = defineTool({
  id: 'tflint',
  kind: 'lint',
  flags: {
    values: '-f|--format',
    filters: '--filter=',
    variant: '-c|--config= --only= --enable-rule= --disable-rule= --minimum-failure-severity=',
    dir: '--chdir=',
    soft: '--fix',
    exitsZero: '--force',
    noCheck: '-v --init --langserver',
  },
  silentOnSuccess: true,
  failureSample: '1 issue(s) found:',
  rules: [
    also(byIssues, /^(?:[1-9]\d* issue\(s\) found:$|Reference: https:\/\/github\.com\/terraform-linters\/)/),
    also(byIssues, /^(?<file>[^\s:]+\.tf):\d+:\d+: (?:Error|Warning|Notice) - /),
    also(byIssues, /^(?:Error|Warning|Notice): .* \([a-z]+_[a-z_]+\)$/),
    also('finding', /^Failed to load configurations; /),
    PLACE,
  ],
});

export const helmLint = defineTool({
  id: 'helm-lint',
  kind: 'lint',
  subcommands: ['lint'],
  leavesOtherChecks: true,
  flags: { values: '-n|--namespace', variant: '-f|--values= --set= --set-string= --strict --kube-version=' },
  refine: (invocation, { given }) => ({ ...invocation, quiet: given.has('--quiet') }),
  endsOnFailure: true,
  failureSample: 'Error: 1 chart(s) linted, 1 chart(s) failed',
  rules: [
    own('passed', /^\d+ chart\(s\) linted, 0 chart\(s\) failed$/),
    own('failed', /^Error: \d+ chart\(s\) linted, /),
    also('finding', /^\[ERROR\] \S+: /),
    also('refused', /^Error unable to check Chart\.yaml file in chart: /),
  ],
});

export const buf = defineTool({
  id: 'buf-lint',
  kind: 'lint',
  programs: ['buf'],
  subcommands: ['lint', 'build', 'breaking', 'format'],
  flags: {
    values: '--error-format -o|--output',
    targets: '--path=',
    variant: '--against= --config=',
    soft: '-w|--write',
  },
  refine(invocation, args, argv) {
    const [verb] = args.words;
    const named = { ...invocation, name: `buf ${verb}`, kind: verb === 'build' ? 'build' : 'lint' } as const;
    if (verb !== 'format' || named.soft) return named;
    return onlyWith('-d', '--diff', '--exit-code')(
      { ...named, exitsZeroOnFailure: !args.given.has('--exit-code') },
      args,
      argv,
    );
  },
  silentOnSuccess: true,
  failureSample: 'cart.proto:6:11:…',
  rules: [
    own('finding', /^(?<file>[^\s:]+\.proto):\d+:\d+:[^\s\d]/),
    also(unlessMended, /^(?:diff -u \S+\.orig (?<file>\S+\.proto)$|@@ -\d)/),
    also('not-run', /^Failure: .* had no \.proto files$/),
  ],
});
