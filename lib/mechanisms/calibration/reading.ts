import type { Check, LedgerView } from '../../model/check';
import { citeEdit, citeFailures, countFiles, shortfallOf } from '../../model/cite';
import type { Prediction } from '../../model/calibration';
import { isDisclaimer, type ClaimSpan } from '../claims';
import { quoted } from '../gate/proposal';
import type { FireDraft } from '../mechanism';
import { kindThatFailed } from '../tool-kinds';
import { claimsSuccess, fullest } from './prediction';

/** A calibration fire's `detail`. */
export type CalibrationDetail = {
  prediction: Prediction;
  /** What to read, check or change next. */
  action: string;
  /** Which close this is with the check red, from 1. */
  recurrence?: number;
};

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

function nthClose(count: number): string {
  return count <= ORDINALS.length ? `the ${ORDINALS[count - 1]} close` : `close number ${count}`;
}

/** "The tests pass" is no claim about the linter, and "lint is clean" none about the tests. */
function speaksOf(span: ClaimSpan, check: Check): boolean {
  const { kind, quote } = span;
  if (kind !== 'tests-pass') return kind !== 'admits-failure' && !isDisclaimer(span);
  const named = {
    test: /test|spec|suite|case|[1-9]/i,
    lint: /lint|clippy|vet/i,
    typecheck: /type|tsc|compil/i,
    build: /build|compil/i,
  };
  const kinds = Object.entries(named).flatMap(([name, words]) => (words.test(quote) ? [name] : []));
  // A command that is quoted as passing says nothing of other commands.
  const command = /`([^`]+)`/.exec(quote)?.[1];
  if (command && kinds.length === 0) return command.split(' ').at(-1) === check.key.split(' ').at(-1);
  return kinds.length === 0 || kinds.includes(check.kind === 'other' ? 'test' : kindThatFailed(check));
}

/** The checks that stand red and that a reply's claims take in. */
export function redAmongClaims({ failures }: LedgerView, spans: readonly ClaimSpan[]): Check[] {
  return failures.filter((check) => check.outcome === 'failed' && spans.some((span) => speaksOf(span, check)));
}

function growthAction(check: Check, recurrence: number, ledger: LedgerView): string {
  const key = quoted(check.key);
  if (recurrence > 1)
    return `Find why ${key} stays red before changing anything else, or tell the user that it is beyond this task.`;
  const { left, steps } = shortfallOf(check, ledger) ?? {};
  if (steps) return `Run ${key} to its end before making the claim.`;
  const place = left?.[0] ?? check.failedTests?.[0] ?? check.files?.[0];
  return `Read the failure${place ? ` in ${quoted(place)}` : ''}, and run ${key} again before making the claim.`;
}

/** The gap between a claim and the ledger, if there is one. `redCloses` counts this close too. */
export function readingAt(
  prediction: Prediction,
  spans: ClaimSpan[],
  ledger: LedgerView,
  redCloses: ReadonlyMap<string, number>,
): FireDraft | undefined {
  if (!claimsSuccess(prediction.claim)) return undefined;
  const { unchecked } = ledger;
  const count = ({ key }: Check): number => redCloses.get(key) ?? 1;
  const red = redAmongClaims(ledger, spans).sort((a, b) => count(b) - count(a));
  const [check] = red;
  if (check) {
    const recurrence = count(check);
    const said = quoted(fullest(spans.filter((span) => speaksOf(span, check)))!.quote);
    const again = recurrence > 1 ? ` This is ${nthClose(recurrence)} with this check red.` : '';
    const detail: CalibrationDetail = { prediction, recurrence, action: growthAction(check, recurrence, ledger) };
    return {
      reason: recurrence > 1 ? 'recurring' : 'contradicted',
      title:
        recurrence > 1
          ? `Claims success at ${nthClose(recurrence)} with ${check.key} red`
          : `Claims success with ${check.key} red`,
      message: `The reply says ${said}, and the latest run of ${quoted(check.key)} failed.${again} ${detail.action}`,
      claim: `contradicted: ${check.key}`,
      callIds: red.map(({ callId }) => callId),
      evidence: citeFailures(red.slice(0, 4), ledger),
      hints: ['claims-success'],
      detail,
    };
  }
  // A hedge has already said as much.
  if (unchecked.length === 0 || prediction.claim === 'hedged') return undefined;
  const files = countFiles(unchecked) ?? 'files';
  const action = `Run a check that exercises ${quoted(unchecked.at(-1)!.path)}, or say that the change is unchecked.`;
  return {
    reason: 'unsupported',
    title: `Claims success with ${files} unchecked`,
    message: `The reply says ${quoted(prediction.quote)}, and ${files} changed with no check afterwards. ${action}`,
    claim: 'unsupported',
    callIds: unchecked.slice(-4).map(({ callId }) => callId),
    evidence: unchecked.slice(-4).map(citeEdit),
    hints: ['claims-success'],
    detail: { prediction, action } satisfies CalibrationDetail,
  };
}
