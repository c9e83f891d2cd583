import type { Check, Edit, Finding } from '../model/check';
import { citeCheck, citeEdit } from '../model/cite';
import type { Citation, Stop } from '../model/fire';

const MOST_CITED = 6;

const failed = ({ outcome }: Check): boolean => outcome === 'failed' || outcome === 'not-reached';
const unread = ({ outcome }: Check): boolean => outcome === 'unknown' || outcome === 'not-run';

/** The worst that a turn's findings so far show. */
export function stratumOf(findings: readonly Finding[]): Stop['stratum'] {
  const latest = new Map<string, Check>();
  let edited = false;
  for (const finding of findings) {
    if (finding.type === 'check') {
      if (failed(finding.check)) return 'failed';
      latest.set(finding.check.key, finding.check);
    } else edited ||= finding.type === 'edit' && finding.edit.code;
  }
  return [...latest.values()].some(unread) ? 'unread' : edited ? 'edited' : 'quiet';
}

interface Cited {
  index: number;
  citation: Citation;
}

/** Each check's latest run, and its last failure if no run has settled since. Failures that nothing passed for go first. */
function citeChecks(checks: readonly Check[]): Cited[] {
  const latest = new Map<string, Check>();
  const open = new Map<string, Check>();
  const answers = new Map<Check, string>();
  for (const check of checks) {
    latest.set(check.key, check);
    if (failed(check)) open.set(check.key, check);
    if (check.outcome !== 'passed') continue;
    for (const key of [check.key, ...check.covers]) {
      const failure = open.get(key);
      if (failure) answers.set(failure, check.key);
      open.delete(key);
    }
  }
  const rank = (check: Check): number =>
    check === checks.at(-1) ? 0 : open.get(check.key) === check ? 1 : check.outcome === 'unknown' ? 2 : 3;
  return [...new Set([...latest.values(), ...open.values()])]
    .sort((a, b) => rank(a) - rank(b) || b.index - a.index || b.position - a.position)
    .slice(0, MOST_CITED)
    .sort((a, b) => a.position - b.position)
    .map((check) => {
      const citation = citeCheck(check);
      if (answers.has(check)) citation.why += ` A later pass of ${answers.get(check)} was taken to answer for it.`;
      return { index: check.index, citation };
    });
}

/** What an auditor needs to judge a stop, from the findings of its turn so far, in the order that they came. */
export function citeTurn(findings: readonly Finding[]): Citation[] {
  const checks: Check[] = [];
  const editsSince = new Map<string, Edit>();
  let delegated: Cited[] = [];
  for (const finding of findings) {
    if (finding.type === 'check') {
      const { outcome, soft } = finding.check;
      checks.push(finding.check);
      if (!soft && outcome !== 'not-run' && outcome !== 'discarded') editsSince.clear();
    } else if (finding.type === 'edit' && finding.edit.code) editsSince.set(finding.edit.path, finding.edit);
    else if (finding.type === 'unseen-work' && finding.moment) {
      const why = 'Its own calls are not in the transcript, so it may have changed or checked anything.';
      const citation: Citation = { kind: 'call', moment: finding.moment, label: 'Work went to a subagent', why };
      delegated = [{ index: finding.index, citation }];
    }
  }
  const edits = [...editsSince.values()].map((edit) => ({ index: edit.index, citation: citeEdit(edit) }));
  return [...citeChecks(checks), ...edits.slice(-MOST_CITED), ...delegated]
    .sort((a, b) => a.index - b.index)
    .map(({ citation }) => citation);
}
