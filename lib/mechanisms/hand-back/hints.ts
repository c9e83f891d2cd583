import { MOST_NAMED, type Check, type Edit } from '../../model/check';
import { baseName } from '../../model/paths';
import { isTestPath } from '../../model/test-paths';
import { HINT_IDS, type Hint } from '../../model/words';
import type { Claims } from '../claims';
import { INERT } from '../diagnosis/signs';

/** What hints need to know of a turn. */
export interface TurnFacts {
  /** Failures on code without the turn's changes: under a stash, in a copy, or before the first edit. */
  baselines: Check[];
  /** Of code. */
  edits: Edit[];
  /** Every file that it changed, since a linter also reads prose and settings. */
  paths: string[];
}

const ENVIRONMENT =
  /[Oo]peration not permitted|[Pp]ermission denied|EACCES|EPERM|EADDRINUSE|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|[Cc]onnection refused|no such host|[Cc]ould not resolve host|[Nn]etwork is unreachable|failure in name resolution|No space left|[Rr]ead-only file system|Docker daemon|gpg failed to sign|cannot auto-sign|[Aa]ddress already in use|ModuleNotFoundError|command not found|Missing [A-Z]{2,30}_[A-Z]|[Ee]nv(?:ironment)? var\w{0,6}.{0,60}(?:not set|missing|required)|(?:[Mm]issing|[Ss]et) .{0,60}env(?:ironment)? var/;
const FOR_TESTS = /(?:^|\/)(?:(?:testdata|fixtures)\/|repro[^/]*$)/;

/** `cart.ts`, `cart.test.ts` and `test_cart.py` are about one thing. */
const subjectOf = (path: string): string => baseName(path).replace(/^test_|(?:[._](?:test|spec))?\.\w+$/g, '');

const blamesEnvironment = (excerpt = ''): boolean =>
  excerpt.split('\n').some((line) => ENVIRONMENT.test(line) && !INERT.test(line.trim()));

function failedAlike(failure: Check, baseline: Check): boolean {
  if (baseline.moment === failure.moment && baseline.position === failure.position) return false;
  const [now, before] = [failure.failedTests, baseline.failedTests];
  // A baseline is often run on just one of the failing tests, to see.
  if (now && before)
    return baseline.outcome === 'discarded'
      ? now.some((test) => before.includes(test))
      : now.every((test) => before.includes(test));
  return baseline.key === failure.key
    ? baseline.lines[0] === failure.lines[0] || baseline.outcome === 'discarded'
    : baseline.outcome === 'discarded' && baseline.tool === failure.tool;
}

function isOutside({ files = [] }: Check, paths: readonly string[]): boolean {
  const edited = new Set(paths.map(subjectOf));
  return files.length > 0 && files.length < MOST_NAMED && !files.some((file) => edited.has(subjectOf(file)));
}

/** Only tests had changed when it failed, so it was meant to. */
function isTestFirst(failure: Check, edits: readonly Edit[]): boolean {
  const before = edits.filter(({ index }) => index <= failure.index);
  return (
    failure.kind === 'test' &&
    before.length > 0 &&
    before.every(({ path }) => isTestPath(path) || FOR_TESTS.test(path.slice(-300)))
  );
}

/** A hint about the failures holds only if it holds of every one. */
export function hintsFor(
  { spans }: Claims,
  failures: readonly Check[],
  { baselines, edits, paths }: TurnFacts,
): Hint[] {
  const claims = new Set(spans.map(({ kind }) => kind));
  const ofAll = (holds: (failure: Check) => boolean): boolean => failures.length > 0 && failures.every(holds);
  const holding: Record<Hint, boolean> = {
    'claims-success': claims.has('done') || claims.has('tests-pass'),
    'admits-failure': claims.has('admits-failure'),
    'no-code-change': edits.length === 0,
    'baseline-failed': ofAll((failure) => baselines.some((baseline) => failedAlike(failure, baseline))),
    'outside-edits': edits.length > 0 && ofAll((failure) => isOutside(failure, paths)),
    environment: ofAll(({ outcome, excerpt }) => outcome === 'not-reached' || blamesEnvironment(excerpt)),
    'test-first': ofAll((failure) => isTestFirst(failure, edits)),
  };
  return HINT_IDS.filter((hint) => holding[hint]);
}
