// Reads the output of a task or a script, whose command line does not say which tools it runs.

import { MOST_NAMED } from '../../model/check';
import { blindSpot, type View } from '../output/views';
import { readAnyOutput, readGeneral, readWords } from '../tools';
import type { Reading, Sighting, ToolReader } from '../tools/tool';
import { expand, type Expansion } from './expansion';
import type { Planned } from './planned';
import { hooksOnlyRewrote } from './pre-commit';
import {
  announcedCommands,
  announcesFailure,
  echoesCommands,
  isFailedGuard,
  readRunner,
  spansPackages,
  withoutPrefixes,
} from './runner-output';
import type { Said, Surroundings } from './said';
import { readSideBySide } from './side-by-side';

/** The worst of what several tools said. */
function together(readings: readonly Reading[]): Reading | undefined {
  for (const verdict of ['failed', 'not-reached', 'passed', 'empty', 'not-run'] as const) {
    const alike = readings.filter((reading) => reading.verdict === verdict);
    if (alike.length === 0) continue;
    if (alike.length === 1) return alike[0];
    const named = alike.filter(({ failedTests, files }) => failedTests || files);
    const files = named.flatMap((reading) => reading.files ?? []).slice(0, MOST_NAMED);
    return {
      verdict,
      basis: alike.some(({ basis }) => basis === 'summary') ? 'summary' : 'diagnostics',
      lines: [...new Set(alike.flatMap(({ lines }) => lines))].slice(0, 12).sort((a, b) => a - b),
      last: Math.max(...alike.map(({ last }) => last ?? 0)),
      failedTests: named.length === 1 ? named[0]!.failedTests : undefined,
      homes: named.length === 1 ? named[0]!.homes : undefined,
      files: files.length > 0 ? files : undefined,
      partial: alike.every(({ partial }) => partial),
      runs: named.length === 1 ? named[0]!.runs : undefined,
    };
  }
  return undefined;
}

const lastPrinted = (lines: readonly string[]): number => lines.findLastIndex((line) => line.trim() !== '');

/** A chain of scripts stops at its first failure, so a tool whose verdict ends the output behind `tail` speaks for all. */
function endsChain({ lines, filters, others }: View, { lines: at, partial }: Reading): boolean {
  const onlyEnd = filters.length > 0 && filters.every(({ is }) => is === 'tail') && others.length === 0;
  return onlyEnd && !partial && at.at(-1) === lastPrinted(lines);
}

function sightingsIn(view: View, { reach }: Planned, { tools, nests, opaque }: Expansion): Sighting[] {
  const { lines } = view;
  const allNamed = tools.length > 0 && !nests && !opaque;
  const sightings = allNamed ? [] : readAnyOutput(lines, reach.kind);
  for (const { reader, invocation } of tools) {
    if (sightings.some((seen) => seen.reader === reader)) continue;
    const reading = reader.read(lines, invocation);
    if (!reading) continue;
    // Another kind's pass says nothing of this task, and one tool's diagnostics can look like the next one's.
    const echoesAnother = sightings.some(
      (seen) => seen.reading.verdict === 'failed' && seen.reading.lines.includes(reading.lines[0]!),
    );
    const speaks = reach.kind !== 'test' || invocation.kind === 'test' || endsChain(view, reading);
    if (reading.verdict === 'failed' ? !echoesAnother : speaks) sightings.push({ reader, reading });
  }
  return sightings;
}

const FAILS_WHEN_EMPTY = /^[Ee]rror: |exiting with code 1$/;

/** A tool that could not start fails its task. One that found nothing to check may, or may have let the next one fail. */
function explainsFailure(
  { verdict, partial, lines: [at = 0] }: Reading,
  lines: readonly string[],
  mayGoOn: boolean,
): boolean {
  return (
    verdict === 'not-run' || (verdict === 'empty' && !partial && (!mayGoOn || FAILS_WHEN_EMPTY.test(lines[at] ?? '')))
  );
}

/** Of tasks that run side by side, one may not start while the runner blames another. */
function isBesideFailure(
  { verdict, lines: [at = 0] }: Reading,
  notice: Reading,
  tasks: Said['prefixes'] = [],
): boolean {
  const isAnothers = (line: number): boolean => tasks[line] !== undefined && tasks[line] !== tasks[at];
  return (
    verdict === 'not-run' && notice.verdict === 'failed' && tasks[at] !== undefined && notice.lines.every(isAnothers)
  );
}

/** The runner has the last word. Without it, a tool's pass is partial wherever the task may go on to more. */
function overall(
  byTools: Reading | undefined,
  byRunner: Reading | undefined,
  lines: readonly string[],
  mayGoOn: boolean,
): Reading | undefined {
  if (byRunner?.verdict === 'failed')
    return byTools && explainsFailure(byTools, lines, mayGoOn)
      ? byTools
      : together(byTools ? [byTools, byRunner] : [byRunner]);
  if (byRunner?.verdict === 'passed' && !byRunner.partial && byTools?.verdict !== 'empty') {
    return byTools?.verdict === 'passed' ? together([byTools, byRunner]) : byRunner;
  }
  const reading = byTools ?? byRunner;
  return reading?.verdict === 'passed' && mayGoOn ? { ...reading, partial: true } : reading;
}

/** A script that runs a tool several times may show only the passes, and count its failures in its last line. */
function closingFailure({ lines, others }: View): Reading | undefined {
  const at = lastPrinted(lines);
  if (others.length > 0 || at < 0 || readWords([lines[at]!])?.verdict !== 'failed') return undefined;
  return { verdict: 'failed', basis: 'diagnostics', lines: [at], last: at };
}

/** A task whose flags are out of view may fail on the warnings that its tool has counted. */
function failureSampleOf(
  reader: ToolReader | undefined,
  sightings: readonly Sighting[],
  { commands }: Expansion,
): string | undefined {
  const strict = reader?.onWarnings;
  const warned = sightings.some((seen) => seen.reader === reader && seen.reading.partial);
  const mayFail = strict && warned && (commands.length === 0 || commands.some((one) => one.includes(strict.flag)));
  return mayFail ? strict.failureSample : reader?.failureSample;
}

/** Among make's first lines, one that is no check is more likely output than a command, unless it has this shape. */
const HAS_FLAG_OR_PATH = /^(?:\.\/|[a-z][\w./-]{0,80} (?:.{0,200} )?(?:--?[a-zA-Z]|\.(?:[/ ]|$)))/;

const ANNOUNCES_COMMANDS = /^(?:npm|pnpm|yarn|bun|make|just|task)$/;

/** A runner may start any other, so of two in one output only a package manager can tell its banners from make's or just's. */
function mayBeAnothersBanner({ step }: Planned, { others }: View): boolean {
  const isGeneral = echoesCommands(step.name) || step.name === 'task';
  return others.some(
    ({ name }) => name === step.name || name === 'task' || (isGeneral && ANNOUNCES_COMMANDS.test(name)),
  );
}

export function readHidden(planned: Planned, view: View, { root, commandsOf }: Surroundings): Said {
  const { runner, reach, step } = planned;
  const { lines: printed, tasks } = runner ? withoutPrefixes(view.lines, runner) : { lines: view.lines };
  const offered = runner && !mayBeAnothersBanner(planned, view) ? announcedCommands(printed, runner) : [];
  const announced = echoesCommands(runner)
    ? offered.filter((line) => HAS_FLAG_OR_PATH.test(line) || !expand(reach, [line], root).opaque)
    : offered;
  // A filter may leave only the last of the commands that an earlier run showed in full.
  const learned = announced.length > 0 && view.filters.length === 0 ? [] : (commandsOf(planned.key) ?? []);
  const expansion = expand(reach, [...new Set([...learned, ...announced])].slice(0, 12), root);
  const { parts, firstParts, tools, nests, opaque } = expansion;
  const several = runner ? readSideBySide(printed, expansion.commands) : undefined;
  const lines = several?.lines ?? printed;
  const shown = { ...view, lines };

  const sightings = sightingsIn(shown, planned, expansion);
  const failures = sightings.filter((seen) => seen.reading.verdict === 'failed');
  const byRunner = runner ? (readRunner(printed) ?? several?.reading) : undefined;
  const mayGoOn =
    several !== undefined ||
    parts.length > 1 ||
    nests ||
    (reach.kind !== 'test' && parts.length === 0) ||
    spansPackages(runner, step.argv);
  // make's own reader only repeats the runner's notice, which a tool that could not start explains.
  const unstarted = runner === 'make' && sightings.some(({ reading }) => reading.verdict === 'not-run');
  const readings = sightings
    .filter(({ reader, reading }) => !(unstarted && reader.id === 'make' && reading.lines.length === 1 && byRunner))
    .map(({ reading }) => reading)
    .filter((one) => !byRunner || !isBesideFailure(one, byRunner, tasks));
  const known = overall(together(readings), byRunner, lines, mayGoOn);
  const closing = known?.verdict === 'passed' && !byRunner ? closingFailure(shown) : undefined;
  const reading = closing ?? known ?? readGeneral(lines);

  const readers = [...sightings, ...tools].map(({ reader }) => reader);
  const speaker = reading ? sightings.find((seen) => seen.reading.verdict === reading.verdict)?.reader : readers[0];
  const announces = announcesFailure(runner) && !step.argv.some((arg) => arg === '-s' || arg === '--silent');
  // No compiler fails without saying so, whichever one the task runs.
  const compiles = runner !== undefined && (reach.kind === 'build' || reach.kind === 'typecheck');
  // A tool that says nothing, or that said it passed, leaves nothing to explain.
  const quiet = tools.every(({ reader }) => reader.silentOnSuccess || sightings.some((seen) => seen.reader === reader));
  const understood = tools.length > 0 && quiet && !nests && (!opaque || compiles) && !several;
  const wentToEnd = announced.length > 0 && !several && sightings.some((seen) => endsChain(shown, seen.reading));
  const endsOnFailure =
    announces ||
    wentToEnd ||
    (runner !== 'pre-commit' && !several && readers.every((reader) => reader.endsOnFailure || !reader.silentOnSuccess));
  return {
    view: shown,
    reading,
    excused: runner === 'pre-commit' && reading?.verdict !== 'failed' && lines.some(isFailedGuard),
    rewrote:
      runner === 'pre-commit' &&
      planned.via === 'task' &&
      view.filters.every(({ is }) => is === 'tail' || is === 'head' || is === 'whole') &&
      failures.length === 0 &&
      hooksOnlyRewrote(lines),
    tool: speaker?.id ?? (byRunner && runner),
    kind: speaker?.kind,
    general: !known || closing !== undefined,
    habits: {
      silentOnSuccess: understood,
      failureSample:
        runner === 'pre-commit' ? '...Failed' : failureSampleOf(tools.at(-1)?.reader ?? speaker, sightings, expansion),
      endsOnFailure,
    },
    silent: understood || (announces && reach.kind !== 'test') || (compiles && !blindSpot(view, {})),
    prefixes: tasks,
    expansion,
    lastStarted: Math.max(-1, ...announced.map((one) => firstParts.get(one) ?? -1)),
    toolsSeen: [...new Set(readers.map(({ id }) => id))],
    // make only passes on another tool's failure, where there is one.
    toolsFailed: failures.map(({ reader }) => reader.id).filter((id) => id !== 'make' || failures.length === 1),
  };
}
