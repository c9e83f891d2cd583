import { escapePattern } from '../../model/text';
import type { Facts } from '../shell/exits';
import type { Piece, Plan, Step } from '../shell/plan';
import type { Output } from './clean';

/** What the command line's own `echo`s show: where each step's output lies, which steps ran, and their statuses. */
export interface Echoes {
  /** The line that each was printed on, by step. */
  found: Map<number, number>;
  /** Those that surely printed nothing, and so did not run. */
  absent: Set<number>;
  statuses: NonNullable<Facts['echoed']>;
}

interface Template {
  pattern: RegExp;
  sources: string[];
  /** Its longest fixed text. */
  fixed: string;
  steps: Step[];
}

/** The last line of what a step prints that has anything on it. */
function tellingLine(says: readonly Piece[]): Piece[] {
  const lines: Piece[][] = [[]];
  for (const piece of says) {
    if (typeof piece !== 'string') lines.at(-1)!.push(piece);
    else piece.split('\n').forEach((text, at) => (at === 0 ? lines.at(-1)!.push(text) : lines.push([text])));
  }
  return lines.findLast((line) => line.some((piece) => (typeof piece === 'string' ? piece.trim() : piece))) ?? [];
}

function templateOf(says: readonly Piece[]): Omit<Template, 'steps'> | undefined {
  const pieces = tellingLine(says);
  const texts = pieces.filter((piece) => typeof piece === 'string');
  const sources = pieces.flatMap((piece) => (piece && typeof piece === 'object' ? [piece.status] : []));
  const unknowns = pieces.length - texts.length - sources.length;
  const fixed = texts.reduce((longest, text) => (text.trim().length > longest.length ? text.trim() : longest), '');
  if (pieces.length === 0 || pieces.length > 40 || fixed.length > 300 || unknowns > (fixed.length < 3 ? 0 : 1))
    return undefined;
  if (sources.length > 4) return undefined;
  // A status can be blank: zsh has no PIPESTATUS.
  const digits = fixed ? '(\\d{0,3})' : '(\\d{1,3})';
  const source = pieces
    .map((piece) => (piece === null ? '.*' : typeof piece === 'string' ? escapePattern(piece) : digits))
    .join('');
  // TAP and YAML hold indented rules of their own.
  const indent = /^[-=*#.]+$/.test(texts.join('')) ? '' : ' *';
  return { pattern: new RegExp(`^${indent}${source.trim()}$`), sources, fixed };
}

/** Straight, or through `head`, `tail` and their like, which drop lines and change none. */
function reachesTerminal({ out }: Step): boolean {
  if (out.to !== 'pipe') return out.to === 'terminal';
  return out.into !== undefined && /^(?:head|tail|tee|cat)$/.test(out.into.name) && reachesTerminal(out.into);
}

export function findEchoes(plan: Plan, { lines, cut }: Output, finished: boolean): Echoes {
  const statuses = new Map<number, { source: string; value: number }[]>();
  const echoes: Echoes = { found: new Map(), absent: new Set(), statuses };
  const templates = new Map<string, Template>();
  for (const step of plan.steps) {
    const template = step.says && reachesTerminal(step) && !step.background && templateOf(step.says);
    if (!template) continue;
    const same = templates.get(template.pattern.source) ?? { ...template, steps: [] };
    same.steps.push(step);
    templates.set(template.pattern.source, same);
  }

  for (const { pattern, fixed, steps } of templates.values()) {
    const holding = lines.flatMap((line, at) => (line.includes(fixed) ? [at] : []));
    const matching = holding.filter((at) => lines[at]!.length < 500 && pattern.test(lines[at]!.trimEnd()));
    // Text inside another line may be the echo behind output that ended without a newline.
    const glued = fixed === '' || holding.some((at) => lines[at]!.trimEnd().endsWith(fixed) || /\d$/.test(lines[at]!));
    if (matching.length === 0 && !glued && !cut && finished) {
      // PowerShell's escapes and flags are lost in its rewriting, so its text may have come out otherwise.
      for (const { id, out, powershell } of steps) if (out.to === 'terminal' && !powershell) echoes.absent.add(id);
    }
    // With more or fewer lines than echoes, which is whose cannot be told.
    if (matching.length !== steps.length || steps.some((step) => step.repeated)) continue;
    steps.forEach((step, order) => {
      const at = matching[order]!;
      const values = pattern.exec(lines[at]!.trimEnd())!.slice(1);
      const { sources } = templateOf(step.says!)!;
      const seen = sources.flatMap((source, place) =>
        values[place] ? [{ source, value: Number(values[place]) }] : [],
      );
      echoes.found.set(step.id, at);
      if (seen.length > 0) statuses.set(step.id, seen);
    });
  }

  const inOrder = [...echoes.found]
    .sort(([a], [b]) => a - b)
    .every(([, at], place, all) => place === 0 || all[place - 1]![1] < at);
  return inOrder ? echoes : { found: new Map(), absent: echoes.absent, statuses: new Map() };
}
