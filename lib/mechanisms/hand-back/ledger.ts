import { CheckLedger, emptyLedgerState, type LedgerState } from '../../loop/ledger';
import { isFailure, type Check, type Edit, type Finding, type LedgerView } from '../../model/check';
import { whatFailed, whatIsLeft } from '../../model/cite';

/** A turn's ledger, with the checks and edits behind its entries. Plain data. */
export interface TurnLedger {
  state: LedgerState;
  checks: Map<string, Check>;
  edits: Map<string, Edit>;
  /** By a failure's key: the latest run since that came near it and left it standing. */
  nearest: Map<string, Check>;
}

export function emptyTurnLedger(): TurnLedger {
  return { state: emptyLedgerState(), checks: new Map(), edits: new Map(), nearest: new Map() };
}

/** What is recorded in either leaves the other as it was. They share their checks and edits, which never change. */
export function copyOfLedger({ state, checks, edits, nearest }: TurnLedger): TurnLedger {
  const runs = new Map(Array.from(state.runs, ([key, run]) => [key, { ...run }]));
  return {
    state: { ...state, runs, uncheckedEdits: new Map(state.uncheckedEdits) },
    checks: new Map(checks),
    edits: new Map(edits),
    nearest: new Map(nearest),
  };
}

/** A message should name what still fails, and say why a pass since does not count. */
function recordShortfalls(turn: TurnLedger, check: Check): void {
  for (const shortfall of check.shortOf ?? []) {
    const { key, dropped } = shortfall;
    const left = whatIsLeft(shortfall);
    const [run, failure] = [turn.state.runs.get(key), turn.checks.get(key)];
    if (!run || !failure) continue;
    run.detail = left ? `yet to pass: ${left}` : [`with ${dropped}`, whatFailed(failure)].filter(Boolean).join(': ');
    turn.nearest.set(key, check);
  }
}

function recordRun(turn: TurnLedger, ledger: CheckLedger, check: Check): void {
  const { key, outcome, covers } = check;
  recordShortfalls(turn, check);
  if (outcome === 'not-run' || outcome === 'discarded' || check.soft) {
    if (check.soft && outcome !== 'not-run' && outcome !== 'discarded') ledger.recordProbe();
    for (const mended of covers) ledger.forget(mended);
    if (!turn.state.runs.has(key)) turn.checks.set(key, check);
    return;
  }
  turn.nearest.delete(key);
  turn.checks.delete(key);
  turn.checks.set(key, check);
  if (outcome === 'unknown') ledger.recordUnknown(key, { covers });
  else ledger.record(key, outcome === 'passed', whatFailed(check), { reached: outcome !== 'not-reached', covers });
}

/** A late result counts only while its run is the latest of its check, and it ran before the edits made since. */
function recordLate(turn: TurnLedger, ledger: CheckLedger, check: Check): void {
  const started = turn.checks.get(check.key);
  if (started?.moment !== check.moment || started.position !== check.position) return;
  const { runs, uncheckedEdits } = turn.state;
  const startedAt = runs.get(check.key)?.at;
  if (startedAt === undefined && !check.soft) return;
  const since = [...uncheckedEdits];
  recordRun(turn, ledger, check);
  for (const [path, stales] of since) uncheckedEdits.set(path, stales);
  const run = runs.get(check.key);
  if (run && startedAt !== undefined) run.at = startedAt;
}

export function recordFinding(turn: TurnLedger, finding: Finding): void {
  const ledger = new CheckLedger(turn.state);
  if (finding.type === 'check') (finding.check.late ? recordLate : recordRun)(turn, ledger, finding.check);
  else if (finding.type === 'edit') {
    const { path, code, stales } = finding.edit;
    turn.edits.set(path, finding.edit);
    ledger.recordEdit(path, { code, stales });
  } else if (finding.type === 'lapse') {
    for (const key of finding.keys) ledger.forget(key);
    for (const path of finding.paths ?? []) ledger.forgetEdit(path);
  } else {
    // An absent subagent may have mended anything and run anything.
    for (const key of [...turn.state.runs.keys()]) ledger.recordUnknown(key);
  }
}

/** For each failure, the run that fell short of it, or else the latest pass since of its kind. `other` may be any. */
function runsSince({ nearest }: TurnLedger, latest: readonly Check[]): Map<string, Check> {
  const since = new Map<string, Check>();
  const passes: Check[] = [];
  for (const check of latest.toReversed()) {
    const { key, kind, outcome, soft } = check;
    if (isFailure(check)) {
      const later = nearest.get(key) ?? passes.find((pass) => [kind, 'other'].includes(pass.kind) || kind === 'other');
      if (later) since.set(key, later);
    } else if (outcome === 'passed' && !soft && passes.every((pass) => pass.kind !== kind)) passes.push(check);
  }
  return since;
}

export function viewLedger(turn: TurnLedger): LedgerView {
  const ledger = new CheckLedger(turn.state);
  const edits = (paths: string[]): Edit[] => paths.map((path) => turn.edits.get(path)!);
  const stale = new Map<string, string[]>();
  for (const { key, paths } of ledger.staleChecks())
    for (const pass of ledger.passesBehind([key])) stale.set(pass, [...(stale.get(pass) ?? []), ...paths]);
  const latest = [...turn.checks.values()];
  return {
    failures: ledger.standingFailures().map(({ key }) => turn.checks.get(key)!),
    since: runsSince(turn, latest),
    stale: [...stale].map(([key, paths]) => ({ check: turn.checks.get(key)!, edits: edits([...new Set(paths)]) })),
    unchecked: edits(ledger.uncheckedPaths()),
    latest,
  };
}
