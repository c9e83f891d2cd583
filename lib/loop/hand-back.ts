import type { CheckLedger, StandingFailure } from './ledger';
import { few, quotable } from './quote';

export type HandBackReason = 'failed-check' | 'repeat-failure' | 'not-reached' | 'look-failed' | 'stale-pass';

/** What the harness's own check found. `could-not-look` (it did not start, or timed out) says nothing. */
export interface Look {
  outcome: 'passed' | 'failed' | 'could-not-look';
  /** Its name in the ledger and in messages. */
  key?: string;
  detail?: string;
}

export interface Wording {
  /** How to run the check again. */
  recheck?: string;
  /** Added as it is. */
  note?: string;
  /** The language to reply in. */
  language?: string;
}

export interface HandBackOptions extends Wording {
  /** Keys that were still failing as an earlier turn ended. */
  failedBefore?: Iterable<string>;
  look?: Look;
  /** This turn has had its hand-back. */
  handedBack?: boolean;
}

export interface HandBack {
  reason: HandBackReason;
  /** The checks that it is about. */
  keys: string[];
  message: string;
}

export const LOOK_KEY = 'automatic check';

const FIX_OR_SAY = 'Fix the cause and run it again, or say plainly that it failed and why.';

const REQUESTS: Record<HandBackReason, string> = {
  'failed-check': FIX_OR_SAY,
  'repeat-failure':
    'It was also failing when an earlier turn ended. Look for the cause before you run it again unchanged, or say what you have tried and what you need.',
  'not-reached': 'See where it stopped and get past that, or say that the change has not been checked.',
  'look-failed': FIX_OR_SAY,
  'stale-pass': 'Run it again, or say that the change has not been checked.',
};

const name = (key: string): string => `\`${quotable(key, 120)}\``;

/** The first check gets the most room for its detail. */
function named({ key, detail }: Pick<StandingFailure, 'key' | 'detail'>, place: number = 0): string {
  const shown = detail && quotable(detail, place === 0 ? 200 : 80);
  return shown ? `${name(key)} (${shown})` : name(key);
}

function compose(reason: HandBackReason, keys: string[], fact: string, wording: Wording): HandBack {
  const parts = [
    `Before you finish: ${fact}.`,
    REQUESTS[reason],
    wording.recheck && `To run it again: ${wording.recheck}`,
    wording.note,
    'Then give your whole reply again, since it replaces the one that the user would have read.',
    wording.language && `Reply in ${wording.language}.`,
  ];
  return { reason, keys, message: parts.filter(Boolean).join('\n') };
}

/** The one message to send back when the ledger disagrees with stopping, or null. It never reads the reply. */
export function handBack(ledger: CheckLedger, options: HandBackOptions = {}): HandBack | null {
  if (options.handedBack) return null;

  const standing = ledger.standingFailures();
  const failed = standing.filter(({ reached }) => reached);
  if (failed.length > 0) {
    const before = new Set(options.failedBefore);
    const again = failed.filter(({ key }) => before.has(key));
    const ordered = [...again, ...failed.filter(({ key }) => !before.has(key))];
    const fact = `the latest run of ${few(ordered.map(named), '; ')} failed`;
    return compose(
      again.length > 0 ? 'repeat-failure' : 'failed-check',
      ordered.map(({ key }) => key),
      fact,
      options,
    );
  }
  if (standing.length > 0) {
    const fact = `${few(standing.map(named), '; ')} stopped before reaching what it tests`;
    return compose(
      'not-reached',
      standing.map(({ key }) => key),
      fact,
      options,
    );
  }

  const { look } = options;
  if (!ledger.unchecked() || look?.outcome === 'passed') return null;
  if (look?.outcome === 'failed') {
    const key = look.key ?? LOOK_KEY;
    const fact = `you ran no check after your last change, so ${named({ key, detail: look.detail })} was run for you, and it failed`;
    return compose('look-failed', [key], fact, options);
  }

  const stale = ledger.staleChecks();
  if (stale.length === 0) return null;
  const keys = stale.map(({ key }) => key);
  // The end of a long path is the part that names the file.
  const paths = [...new Set(stale.flatMap((check) => check.paths))].map((path) => name(path.slice(-100)));
  const fact = `${few(ledger.passesBehind(keys).map(name))} passed, but you then changed ${few(paths)}, and no check has run since`;
  return compose('stale-pass', keys, fact, options);
}

const STATUSES: Record<HandBackReason, string> = {
  'failed-check': 'is failing',
  'repeat-failure': 'is still failing',
  'not-reached': 'stopped short',
  'look-failed': 'failed after the last change',
  'stale-pass': 'ran before the last change',
};

/** The one line that the user sees while the agent takes its second look. */
export function recheckStatus({ reason, keys }: Pick<HandBack, 'reason' | 'keys'>): string {
  return `Taking a second look: ${quotable(keys[0] ?? 'a check', 80)} ${STATUSES[reason]}.`;
}

/** `failedBefore` for the next turn: what stands now, and what stood before and has not passed since. */
export function stillFailing(ledger: CheckLedger, failedBefore: Iterable<string> = []): string[] {
  const uncleared = [...failedBefore].filter((key) => ledger.state.runs.get(key)?.result !== 'passed');
  return [...new Set([...uncleared, ...ledger.standingFailures().map(({ key }) => key)])];
}
