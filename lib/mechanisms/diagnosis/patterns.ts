import { any, clip } from '../../model/text';
import type { CheckKind } from '../../model/words';
import type { Diagnosis, FailureClass } from './classes';
import { readValues } from './comparisons';
import { GO_TEST_SAYS, INERT, LAST_RESORTS, QUOTES_DATA, SIGNS, type Sign } from './signs';

const LINE_LIMIT = 300;
const MOST_LINES = 200;
const MOST_SUPPORT = 4;

/**
 * Where lines show several classes, the earliest here is taken as the cause of the rest: a missing package fails
 * assertions too, and code that does not parse has type errors.
 */
const CAUSES_FIRST: readonly Sign[0][] = [
  'missing_dependency',
  'environment',
  'timeout',
  'syntax_or_runtime_error',
  'wrong_data_structure',
  'type_error',
  'off_by_one',
  'unclear',
  'logic_error',
  'lint_or_format',
  'exception',
  'own-verdict',
  'other',
];

const OF_COMPILERS: readonly Sign[0][] = ['syntax_or_runtime_error', 'type_error'];

const LINT_FINDING = any(
  /(?:^|\.\w+:)\d+:\d+\b|\.\w+:\d+:? |\bSC\d{4}\b| lint\/\w+\/\w+|^\* (?!typecheck)\w+: \d+$/,
  /[Rr]eformat|\bformatt(?:ed|ing)\b.*[^.]$|(?:Code style|Format) issues|Formatter would have|^(?:Diff in|diff) /,
  /^\d+ \| (?:ERROR|WARNING) +\| |are incorrectly sorted|^--- \S+:before\s|^Formatted \d+ files? \([1-9]/,
  /\b[1-9]\d* (?:problem|issue|offense|error|warning)|^[\w./\\-]*\w\.\w+$/,
);

const OTHER_SIDE = /^(?:Received|[Aa]ctual|got)[\w ]{0,20}: /;

const FAILED_GO_TEST = /^\s{0,40}--- FAIL: /m;
/** Go indents what a test says. What the code under test prints, in passing tests too, stands at the margin. */
const SAID_BY_GO = /^\s|^(?:panic|fatal error):|\.go:\d|^Error: *\t/;

function linesOf(output: string): string[] {
  const printed = output.split('\n');
  const all = FAILED_GO_TEST.test(output) ? printed.filter((line) => SAID_BY_GO.test(line)) : printed;
  const ends = all.length > MOST_LINES ? [...all.slice(0, MOST_LINES / 2), ...all.slice(-MOST_LINES / 2)] : all;
  return ends.map((line) => line.slice(0, LINE_LIMIT).trim()).filter(Boolean);
}

function signOf(line: string): Sign[0] | undefined {
  if (INERT.test(line)) return undefined;
  const compiled = GO_TEST_SAYS.test(line);
  const sign = SIGNS.find(([name, pattern]) => !(compiled && OF_COMPILERS.includes(name)) && pattern.test(line))?.[0];
  return sign && sign !== 'logic_error' && QUOTES_DATA.test(line) ? 'unclear' : sign;
}

/** The class that a failed check's output shows, or undefined where patterns cannot tell. */
export function diagnoseByPatterns(output: string, kind: CheckKind = 'other'): Diagnosis | undefined {
  const lines = linesOf(output);
  const support = new Map<Sign[0], Set<string>>();
  lines.forEach((line, at) => {
    const values = line.startsWith('assert ') ? undefined : readValues(lines, at);
    const sign = values?.reading ?? signOf(line);
    if (!sign) return;
    const shown = support.get(sign) ?? new Set();
    for (const one of values?.lines ?? [line]) shown.add(one);
    if (sign === 'logic_error' && OTHER_SIDE.test(lines[at + 1] ?? '')) shown.add(lines[at + 1]!);
    support.set(sign, shown);
  });
  const diagnosis = (found: FailureClass, shown: Iterable<string>): Diagnosis => ({
    class: found,
    lines: [...shown].slice(0, MOST_SUPPORT).map((line) => clip(line, 200)),
  });

  const cause = CAUSES_FIRST.find((sign) => support.has(sign));
  const findings = kind === 'lint' ? lines.filter((line) => LINT_FINDING.test(line) && !INERT.test(line)) : [];
  // A linter runs no code, so what reads like a wrong result or a timeout is the wording of a rule.
  const ranNoCode =
    cause === undefined || ['timeout', 'unclear', 'logic_error', 'off_by_one', 'own-verdict'].includes(cause);
  if (findings.length > 0 && ranNoCode) return diagnosis('lint_or_format', findings);
  if (cause === undefined || cause === 'unclear') return undefined;
  const isLastResort = cause === 'exception' || cause === 'own-verdict';
  return diagnosis(isLastResort ? LAST_RESORTS[cause] : cause, support.get(cause) ?? []);
}
