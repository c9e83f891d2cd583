// What is quoted of a check's output: its deciding lines, and the one that best says why it failed.

import { isFailure } from '../../model/check';
import { clip } from '../../model/text';
import { closesTraceback, EXCEPTION } from '../tools/python/traceback';
import { causeNear, fileAbove, NEAR, onlyAnnounces, sentenceAt, toolsCause, wordsAbove, wordsBelow } from './causes';
import { CAUSE, ownLines } from './excerpt';
import type { Judged } from './judge';
import { mayShowFailure } from './own-script';
import { isFailedHook, readRunner } from './runner-output';
import type { Said } from './said';

/** It says more of a failure than the stack or the source that follows it. */
const ERROR_LINE = /^\W{0,8}(?:\w{0,30}Error|error|ERROR|fatal|FATAL)\b/;

export interface Quotes {
  lines: string[];
  gist?: string;
}

interface Chosen extends Quotes {
  /** The file that the gist is about, where it does not name one. */
  file?: string;
}

const shown = (line: string): string => clip(line.slice(0, 1000).trim(), 240);
/** Without the rules and leaders that fill a line to the terminal's width. */
const squeezed = (line: string): string => line.replace(/([.=━─⎯_ ])\1{3,}/g, (_, mark: string) => mark.repeat(3));

/** ShellCheck begins a finding by pointing at the line above. */
const POINTER = /^\^-*\^? /;

const isNotice = (line: string): boolean => readRunner([line])?.verdict === 'failed';

const RUNNERS_OWN = /^(?:\$ |> |Finished in )/;
const LAST_WORDS = 4;

/** Where a runner's notice ends the output, these are the positions of what its task said last, in no tool's words. */
function wordsBeforeNotice({ view: { lines }, stretch, amongChecks, prefixes = [] }: Said, at: number): number[] {
  if (amongChecks && !prefixes[at]) return [];
  const notice = shown(lines[at] ?? '');
  const isLast = lines.slice(at + 1, stretch?.to).every((line) => line.trim() === '');
  if (!isLast || isFailedHook(notice) || !isNotice(notice)) return [];
  const found: number[] = [];
  for (let above = Math.max(stretch?.from ?? 0, at - NEAR.alone); above < at; above++) {
    const line = shown(lines[above]!);
    // Tasks that run side by side print among each other.
    if (line && !RUNNERS_OWN.test(line) && (prefixes[above] ?? prefixes[at]) === prefixes[at]) found.push(above);
  }
  return found.slice(-LAST_WORDS);
}

/** Of a task's last words, the line that is most likely to be its complaint. */
function complaintAmong(positions: readonly number[], quote: (at: number) => string): number | undefined {
  const left = positions.filter((at) => !/\bwarn/i.test(quote(at)) && !onlyAnnounces(quote(at)));
  if (positions.length === 1) return left[0];
  return left.find((at) => mayShowFailure(quote(at)) || /^✖ |: (?:command )?not found$/.test(quote(at)));
}

function quoteFailure(said: Said, positions: readonly number[]): Chosen {
  const quote = (at: number): string => shown(said.view.lines[at] ?? '');
  const withGist = (sentence: readonly number[], beside: readonly number[] = []): Chosen => ({
    lines: [...positions, ...beside, ...sentence].sort((a, b) => a - b).map(quote),
    gist: sentence.map(quote).reduce((lead, rest) => `${lead.replace(/:$/, '')}: ${rest}`),
    file: fileAbove(said, sentence[0]!),
  });
  const first = positions[0]!;
  const told = positions.find((at) => !onlyAnnounces(quote(at)));
  const named = said.reading?.failedTests;
  if (told === undefined && named) return { lines: positions.map(quote) };
  const cause =
    (named ? undefined : toolsCause(said, told ?? first, told === undefined || /warn/i.test(quote(told)))) ??
    (told === undefined ? causeNear(said, first) : (wordsAbove(said, told) ?? wordsBelow(said, told) ?? told));
  if (cause !== undefined) return withGist(named ? [cause] : sentenceAt(said, cause));
  const before = positions.length === 1 ? wordsBeforeNotice(said, first) : [];
  // The tool's own announcement may at least name a package or give a count.
  const toolsOwn = positions.find((at) => quote(at) !== 'FAIL' && !isNotice(quote(at)));
  return withGist([complaintAmong(before, quote) ?? toolsOwn ?? first], before);
}

/** Only its status shows that it failed, so its last words may have nothing to do with that. */
function quoteEnding(said: Said): Chosen {
  const own = ownLines(said);
  const last = own.slice(-20).filter((line) => line.trim());
  const errors = last.filter((line) => ERROR_LINE.test(line));
  if (errors.length === 0) {
    // Older Claude Code gives what went to stderr first.
    const raised = own.findLast((line, at) => EXCEPTION.test(line) && closesTraceback({ lines: own, at }));
    if (raised) errors.push(raised);
  }
  const cause = errors.length > 0 ? undefined : toolsCause(said, (said.stretch?.from ?? 0) + own.length - 1, true);
  if (cause !== undefined) return quoteFailure(said, [cause]);
  const lines = (errors.length > 0 ? errors : last).slice(-4).map(shown);
  // rtk can word an all-clear for a run that failed.
  if (said.digested && errors.length === 0) return { lines };
  if (errors.length > 0 || last.length === 1) return { lines, gist: lines[0] };
  return { lines, gist: said.view.cut ? undefined : lines.find((line) => CAUSE.test(line) || mayShowFailure(line)) };
}

function choose({ said, lines, outcome }: Judged): Chosen {
  const positions = lines ? [] : (said?.reading?.lines ?? []);
  if (said && outcome === 'failed' && !lines?.length)
    return positions.length > 0 ? quoteFailure(said, positions) : quoteEnding(said);
  const given = (lines ?? positions.map((at) => said?.view.lines[at] ?? '')).map(shown);
  return { lines: given, gist: isFailure({ outcome }) ? given[0] : undefined };
}

/** The project's folder would fill a message. Where it is the end of a longer path, it stays. */
function withoutRoot(text: string, root: string | undefined): string {
  if (!root?.startsWith('/') || root === '/') return text;
  return text.replaceAll(`${root}/`, (found: string, at: number) => (/[\w./~-]/.test(text[at - 1] ?? '') ? found : ''));
}

export function quotesOf(judged: Judged, root: string | undefined): Quotes {
  const { lines, gist, file } = choose(judged);
  const distinct = [...new Set(lines)];
  // What `grep -c` leaves is a number, which says nothing by itself.
  if (!gist || /^\d+$/.test(gist)) return { lines: distinct };
  const words = squeezed(gist).replace(POINTER, '');
  return { lines: distinct, gist: shown(withoutRoot(file ? `${file}:${words}` : words, root)) };
}
