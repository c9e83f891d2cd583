// Failures that only a strict flag brings out. A run without the flag passes with the fault still there.

import { keep, type EvidenceState, type Known, type Strictness } from '../state';
import type { Judged } from './judge';
import type { Reach } from './planned';

const MOST_STRICT = 20;

/** A run, as much of it as these rules ask about. */
interface Run {
  /** Its command, and for a task those that it was seen to run. */
  words: string;
  lines: readonly string[];
  known: Known;
}

interface Rule {
  flag: RegExp;
  /** What to call the flag, if not as it was typed. */
  name?: string;
  /** Whether a failure is of the kind that the flag finds. */
  explains(failure: Run): boolean;
  /** Whether a later run, without the flag, could not have met that failure. */
  isBlind(run: Run, failure: Known): boolean;
}

const shows = ({ lines }: Run, pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
const isTask = ({ name }: Reach): boolean => name.startsWith('task ');

/** Part of a suite is expected to fall short of the whole suite's threshold. */
const isWholeSuite = ({ reach, parts }: Known): boolean =>
  [reach, ...parts].every(
    ({ filters, targets }) =>
      filters.length === 0 && targets.every((path) => /(?:^|\/)(?:tests?|spec|src)$/.test(path)),
  );

const UNDER_THRESHOLD = /^(?:Jest: .*threshold|ERROR: Coverage |FAIL Required test coverage|Coverage test failed)/;
const coversTooLittle = (run: Run): boolean => isWholeSuite(run.known) && shows(run, UNDER_THRESHOLD);

const UNBUILT = /^error: could not compile `[^`]+` \(([^)]+)\)/;
function brokeInTestsAlone({ lines }: Run): boolean {
  const targets = lines.flatMap((line) => UNBUILT.exec(line)?.[1] ?? []);
  return targets.length > 0 && targets.every((target) => /^(?:test|example|bench) | test$/.test(target));
}

/** A count of warnings, or one in the words of a tool that does not count them. */
const WARNED =
  /(?<![\d.])[1-9]\d{0,5} [Ww]arning|^WARNING +- |: warning: .{0,300}\[-W|^ {0,9}\d+:\d+ +warning |^ {0,9}└─ \S+\.exs?:\d|^ {2}\S+\.exs?:\d/;

const MADE_AN_ERROR = /implied by `-D warnings`|\[-Werror|^E +\w*Warning: | - \w*Warning: /;

const RULES: readonly Rule[] = [
  {
    flag: /(?<= |=)--?race(?= )/,
    explains: (run) => shows(run, /^WARNING: DATA RACE|: race detected during execution/),
    isBlind: () => true,
  },
  {
    flag: /(?<= )(?:--(?:cov|cover|coverage|collect-?[Cc]overage)\b(?![.\w]{0,9}=false)|c8 |nyc )/,
    name: 'coverage',
    explains: coversTooLittle,
    // The project's settings may turn it on.
    isBlind: (run) => !shows(run, /% Stmts|^Name +Stmts |^TOTAL +\d|^Required test coverage/),
  },
  {
    // Here the project's settings did turn it on, so it holds for any run that does not turn it off.
    flag: /^(?!.* --(?:no-cov|(?:coverage|collectCoverage)[.\w]{0,9}=false))/s,
    name: 'coverage',
    explains: coversTooLittle,
    isBlind: () => true,
  },
  {
    flag: /(?<= )--(?:all-targets|tests|examples|benches)(?= )/,
    explains: brokeInTestsAlone,
    isBlind: ({ words }) => !/ (?:t|test|nextest|bench|--test|--example|--bench)[ =]/.test(words),
  },
  {
    flag: /(?<=[ =])(?:(?:-D ?|--deny[ =])warnings|--max-warnings[ =]0|-W ?error|--(?:error-on-|deny-)?warnings|--warnings-as-errors|-warnaserror)(?= )|(?<= (?:yamllint|mkdocs) .{0,200})--strict(?= )|(?<= sphinx-build .{0,200})-W(?= )/,
    explains: (run) => shows(run, WARNED) || shows(run, MADE_AN_ERROR),
    // Whether warnings are faults is for the project's own task to say. A run that finds none would pass either way.
    isBlind: (run, failure) => (!isTask(run.known.reach) || isTask(failure.reach)) && shows(run, WARNED),
  },
];

function runOf({ planned: { step }, said }: Judged, known: Known): Run {
  const words = ['', ...step.env, ...step.wrappers, step.name, ...step.argv.slice(1), ...known.commands, ''].join(' ');
  return { words, lines: said?.view.lines ?? [], known };
}

/** Call it for each run that can stand as a failure. */
export function noteStrictness(state: EvidenceState, judged: Judged, known: Known): void {
  state.strict.delete(known.key);
  if (!known.failing) return;
  const run = runOf(judged, known);
  const found: Strictness = [];
  RULES.forEach(({ flag, name, explains }, rule) => {
    const typed = flag.exec(run.words)?.[0];
    if (typed !== undefined && explains(run)) found.push([rule, name ?? typed]);
  });
  if (found.length > 0) keep(state.strict, known.key, found, MOST_STRICT);
}

function lacking({ strict }: EvidenceState, failure: Known, { words }: Run): Strictness {
  const rules = failure.failing ? strict.get(failure.key) : undefined;
  return rules?.filter(([rule]) => !RULES[rule]!.flag.test(words)) ?? [];
}

/** A task or a script that does not show all that it runs may hold the flag. */
const showsItsFlags = ({ planned }: Judged, { parts }: Known): boolean =>
  planned.via === 'tool' || (parts.length > 0 && !parts.some((part) => part.kind === 'other' || isTask(part)));

/** The flag for want of which a run says nothing of an earlier failure, if there is one. */
export function droppedFlag(state: EvidenceState, judged: Judged, known: Known, failure: Known): string | undefined {
  if (!state.strict.has(failure.key) || !showsItsFlags(judged, known)) return undefined;
  const run = runOf(judged, known);
  return lacking(state, failure, run).find(([rule]) => RULES[rule]!.isBlind(run, failure))?.[1];
}

/**
 * Most such flags are no part of a key. While their failure stands, a run without them is given a key of its own, or it
 * would take that failure's place in the ledger.
 */
export function keyBesideStricter(state: EvidenceState, judged: Judged): string {
  const { key, via } = judged.planned;
  const failure = via === 'tool' && state.strict.has(key) && state.known.get(key);
  const [first] = failure ? lacking(state, failure, runOf(judged, failure)) : [];
  return first ? `${key} (without ${first[1]})` : key;
}
