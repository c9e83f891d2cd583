// The part of a check's output that is kept, for a diagnosis or a reviewer to read.

import { detach, GAP } from '../../model/text';
import { visible } from '../tools/rules';
import type { Judged } from './judge';
import type { Said } from './said';

const MOST = { characters: 3000, lines: 120, inALine: 300 };
/** In a long output, an error and the lines just under it count as so many times nearer than they are. */
const ERRORS_NEARER = 10;
const UNDER_AN_ERROR = 3;

/** A line that says what went wrong. */
export const CAUSE =
  /^(?:E {2,}\S|(?:[\w.]{1,80} )?[\w.]{0,80}(?:Error|Exception)\b[^:]{0,30}: |error\b|panic: |\S+\.\w+:\d+:\d+: (?!warning|note)|\w+_test\.go:\d+: )/;

export const ownLines = ({ view, stretch }: Said): string[] =>
  stretch ? view.lines.slice(stretch.from, stretch.to) : view.lines;

const cut = (line: string): string => line.slice(0, MOST.inALine);

/** The positions of the lines around these anchors, nearest first. */
function byNearness(lines: readonly string[], anchors: readonly number[]): number[] {
  const distances = new Map<number, number>();
  for (const anchor of anchors) {
    let error = -Infinity;
    for (let at = Math.max(0, anchor - MOST.lines); at <= Math.min(lines.length - 1, anchor + MOST.lines); at++) {
      if (CAUSE.test(visible(lines[at]!))) error = at;
      const asError = at - error <= UNDER_AN_ERROR ? Math.abs(error - anchor) / ERRORS_NEARER + at - error : Infinity;
      distances.set(at, Math.min(distances.get(at) ?? Infinity, Math.abs(at - anchor), asError));
    }
  }
  return [...distances].sort(([, a], [, b]) => a - b).map(([at]) => at);
}

function asManyAsFit(lines: readonly string[], wanted: readonly number[]): string {
  const kept: number[] = [];
  let room = MOST.characters;
  for (const at of wanted.slice(0, MOST.lines)) {
    room -= cut(lines[at]!).length + `\n${GAP}\n`.length;
    if (room < 0) break;
    kept.push(at);
  }
  kept.sort((a, b) => a - b);
  return kept
    .flatMap((at, place) => (place > 0 && kept[place - 1] !== at - 1 ? [GAP, cut(lines[at]!)] : cut(lines[at]!)))
    .join('\n');
}

/** From some way above the first deciding line. If that is too much, what is nearest to a deciding line or the end. */
export function excerptOf({ said }: Judged): string | undefined {
  if (!said) return undefined;
  const lines = ownLines(said);
  const deciding =
    said.reading?.verdict === 'failed' ? said.reading.lines.map((at) => at - (said.stretch?.from ?? 0)) : [];
  // The cause often stands above the line that names the failure.
  const from = Math.max(0, Math.min((deciding[0] ?? lines.length) - 15, lines.length - 60));
  const whole = lines.length - from <= MOST.lines ? lines.slice(from).map(cut).join('\n').trim() : undefined;
  const fits = whole !== undefined && whole.length <= MOST.characters;
  const excerpt = fits ? whole : asManyAsFit(lines, byNearness(lines, [...deciding, lines.length - 1]));
  return detach(excerpt.trim()).toWellFormed() || undefined;
}
