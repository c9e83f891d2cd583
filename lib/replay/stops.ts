import { isFailure, type Check, type Edit, type Finding } from '../model/check';
import { citeEdit, citeOutput } from '../model/cite';
import type { Citation, Stop } from '../model/fire';

const MOST_CITED = 6;

const unread = ({ outcome }: Check): boolean => outcome === 'unknown' || outcome === 'not-run';

interface Cited {
  index: number;
  citation: Citation;
}

interface Runs {
  last?: Check;
  latest: Map<string, Check>;
  /** By key, the last failure that no pass has answered for. */
  open: Map<string, Check>;
  /** Why a failure was not held against the stop. */
  excuses: Map<Check, string>;
}

function excuse({ open, excuses }: Runs, keys: readonly string[], why: string): void {
  for (const failure of keys.flatMap((key) => open.get(key) ?? [])) excuses.set(failure, why);
}

function record(runs: Runs, check: Check): void {
  runs.last = check;
  runs.latest.set(check.key, check);
  excuse(runs, check.covers, `A later run of ${check.key} was taken to answer for it.`);
  if (isFailure(check) && check.soft) runs.excuses.set(check, 'A fixer or a one-off probe never stands as a failure.');
  else if (isFailure(check)) runs.open.set(check.key, check);
  if (check.outcome === 'passed') for (const key of [check.key, ...check.covers]) runs.open.delete(key);
}

/** Where there are too many, the last run is chosen, then open failures, then unread runs. */
function citeRuns(checks: readonly Check[], { last, open, excuses }: Runs): Cited[] {
  const rank = (check: Check): number =>
    check === last ? 0 : open.get(check.key) === check ? 1 : check.outcome === 'unknown' ? 2 : 3;
  return checks
    .toSorted((a, b) => rank(a) - rank(b) || b.index - a.index || b.position - a.position)
    .slice(0, MOST_CITED)
    .sort((a, b) => a.position - b.position)
    .map((check) => {
      const why = excuses.has(check) ? `${check.why} ${excuses.get(check)}` : check.why;
      return { index: check.index, citation: { ...citeOutput(check), why } };
    });
}

/** What an auditor needs to judge a stop, from the findings of its turn so far, in the order that they came. */
function citeTurn(findings: readonly Finding[]): Pick<Stop, 'evidence' | 'unlisted'> {
  const runs: Runs = { latest: new Map(), open: new Map(), excuses: new Map() };
  const editsSince = new Map<string, Edit>();
  let delegated: Cited[] = [];
  for (const finding of findings) {
    if (finding.type === 'check') {
      const { outcome, soft } = finding.check;
      record(runs, finding.check);
      if (!soft && outcome !== 'not-run' && outcome !== 'discarded') editsSince.clear();
    } else if (finding.type === 'edit' && finding.edit.code) editsSince.set(finding.edit.path, finding.edit);
    else if (finding.type === 'lapse') excuse(runs, finding.keys, finding.why);
    else if (finding.type === 'unseen-work' && finding.moment) {
      const why = 'Its own calls are not in the transcript, so it may have changed or checked anything.';
      const citation: Citation = { kind: 'call', moment: finding.moment, label: 'Work went to a subagent', why };
      excuse(runs, [...runs.open.keys()], 'A subagent may have mended it since.');
      delegated = [{ index: finding.index, citation }];
    }
  }
  const checks = [...new Set([...runs.latest.values(), ...runs.open.values()])];
  const edits = [...editsSince.values()].map((edit) => ({ index: edit.index, citation: citeEdit(edit) }));
  const evidence = [...citeRuns(checks, runs), ...edits.slice(-MOST_CITED), ...delegated]
    .sort((a, b) => a.index - b.index)
    .map(({ citation }) => citation);
  const unlisted = { checks: Math.max(0, checks.length - MOST_CITED), files: Math.max(0, edits.length - MOST_CITED) };
  return unlisted.checks + unlisted.files > 0 ? { evidence, unlisted } : { evidence };
}

/** Follows one turn's findings for its stops. */
interface TurnWatch {
  note(finding: Finding): void;
  /** The worst that they show so far. */
  stratum(): Stop['stratum'];
  cite(): Pick<Stop, 'evidence' | 'unlisted'>;
}

/** A `lean` one cites nothing, and so holds no finding. */
export function watchTurn(lean: boolean = false): TurnWatch {
  const findings: Finding[] = [];
  const unreadKeys = new Set<string>();
  let failed = false;
  let edited = false;
  return {
    note(finding) {
      if (!lean) findings.push(finding);
      if (finding.type === 'edit') edited ||= finding.edit.code;
      if (finding.type !== 'check') return;
      failed ||= isFailure(finding.check);
      if (unread(finding.check)) unreadKeys.add(finding.check.key);
      else unreadKeys.delete(finding.check.key);
    },
    stratum: () => (failed ? 'failed' : unreadKeys.size > 0 ? 'unread' : edited ? 'edited' : 'quiet'),
    cite: () => (lean ? { evidence: [] } : citeTurn(findings)),
  };
}
