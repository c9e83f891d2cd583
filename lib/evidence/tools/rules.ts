import { MOST_NAMED } from '../../model/check';
import { clip } from '../../model/text';
import type { FailedTest, Invocation, Reading } from './tool';

/** What one line of output says. */
export type Says =
  /** The tool's summary of a run. */
  | 'passed'
  | 'failed'
  | 'empty'
  /** Its summary of one part of a run. */
  | 'part-passed'
  | 'part-empty'
  /** It could not start, or stopped before what it tests. Any result of the same run overrules these. */
  | 'not-run'
  | 'not-reached'
  /** It checked nothing, whatever summary it goes on to print. */
  | 'refused'
  /** A failing test or a diagnostic. A summary after it has the last word, since a log can look like one. */
  | 'finding'
  /** It fails the run even beside a green summary: a crash, a coverage threshold. */
  | 'fatal'
  /** As `fatal`, but never printed after its run's summary, so it says nothing of a run that has already closed. */
  | 'fatal-ahead'
  /** A run begins, or is under way. */
  | 'start'
  /** In watch mode: a run begins whose result replaces all before it. */
  | 'restart'
  /** It decides nothing, but names a test or a file in case the run fails. */
  | 'detail';

export interface Place {
  lines: readonly string[];
  at: number;
  invocation?: Invocation;
}

export type Decide = (match: RegExpExecArray, place: Place) => Says | undefined;

export interface Rule {
  says: Says | Decide;
  /** Starts with `^`, has no flags, and is tried on the trimmed line. Groups `test`, `file` and `home` are collected. */
  pattern: RegExp;
  /** No other tool prints such a line. */
  own: boolean;
}

const UP_TO_A_COLON = /\(\?<file>(?=\[\^(?:\\s)?:\])/;
const DRIVE = String.raw`(?:[A-Za-z]:(?=[\\/]))?`;

/** Most patterns end a `file` at a colon. On Windows it may have one after its drive all the same. */
export function withDrive(pattern: RegExp): RegExp {
  const { source } = pattern;
  return UP_TO_A_COLON.test(source) ? new RegExp(source.replace(UP_TO_A_COLON, `$&${DRIVE}`)) : pattern;
}

/** A line that gives the tool away. */
export const own = (says: Rule['says'], pattern: RegExp): Rule => ({ says, pattern: withDrive(pattern), own: true });
/** A line that counts only once the tool is known to have run. */
export const also = (says: Rule['says'], pattern: RegExp): Rule => ({ says, pattern: withDrive(pattern), own: false });

/** Rules that one tool shares with another, without claiming that one's output as its own. */
export const borrowed = (rules: readonly Rule[]): Rule[] => rules.map((rule) => ({ ...rule, own: false }));
/** For a line that would otherwise match a later rule. */
export const ignore = (pattern: RegExp): Rule => also(() => undefined, pattern);

export interface Output {
  /** The first that matches a line decides it. */
  rules: Rule[];
  /** Summary lines at most this far apart, with no finding or start between them, close the same run. */
  summarySpan?: number;
  /** Whether a summary line is the last of its run, however near the next one is. */
  endsRun?(place: Place): boolean;
  /** Where the tool names a file from another folder than the one that it runs in. */
  locate?(file: string, invocation: Invocation): string;
  /** The tests or files of a failed run that no one line gives. `lines` are that run's. */
  nameFailures?(lines: readonly string[], named: ReadonlySet<string>): { tests?: FailedTest[]; files?: string[] };
  /** For a test whose line gives neither its file nor another home. `place` is that line. */
  homeOf?(place: Place, test: string): string | undefined;
  /** Blanks the lines that look like this tool's and are known to be another's. */
  ownLines?(lines: readonly string[], invocation?: Invocation): readonly string[];
}

/** Patterns see only this much of a line, which keeps their cost linear in the output whatever it holds. */
const LINE_LIMIT = 400;
const PADDING = /([ =_!⎯-])\1{15,}/g;
const MAX_LINES = 12;
const MAX_RUNS = 100;

export function visible(line: string): string {
  if (line.length <= LINE_LIMIT) return line.trim();
  // Some harnesses claim a terminal of 1,000 columns, and tools centre their summaries in it.
  return line
    .slice(0, 5 * LINE_LIMIT)
    .replace(PADDING, '$1$1$1')
    .slice(0, LINE_LIMIT)
    .trim();
}

export function isLast({ lines, at }: Place): boolean {
  return lines.length - at < 6 && lines.slice(at + 1).every((line) => visible(line) === '');
}

/** One pattern that matches where any of these does, so that most lines cost a single test. */
export function anyOf(patterns: readonly RegExp[]): RegExp {
  const sources = patterns.map(({ source }) => source.slice(1).replace(/\(\?<[a-z]+>/g, '(?:'));
  return new RegExp(`^(?:${sources.join('|')})`);
}

interface Run {
  /** The position of the line after the run before it. */
  from: number;
  said: Partial<Record<Says, number[]>>;
  tests: Set<string>;
  homes: FailedTest[];
  files: Set<string>;
  /** The position of its latest summary line. */
  closedAt?: number;
  /** The position of its latest line about a failure. */
  last?: number;
}

const SUMMARIES: ReadonlySet<Says> = new Set(['passed', 'failed', 'empty', 'part-passed', 'part-empty']);

function continues(run: Run, says: Says, at: number, span: number): boolean {
  if (run.closedAt === undefined || says === 'fatal' || says === 'refused' || says === 'detail') return true;
  if (SUMMARIES.has(says)) return at - run.closedAt <= span;
  // Where a run is made of parts, only an explicit start begins another.
  return span === Infinity && says !== 'start';
}

function addName(names: Set<string>, name: string | undefined): void {
  if (name && names.size <= MOST_NAMED) names.add(clip(name.trim(), 200));
}

function addTest(run: Run, name: string, home: string | undefined): void {
  addName(run.tests, name);
  const test = clip(name.trim(), 200);
  if (!home || run.homes.length > MOST_NAMED) return;
  if (!run.homes.some((other) => other.test === test && other.home === home)) run.homes.push({ test, home });
}

function note(run: Run, says: Says, place: Place, { groups = {} }: RegExpExecArray, homeOf: Output['homeOf']): void {
  const { at } = place;
  const positions = (run.said[says] ??= []);
  if (positions.length < MAX_LINES) positions.push(at);
  if (SUMMARIES.has(says)) run.closedAt = at;
  if (says !== 'finding' && says !== 'detail' && says !== 'fatal' && says !== 'failed') return;
  run.last = at;
  const { test, file, home } = groups;
  if (test) addTest(run, test, home ?? file ?? homeOf?.(place, test));
  addName(run.files, file);
}

function failure(
  basis: Reading['basis'],
  lines: number[],
  { tests, homes, files, last }: Omit<Run, 'said' | 'from'>,
): Reading {
  const reading: Reading = { verdict: 'failed', basis, lines: lines.slice(0, MAX_LINES).sort((a, b) => a - b), last };
  // A list that was cut short would let a run of only those tests clear the failure.
  if (tests.size > 0 && tests.size <= MOST_NAMED) reading.failedTests = [...tests];
  if (homes.length > 0 && homes.length <= MOST_NAMED) reading.homes = homes;
  if (files.size > 0) reading.files = [...files].slice(0, MOST_NAMED);
  return reading;
}

function conclude(run: Run): Reading | undefined {
  const { said } = run;
  const summary = (verdict: Reading['verdict'], lines: number[]): Reading => ({ verdict, basis: 'summary', lines });
  const findings = said.finding ?? [];
  if (said.refused) return summary('not-run', said.refused);
  if (said.failed || said.fatal) {
    const lines = [...(said.failed ?? []).slice(0, 4), ...(said.fatal ?? []).slice(0, 4), ...findings];
    return failure(said.failed ? 'summary' : 'diagnostics', lines, run);
  }
  if (said.passed && !said.empty) {
    const lines = [...said.passed, ...(said['part-passed'] ?? [])].slice(0, MAX_LINES);
    return summary(
      'passed',
      lines.sort((a, b) => a - b),
    );
  }
  if (findings.length > 0) return failure('diagnostics', findings, run);
  if (said.empty) return summary('empty', said.empty);
  if (said['part-passed']) return { partial: true, ...summary('passed', said['part-passed']) };
  if (said['part-empty']) return { partial: true, ...summary('empty', said['part-empty']) };
  if (said['not-reached']) return summary('not-reached', said['not-reached']);
  return said['not-run'] && summary('not-run', said['not-run']);
}

/** The reading of several runs together: the worst that any of them came to, if any came to something. */
function combine(runs: Reading[]): Reading | undefined {
  if (runs.length < 2) return runs[0];
  for (const verdict of ['failed', 'not-reached', 'passed', 'empty', 'not-run'] as const) {
    const alike = runs.filter((run) => run.verdict === verdict);
    if (alike.length === 0) continue;
    const lines = alike.flatMap((run) => run.lines).slice(0, MAX_LINES);
    const basis = alike.some((run) => run.basis === 'summary') ? 'summary' : 'diagnostics';
    const names = (of: 'failedTests' | 'files'): Set<string> => new Set(alike.flatMap((run) => run[of] ?? []));
    const homes = alike.flatMap((run) => run.homes ?? []);
    const whole: Reading =
      verdict === 'failed'
        ? failure(basis, lines, { tests: names('failedTests'), homes, files: names('files'), last: alike.at(-1)!.last })
        : { verdict, basis, lines };
    return {
      ...whole,
      ...(alike.some((run) => run.partial) && { partial: true }),
      ...(runs.length <= MAX_RUNS && { runs }),
    };
  }
  return undefined;
}

export function outputReader({
  rules,
  summarySpan = 0,
  endsRun,
  locate,
  nameFailures,
  homeOf,
  ownLines,
}: Output): (lines: readonly string[], invocation?: Invocation) => Reading | undefined {
  let anyRule: RegExp | undefined;
  return (given, invocation) => {
    const lines = ownLines?.(given, invocation) ?? given;
    anyRule ??= anyOf(rules.map((rule) => rule.pattern));
    const readings: Reading[] = [];
    const open = (from: number): Run => ({ from, said: {}, tests: new Set(), homes: [], files: new Set() });
    let run = open(0);
    const close = (to: number): Reading | undefined => {
      if (nameFailures && run.last !== undefined) {
        const { tests = [], files = [] } = nameFailures(lines.slice(run.from, to), run.tests);
        for (const { test, home } of tests) addTest(run, test, home);
        for (const file of files) addName(run.files, file);
      }
      const reading = conclude(run);
      if (locate && invocation && reading?.files) reading.files = reading.files.map((file) => locate(file, invocation));
      if (reading) readings.push(reading);
      run = open(to);
      return reading;
    };
    for (let at = 0; at < lines.length; at++) {
      const line = visible(lines[at] ?? '');
      if (!anyRule.test(line)) continue;
      for (const rule of rules) {
        const match = rule.pattern.exec(line);
        if (!match) continue;
        const place = { lines, at, invocation };
        const says = typeof rule.says === 'string' ? rule.says : rule.says(match, place);
        if (!says) break;
        if (says === 'restart' || !continues(run, says, at, summarySpan)) close(at);
        if (says === 'restart') readings.length = 0;
        note(run, says === 'fatal-ahead' ? 'fatal' : says, place, match, homeOf);
        if (SUMMARIES.has(says) && endsRun?.(place)) close(at + 1);
        break;
      }
    }
    const started = run.said.start !== undefined;
    const unfinished = !close(lines.length) && started;
    const whole = combine(readings);
    // A run that began and never concluded may yet have failed.
    return unfinished && whole?.verdict !== 'failed' ? undefined : whole;
  };
}
