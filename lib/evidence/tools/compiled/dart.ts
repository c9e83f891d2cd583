import { resolve } from '../../paths';
import { programName } from '../arguments';
import { defineTool, fixesUnless } from '../define';
import { also, own, type Decide } from '../rules';
import type { Invocation } from '../tool';

/** Hints fail Flutter's analysis and not Dart's. Behind a script the flags are not known, so only an error counts. */
function isFatal(severity: string | undefined, invocation: Invocation | undefined): boolean {
  if (severity === 'error' || !invocation) return severity === 'error';
  const { variant } = invocation.scope;
  if (severity === 'warning') return !variant.includes('--no-fatal-warnings');
  return (
    variant.includes('--fatal-infos') ||
    (invocation.name === 'flutter analyze' && !variant.includes('--no-fatal-infos'))
  );
}

const bySeverity: Decide = ({ groups }, { invocation }) =>
  isFatal(groups?.severity, invocation) ? 'finding' : undefined;

/** The count is of all severities, so it decides only where each of them fails the run. */
const byIssues: Decide = (_match, { invocation }) =>
  isFatal('info', invocation) && isFatal('warning', invocation) ? 'failed' : undefined;

/** Given one target, Dart names files from that folder, or from that file's. */
function placed(file: string, { name, scope: { targets } }: Invocation): string {
  const [target] = targets;
  if (name !== 'dart analyze' || !target || targets.length > 1) return file;
  return target.endsWith('.dart') ? target : resolve(target, file);
}

export const dartAnalyze = defineTool({
  id: 'dart-analyze',
  kind: 'lint',
  programs: ['dart', 'flutter'],
  subcommands: ['analyze'],
  leavesOtherChecks: true,
  flags: { values: '--format --write', variant: '--fatal-infos --no-fatal-infos --no-fatal-warnings' },
  refine: (invocation, _args, [program = '']) =>
    programName(program) === 'flutter' ? { ...invocation, name: 'flutter analyze' } : invocation,
  locate: placed,
  rules: [
    also('passed', /^No issues found!/),
    also(byIssues, /^\d+ issues? found\./),
    own(bySeverity, /^(?<severity>error|warning|info) - (?<file>[^\s:]+\.dart):\d+:\d+ - /),
    own(bySeverity, /^(?<severity>error|warning|info) • .* • (?<file>[^\s:]+\.dart):\d+:\d+ • /),
    also('not-run', /^(?:Directory or file doesn't exist: |Could not find an option named )/),
  ],
});

/** A file that does not parse is left out of the count, so a clean count is not the whole run. */
const byChanged: Decide = ({ groups }, { invocation }) => {
  if (groups?.changed === '0' || invocation?.soft) return 'part-passed';
  return invocation && 'failed';
};

export const dartFormat = defineTool({
  id: 'dart-format',
  kind: 'lint',
  subcommands: ['format'],
  leavesOtherChecks: true,
  flags: { values: '--output|-o --show --summary --language-version', variant: '--line-length|--page-width|-l=' },
  refine(invocation, args, argv) {
    const refined = fixesUnless('--set-exit-if-changed')(invocation, args, argv);
    // With its output sent elsewhere it mends nothing.
    return refined?.soft && (args.given.get('--output') ?? 'write') !== 'write' ? undefined : refined;
  },
  cause: /^Changed \S/,
  rules: [
    own(byChanged, /^Formatted \d+ files? \((?<changed>\d+) changed\) in /),
    also('empty', /^Formatted no files in /),
    also('detail', /^Changed (?<file>\S+\.dart)$/),
    own('fatal-ahead', /^Could not format because the source could not be parsed:/),
  ],
});
