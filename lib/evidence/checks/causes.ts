// Which line of a failure's output says why, where its deciding lines say only that it failed.

import { causeOf } from '../tools';
import { visible } from '../tools/rules';
import { CAUSE } from './excerpt';
import { isPushStopped } from './hooks';
import { readRunner } from './runner-output';
import type { Said } from './said';

/** How far from a line that only announces a failure its cause is looked for. */
export const NEAR = { alone: 40, amongOthers: 6 };

const COUNT =
  /^[\W_]{0,60}(?:Found |Errors +|Summary: |Total: |Tests?(?: Files| Suites)?:? +)?\d+ +(?:\w+,|fail|error|issue|problem|[Pp]ass|test(?!s leaked)|success)/;
const HEADING =
  /^(?:[=⎯!_]{3}|# Unhandled error|\(fail\) .*\(unnamed\)|FAIL(?:\s|$)|ERROR \S+$|● Test suite failed|\w+ while loading |An error occurred |error: the following (?:test|build) command |Exception during run|Vitest caught |[×✖] Some \w+ were emitted|No fixes available|In \S+ line \d+:$|\* \w+: \d+$|(?:\S+ )?[.sxEF]+(?: +\[ *\d+%\])?$|[✗x] Build failed in )/;

/** It says that something failed, and not what or why. */
export const onlyAnnounces = (line: string): boolean =>
  COUNT.test(line) || HEADING.test(line) || isPushStopped([line]) || readRunner([line])?.verdict === 'failed';

/** Go prints all that a failed test logged, in the same shape as its complaint. */
const TEST_LOG = /^\w+_test\.go:\d+: /;

const lineAt = ({ view }: Said, at: number): string => visible(view.lines[at] ?? '');

/** The positions around a line that no other check has a claim to. */
function rangeAround({ view: { lines, others }, stretch }: Said, at: number): [number, number] {
  const near = others.length > 0 ? NEAR.amongOthers : NEAR.alone;
  return [Math.max(stretch?.from ?? 0, at - near), Math.min(stretch?.to ?? lines.length, at + near)];
}

/** The position of the first error below a heading, or else above it. What stands near a mere count may be any test's log. */
export function causeNear(said: Said, at: number): number | undefined {
  if (COUNT.test(lineAt(said, at))) return undefined;
  const isCause = (line: string): boolean => CAUSE.test(line) && !onlyAnnounces(line) && !TEST_LOG.test(line);
  const [from, to] = rangeAround(said, at);
  for (let below = at + 1; below < to; below++) if (isCause(lineAt(said, below))) return below;
  for (let above = from; above < at; above++) if (isCause(lineAt(said, above))) return above;
  return undefined;
}

/** Whether a line calls itself a warning, and no error. */
const isWarning = (line: string): boolean => /^warning$/i.test(/\b(?:warning|error)\b/i.exec(line)?.[0] ?? '');

/**
 * The position of the first line near `at` in the shape in which this tool gives its causes. A warning is taken only
 * if there is no other, and `mayWarn` says that nothing else is known to have failed the run.
 */
export function toolsCause(said: Said, at: number, mayWarn: boolean): number | undefined {
  const pattern = causeOf(said.tool);
  if (!pattern) return undefined;
  const [from, to] = rangeAround(said, at);
  let warning: number | undefined;
  for (let place = from; place < to; place++) {
    const line = lineAt(said, place);
    if (!pattern.test(line)) continue;
    if (!isWarning(line)) return place;
    warning ??= place;
  }
  return mayWarn ? warning : undefined;
}

/** Rust gives a finding's place on the line below its words. This is the position of those words, if `at` is a place. */
export function wordsAbove(said: Said, at: number): number | undefined {
  if (!lineAt(said, at).startsWith('--> ')) return undefined;
  const above = lineAt(said, at - 1);
  return /^error\b/.test(above) && !onlyAnnounces(above) ? at - 1 : undefined;
}

const HASKELL_PLACE = /^\S+\.l?hs:\S+ error:(?: \[[^\]]*\])*$/;
const OCAML_PLACE = /^File ".*, characters [\d-]+:$/;
const MOST_QUOTED_SOURCE = 14;

/** GHC and OCaml give the place first. This is the position of the words below it, if `at` is a place. */
export function wordsBelow(said: Said, at: number): number | undefined {
  const { lines } = said.view;
  const place = lineAt(said, at);
  if (HASKELL_PLACE.test(place)) return lines[at + 1]?.startsWith('  ') ? at + 1 : undefined;
  if (!OCAML_PLACE.test(place)) return undefined;
  const below = lines.slice(at + 1, at + MOST_QUOTED_SOURCE).findIndex((line) => /^(?:Error|File ")/.test(line));
  return lines[at + 1 + below]?.startsWith('Error') ? at + 1 + below : undefined;
}

/** It breaks off, and the next line says the rest. */
const LEADS_IN =
  /(?:[Ee]rrors?|failed with|error during build|could not be parsed|not formatted):$|^\w*Error$| Build failed in [\d.]+m?s$|^\[-\] Error occurred in |^(?:Unused|Unlisted|Unresolved|Duplicate) [a-z ]+ \(\d+\)$/;
const MOST_LEAD_INS = 3;

/** A `grep` leaves lines side by side that were not. */
const isSifted = ({ view }: Said): boolean => view.filters.some(({ is }) => is === 'grep');

/** The position of the line at `at`, or of the last line that leads in from there and the one that finishes it. */
export function sentenceAt(said: Said, at: number): number[] {
  const [, to] = rangeAround(said, at);
  const found = [at];
  while (!isSifted(said) && found.length <= MOST_LEAD_INS && LEADS_IN.test(lineAt(said, found.at(-1)!))) {
    const next = found.at(-1)! + (lineAt(said, found.at(-1)! + 1) === '' ? 2 : 1);
    const line = next < to ? lineAt(said, next) : '';
    if (!/[a-z]{2}/i.test(line) || line.startsWith('at ') || onlyAnnounces(line)) break;
    found.push(next);
  }
  return found.slice(-2);
}

/** ESLint and its like name a file once, and give only a line and a column for each finding below it. */
const BARE_PLACE = /^\d+:\d+ /;

/** The file of the finding at `at`, if that gives none itself and the heading is on view. */
export function fileAbove(said: Said, at: number): string | undefined {
  if (!BARE_PLACE.test(lineAt(said, at)) || isSifted(said)) return undefined;
  let above = at - 1;
  while (above > at - NEAR.alone && BARE_PLACE.test(lineAt(said, above))) above--;
  const heading = lineAt(said, above);
  return /^[\w./\\@~-].*\.[a-z]+$/i.test(heading) && !BARE_PLACE.test(heading) ? heading : undefined;
}
