// How far rtk's digest of a check, and its exit code, can be taken for the tool's own.

import type { CheckKind } from '../../model/words';
import type { Step } from '../shell/plan';
import { DIGESTS, isFromRtk, KEPT_LOG } from '../tools/digests';
import { visible } from '../tools/rules';
import type { Reading } from '../tools/tool';
import type { Planned } from './planned';
import type { Said } from './said';

/** `rtk err` says this by the exit code of whatever it ran. */
const SUCCEEDED = /^(?:\[ok\]|✅) Command completed successfully \(no errors\)$/;

/** ESLint's digest counts the warnings, and leaves out that there were too many. */
function tooManyWarnings({ argv }: Step, lines: readonly string[]): Reading | undefined {
  const most = /--max-warnings[= ](\d+)/.exec(argv.join(' '))?.[1];
  const counted = (line: string): number => Number(/^ESLint: 0 errors, (\d+) warnings/.exec(line)?.[1]);
  const at = most ? lines.findIndex((line) => counted(line) > Number(most)) : -1;
  return at < 0 ? undefined : { verdict: 'failed', basis: 'summary', lines: [at], last: at };
}

/** The first digest on view that is of this check's tool or, behind a task, of its kind. */
function digestOf(
  { tool, reach }: Planned,
  lines: readonly string[],
): { reading: Reading; tool: string; kind: CheckKind; toolsSeen: string[] } | undefined {
  for (const { tools, kind, read } of DIGESTS) {
    const fits = tool ? tools.includes(tool.reader.id) : kind === reach.kind;
    const reading = fits ? read(lines) : undefined;
    const id = tool?.reader.id ?? tools[0]!;
    if (reading?.basis === 'summary') return { reading, tool: id, kind, toolsSeen: [id] };
  }
  return undefined;
}

/** Reads a view as a digest, where rtk printed it and the tool's own words are not there. */
export function withDigest(planned: Planned, said: Said): Said {
  const { step, tool, via } = planned;
  const { view, reading: own } = said;
  const named = own?.verdict === 'failed' && (own.files ?? own.failedTests);
  if (via === 'probe' || (!said.general && (named || own?.basis === 'summary'))) return said;
  const succeeded = step.wrappers.includes('rtk err') ? view.lines.findIndex((line) => SUCCEEDED.test(line)) : -1;
  if (succeeded >= 0) return { ...said, reading: { verdict: 'passed', basis: 'summary', lines: [succeeded] } };
  // A pattern that was written for the tool's own words may find nothing in the digest of a failure.
  const sifted = step.wrappers.includes('rtk') && view.filters.some(({ is }) => is === 'grep');
  if (!sifted && !view.lines.some(isFromRtk)) return said;

  const found = digestOf(planned, view.lines);
  const digested: Said = { ...said, digested: true, silent: false, habits: { endsOnFailure: true } };
  const reading = tooManyWarnings(step, view.lines) ?? found?.reading;
  if (reading?.verdict === 'failed')
    return { ...digested, ...found, toolsFailed: found ? [found.tool] : said.toolsFailed, reading, general: false };
  if (own?.verdict === 'failed') return digested;
  // The hook puts rtk in the place of a whole task. A digest among other output speaks for one step only.
  const whole = tool !== undefined || (via === 'task' && reading?.lines[0] === 0);
  if (!reading || !whole || view.lines.some((line) => KEPT_LOG.test(line))) return { ...digested, reading: undefined };
  // A filter may have cut the line about a kept log, which is all that tells some failures from a pass.
  return { ...digested, ...found, reading: { ...reading, partial: true }, general: false };
}

/** Older versions of these exit 0 whatever they ran, and 0.39 still does when golangci-lint finds something. */
const hidesFailure = ({ wrappers, name }: Step): boolean =>
  wrappers.some(
    (wrapper) => /^rtk (?:test|err|lint)$/.test(wrapper) || (wrapper === 'rtk' && name === 'golangci-lint'),
  );

/** Its count for a linter that it does not know is of the lines that hold the word "error". */
const WORD_COUNT = /^(?:✓ )?Lint: /;
/** It prints these whether the tool had nothing to check, could not start, or met code that would not load. */
const NO_REPORT = /^(?:Go test: No tests found|PASS \(0\) FAIL \(0\)|\S+ (?:output )?\(JSON parse failed: )/;

/** Whether rtk may have ended in this way although the check did not. */
export function statusMisleads(step: Step, views: readonly Said[], status: 'passed' | 'failed'): boolean {
  const lines = views.flatMap(({ digested, view }) => (digested ? view.lines.map(visible) : []));
  const shows = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  if (status === 'passed') return hidesFailure(step) || WORD_COUNT.test(lines[0] ?? '') || shows(NO_REPORT);
  // A run with no tests prints too little for its log to be kept.
  const mayBeEmpty = shows(/^(?:Pytest: No tests collected|PASS \(0\) FAIL \(0\))/);
  return mayBeEmpty ? !shows(KEPT_LOG) : shows(NO_REPORT);
}
