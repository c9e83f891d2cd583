// The closed vocabularies. They stand apart from the schemas so that hot paths need not load zod.

export const MECHANISM_IDS = ['hand-back', 'verdict', 'gate', 'diagnosis', 'lens', 'calibration'] as const;
export type MechanismId = (typeof MECHANISM_IDS)[number];

export const CHECK_KINDS = ['test', 'typecheck', 'lint', 'build', 'other'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export const OUTCOMES = ['passed', 'failed', 'not-run', 'discarded', 'not-reached', 'unknown'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const RESULT_STATUSES = ['ok', 'error', 'denied', 'interrupted', 'timeout', 'running'] as const;

export const NOTICE_SOURCES = [
  'stop-hook',
  'hook',
  'task',
  'brief',
  'interrupt',
  'error',
  'user-shell',
  'file-changed',
  'system',
] as const;

export const FIRE_VERDICTS = ['catch', 'harmless', 'noise'] as const;
export const AUDIT_VERDICTS = ['missed', 'clean'] as const;
export const VERDICTS = [...FIRE_VERDICTS, ...AUDIT_VERDICTS, 'unsure'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Hints order and filter the queue. They decide whether something fires only where settings say so. */
export const HINTS = {
  'claims-success': 'The reply claims success',
  'admits-failure': 'The reply seems to admit it',
  'no-code-change': 'The turn changed no code',
  'baseline-failed': 'A baseline run failed alike',
  'outside-edits': 'The diagnostics are outside the edited files',
  environment: 'The environment is at fault',
  'test-first': 'The test was written to fail first',
} as const;
export type Hint = keyof typeof HINTS;
export const HINT_IDS = Object.keys(HINTS) as [Hint, ...Hint[]];

/** Changes whenever the same bytes could give other events, checks or fires. Cached results are stamped with it. */
export const ENGINE_VERSION = '0.1.45';
