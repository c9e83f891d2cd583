// What a failure can rest on, and a later run do without: a strict flag, or a step that can be switched off.

import { isTask, type Reach } from './planned';
import { BRANCH_GUARD } from './runner-output';

/** A run, as much of it as these rules ask about. */
export interface Run {
  /** Its command, and for a task those that it was seen to run, with a space at either end. */
  words: string;
  lines: readonly string[];
  reach: Reach;
  parts: readonly Reach[];
  /** It is a task or a script that may run more than it shows. */
  opaque: boolean;
}

interface Rule {
  /** The names of the flags or steps that a failure rests on. */
  behind(failure: Run): string[];
  /** Whether a run does without one of them. */
  lacks(run: Run, name: string): boolean;
  /** Whether such a run shows that the fault is gone all the same. */
  vouches?(run: Run, failure: Reach): boolean;
}

const shows = ({ lines }: Run, pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
const found = ({ lines }: Run, pattern: RegExp): string[] => lines.flatMap((line) => pattern.exec(line)?.[1] ?? []);

/** For what a flag turns on. It is called as it was typed, unless it is given a name. */
function turnedOn(flag: RegExp, explains: (failure: Run) => boolean, name?: string): Rule {
  return {
    behind(failure) {
      const typed = flag.exec(failure.words)?.[0];
      return typed && explains(failure) ? [name ?? typed] : [];
    },
    lacks: ({ words, opaque }) => !opaque && !flag.test(words),
  };
}

/** For what is on until a flag turns it off. */
function turnedOff(flag: RegExp, explains: (failure: Run) => boolean, name: string): Rule {
  return { behind: (failure) => (explains(failure) ? [name] : []), lacks: ({ words }) => flag.test(words) };
}

/** For steps that a failure names, and that a command can leave out by name. */
function leftOut(skipped: RegExp, failed: RegExp, same: (skipped: string, failed: string) => boolean): Rule {
  return {
    behind: (failure) => found(failure, failed),
    lacks: ({ words }, name) =>
      [...words.matchAll(skipped)].some(([, list]) => list!.split(',').some((one) => same(one, name))),
  };
}

/** Part of a suite is expected to fall short of the whole suite's threshold. */
const isWholeSuite = ({ reach, parts }: Run): boolean =>
  [reach, ...parts].every(
    ({ filters, targets }) =>
      filters.length === 0 && targets.every((path) => /(?:^|\/)(?:tests?|spec|src)$/.test(path)),
  );

const UNDER_THRESHOLD = /^(?:Jest: .*threshold|ERROR: Coverage |FAIL Required test coverage|Coverage test failed)/;
const coversTooLittle = (run: Run): boolean => isWholeSuite(run) && shows(run, UNDER_THRESHOLD);

const COVERAGE: Rule = {
  ...turnedOn(/ (?:--(?:cov|cover|coverage|collect-?[Cc]overage)\b|c8 |nyc )/, coversTooLittle, 'coverage'),
  // The project's settings may turn it on.
  vouches: (run) => shows(run, /% Stmts|^Name +Stmts |^TOTAL +\d|^Required test coverage/),
};

function brokeInTestsAlone(run: Run): boolean {
  const targets = found(run, /^error: could not compile `[^`]+` \(([^)]+)\)/);
  return targets.length > 0 && targets.every((target) => /^(?:test|example|bench) | test$/.test(target));
}

const RUST_TESTS: Rule = {
  ...turnedOn(/(?<= )--(?:all-targets|tests|examples|benches)(?= )/, brokeInTestsAlone),
  vouches: ({ words }) => / (?:t|test|nextest|bench|--test|--example|--bench)[ =]/.test(words),
};

const DENIES_WARNINGS =
  /(?<=[ =])(?:(?:-D ?|--deny[ =])warnings|--max-warnings[ =]0|-W ?error|--(?:error-on-|deny-)?warnings|--warnings-as-errors|-warnaserror)(?= )|--strict(?= )(?<= (?:yamllint|mkdocs) .{0,200})|-W(?= )(?<= sphinx-build .{0,200})/;
/** A count of warnings, or one in the words of a tool that does not count them. */
const WARNED =
  /(?<![\d.])[1-9]\d{0,5} [Ww]arning|^WARNING +- |: warning: .{0,300}\[-W|^ {0,9}\d+:\d+ +warning |^(?: {0,9}└─| ) \S+\.exs?:\d/;
const MADE_AN_ERROR = /implied by `-D warnings`|\[-Werror|^E +\w*Warning: | - \w*Warning: /;

const WARNINGS: Rule = {
  ...turnedOn(DENIES_WARNINGS, (run) => shows(run, WARNED) || shows(run, MADE_AN_ERROR)),
  // A run that finds none would pass either way. And whether they are faults is for the project's own task to say.
  vouches: (run, failure) => !shows(run, WARNED) || (isTask(run.reach) && !isTask(failure)),
};

const failsTypeCheck = (run: Run): boolean => shows(run, /^error: Type checking failed|error TS[2-9]|^Type error: /);

/** `ignoreBuildErrors` is in Next's settings, so only the output shows it. */
const nextSkipsTypes = (run: Run): boolean => shows(run, /^ {0,9}Skipping validation of types/);

const NEXT_TYPES: Rule = {
  behind: (failure) => (failsTypeCheck(failure) && !nextSkipsTypes(failure) ? ['type checking'] : []),
  lacks: (run) => !run.opaque && !run.parts.some(({ kind }) => kind === 'typecheck') && nextSkipsTypes(run),
};

export const RULES: readonly Rule[] = [
  turnedOn(/(?<=[ =])--?race(?= )/, (run) => shows(run, /^WARNING: DATA RACE|: race detected during execution/)),
  COVERAGE,
  RUST_TESTS,
  WARNINGS,
  turnedOff(/ --(?:no-cov |no-coverage |(?:coverage|collectCoverage)[.\w]{0,9}=false)/, coversTooLittle, 'coverage'),
  turnedOff(/ --?vet[ =]off /, (run) => shows(run, /^# \[\S+\]$/), 'vet'),
  turnedOff(/ --(?:no-check|noCheck) /, failsTypeCheck, 'type checking'),
  leftOut(/ SKIP=(\S+)/g, /^- hook id: (\S+)$/, (skipped, hook) => skipped === hook && !BRANCH_GUARD.test(hook)),
  leftOut(/ (?:-x|--exclude-task)[ =](\S+)/g, /^Execution failed for task ':(\S+)'/, (skipped, task) =>
    `:${task}`.endsWith(skipped.replace(/^:?/, ':')),
  ),
  leftOut(
    / -D([\w-]+)\.(?:check\.)?skip(?:=true)?(?= )/g,
    /^\[ERROR\] Failed to execute goal [\w.-]+:(?:maven-)?(\w+)(?:-maven)?-plugin:/,
    (skipped, plugin) => skipped === plugin,
  ),
  NEXT_TYPES,
];
