// What is quoted of a check's output: its deciding lines, and the one that best says why it failed.

import { isFailure } from '../../model/check';
import { clip } from '../../model/text';
import { closesTraceback, EXCEPTION } from '../tools/python/traceback';
import { visible } from '../tools/rules';
import { CAUSE, ownLines } from './excerpt';
import { isPushStopped } from './hooks';
import type { Judged } from './judge';
import { mayShowFailure } from './own-script';
import { isFailedHook, readRunner } from './runner-output';
import type { Said } from './said';

/** How far from a line that only announces a failure its cause is looked for. */
const NEAR = { alone: 40, amongOthers: 6 };

/** It says more of a failure than the stack or the source that follows it. */
const ERROR_LINE = /^\W{0,8}(?:\w{0,30}Error|error|ERROR|fatal|FATAL)\b/;

const COUNT =
  /^[\W_]{0,60}(?:Found |Errors +|Summary: |Total: |Tests?(?: Files| Suites)?:? +)?\d+ +(?:\w+,|fail|error|issue|problem|[Pp]ass|test(?!s leaked)|success)/;
const HEADING =
  /^(?:[=⎯!_]{3}|# Unhandled error|\(fail\) .*\(unnamed\)|FAIL(?:\s|$)|ERROR \S+$|● Test suite failed|\w+ while loading |An error occurred |error: the following (?:test|build) command |Exception during run|Vitest caught |[×✖] Some \w+ were emitted|No fixes available|In \S+ line \d+:$|\* \w+: \d+$|(?:\S+ )?[.sxEF]+(?: +\[ *\d+%\])?$)/;

/** It says that something failed, and not what or why. */
const onlyAnnounces = (line: string): boolean =>
  COUNT.test(line) || HEADING.test(line) || isPushStopped([line]) || readRunner([line])?.verdict === 'failed';

/** The position of the first error below a heading, or else above it. What stands near a mere count may be any test's log. */
function causeNear({ view: { lines, others }, stretch }: Said, at: number): number | undefined {
  if (COUNT.test(visible(lines[at]!))) return undefined;
  const isCause = (line: string): boolean => CAUSE.test(line) && !onlyAnnounces(line);
  const near = others.length > 0 ? NEAR.amongOthers : NEAR.alone;
  const [from, to] = [Math.max(stretch?.from ?? 0, at - near), Math.min(stretch?.to ?? lines.length, at + near)];
  for (let below = at + 1; below < to; below++) if (isCause(visible(lines[below]!))) return below;
  for (let above = from; above < at; above++) if (isCause(visible(lines[above]!))) return above;
  return undefined;
}

export interface Quotes {
  lines: string[];
  gist?: string;
}

const shown = (line: string): string => clip(line.slice(0, 1000).trim(), 240);
/** Without the rules and leaders that fill a line to the terminal's width. */
const squeezed = (line: string): string => line.replace(/([.=━─⎯_ ])\1{3,}/g, (_, mark: string) => mark.repeat(3));

/** ShellCheck begins a finding by pointing at the line above. */
const POINTER = /^\^-*\^? /;

/** Rust gives a finding's place on the line below its words. This is the position of those words, if `at` is a place. */
function wordsAbove({ view: { lines } }: Said, at: number): number | undefined {
  if (!shown(lines[at] ?? '').startsWith('--> ')) return undefined;
  const above = shown(lines[at - 1] ?? '');
  return /^error\b/.test(above) && !onlyAnnounces(above) ? at - 1 : undefined;
}

const HASKELL_PLACE = /^\S+\.l?hs:\S+ error:(?: \[[^\]]*\])*$/;
const OCAML_PLACE = /^File ".*, characters [\d-]+:$/;
const MOST_QUOTED_SOURCE = 14;

/** GHC and OCaml give the place first. This is the position of the words below it, if `at` is a place. */
function wordsBelow({ view: { lines } }: Said, at: number): number | undefined {
  const place = shown(lines[at] ?? '');
  if (HASKELL_PLACE.test(place)) return lines[at + 1]?.startsWith('  ') ? at + 1 : undefined;
  if (!OCAML_PLACE.test(place)) return undefined;
  const below = lines.slice(at + 1, at + MOST_QUOTED_SOURCE).findIndex((line) => /^(?:Error|File ")/.test(line));
  return lines[at + 1 + below]?.startsWith('Error') ? at + 1 + below : undefined;
}

const RUNNERS_OWN = /^(?:\$ |> |Finished in )/;
const LAST_WORDS = 4;

/** Where a runner's notice ends the output, these are the positions of what its task said last, in no tool's words. */
function wordsBeforeNotice({ view: { lines }, stretch, amongChecks, prefixes = [] }: Said, at: number): number[] {
  if (amongChecks && !prefixes[at]) return [];
  const notice = shown(lines[at] ?? '');
  const isLast = lines.slice(at + 1, stretch?.to).every((line) => line.trim() === '');
  if (!isLast || isFailedHook(notice) || readRunner([notice])?.verdict !== 'failed') return [];
  const found: number[] = [];
  for (let above = Math.max(stretch?.from ?? 0, at - NEAR.alone); above < at; above++) {
    const line = shown(lines[above]!);
    // Tasks that run side by side print among each other.
    if (line && !RUNNERS_OWN.test(line) && (prefixes[above] ?? prefixes[at]) === prefixes[at]) found.push(above);
  }
  return found.slice(-LAST_WORDS);
}

function quoteFailure(said: Said, positions: readonly number[]): Quotes {
  const quote = (some: readonly number[]): string[] => some.map((at) => shown(said.view.lines[at] ?? ''));
  const lines = quote(positions);
  const telling = lines.findIndex((line) => !onlyAnnounces(line));
  if (telling < 0 && said.reading?.failedTests) return { lines };
  const told = positions[telling];
  const cause =
    told === undefined ? causeNear(said, positions[0]!) : (wordsAbove(said, told) ?? wordsBelow(said, told));
  if (cause === undefined) {
    const before = telling < 0 && positions.length === 1 ? wordsBeforeNotice(said, positions[0]!) : [];
    return { lines: [...quote(before), ...lines], gist: lines[telling] ?? lines[0] };
  }
  return { lines: quote([...positions, cause].sort((a, b) => a - b)), gist: quote([cause])[0] };
}

/** Only its status shows that it failed, so its last words may have nothing to do with that. */
function quoteEnding(said: Said): Quotes {
  const own = ownLines(said);
  const last = own.slice(-20).filter((line) => line.trim());
  const errors = last.filter((line) => ERROR_LINE.test(line));
  if (errors.length === 0) {
    // Older Claude Code gives what went to stderr first.
    const raised = own.findLast((line, at) => EXCEPTION.test(line) && closesTraceback({ lines: own, at }));
    if (raised) errors.push(raised);
  }
  const lines = (errors.length > 0 ? errors : last).slice(-4).map(shown);
  // rtk can word an all-clear for a run that failed.
  if (said.digested && errors.length === 0) return { lines };
  if (errors.length > 0 || last.length === 1) return { lines, gist: lines[0] };
  return { lines, gist: said.view.cut ? undefined : lines.find((line) => CAUSE.test(line) || mayShowFailure(line)) };
}

function choose({ said, lines, outcome }: Judged): Quotes {
  const positions = lines ? [] : (said?.reading?.lines ?? []);
  if (said && outcome === 'failed' && !lines?.length)
    return positions.length > 0 ? quoteFailure(said, positions) : quoteEnding(said);
  const given = (lines ?? positions.map((at) => said?.view.lines[at] ?? '')).map(shown);
  return { lines: given, gist: isFailure({ outcome }) ? given[0] : undefined };
}

export function quotesOf(judged: Judged): Quotes {
  const { lines, gist } = choose(judged);
  // What `grep -c` leaves is a number, which says nothing by itself.
  return {
    lines: [...new Set(lines)],
    gist: gist && !/^\d+$/.test(gist) ? squeezed(gist).replace(POINTER, '') : undefined,
  };
}
