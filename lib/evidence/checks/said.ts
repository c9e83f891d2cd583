import type { Basis } from '../../model/check';
import type { OwnCheck } from '../../model/settings';
import type { CheckKind } from '../../model/words';
import type { Habits, View } from '../output/views';
import { readGeneral } from '../tools';
import type { Reading } from '../tools/tool';
import { weighCrash } from './crashes';
import { hasEnvironments, withEnvironments } from './environments';
import type { Expansion } from './expansion';
import { readHidden } from './hidden';
import type { Planned } from './planned';
import { isByPnpm } from './pnpm';
import { readCi } from './remote-ci';
import { withDigest } from './rtk';
import { readRunner } from './runner-output';

/** What a view says of one check, before any exit code is weighed. */
export interface Said {
  view: View;
  reading?: Omit<Reading, 'basis'> & { basis: Basis };
  /** What lines say that could as well be another check's. `allPassed`: they hold a pass for each of those checks. */
  shared?: { verdict: Reading['verdict']; allPassed: boolean };
  /** Another check's log is in the same lines, so stray error words are no sign of trouble. */
  amongChecks?: boolean;
  /** The part of the view that other checks in it have no claim to. */
  stretch?: { from: number; to: number };
  /** Whose words they are, and what that tool is for. */
  tool?: string;
  kind?: CheckKind;
  habits: Habits;
  /** The only failure on view is a branch guard's. */
  excused?: boolean;
  /** It is a run of hooks by hand, and those that failed on view only rewrote files. */
  rewrote?: boolean;
  /** It ends in a crash or a kill. The reading is then that crash, or none if it need not be this check's failure. */
  crashed?: boolean;
  /** rtk printed it in place of the tool's own output. */
  digested?: boolean;
  /** No output means a pass. */
  silent: boolean;
  /** The general reader's verdict, which gives way to an exit code more readily than a tool's own. */
  general?: boolean;
  /** For each line of the view, the name that a runner had put before it. */
  prefixes?: (string | undefined)[];
  /** What a task was seen to run. */
  expansion?: Expansion;
  /** The last of those parts that its runner was seen to start. */
  lastStarted?: number;
  /** Every tool that it named or whose output was seen. */
  toolsSeen?: string[];
  /** Those of them that were seen to fail. */
  toolsFailed?: string[];
}

/** A check, and what it reads in lines that other checks may read too. */
export interface Claim {
  planned: Planned;
  said: Said;
}

export interface Surroundings {
  root?: string;
  /** Names of files and folders that have a space in them. */
  spaced: readonly string[];
  /** What a task was seen to run earlier in the transcript, for when a filter hides that. */
  commandsOf(key: string): readonly string[] | undefined;
  /** Whether a file is the agent's own, made to try something. */
  isOwn(path: string): boolean;
}

export function readOwn({ pass, fail }: OwnCheck, lines: readonly string[]): Said['reading'] {
  for (const [verdict, source] of [
    ['failed', fail],
    ['passed', pass],
  ] as const) {
    const pattern = source ? new RegExp(source) : undefined;
    const at = pattern ? lines.findIndex((line) => pattern.test(line.slice(0, 1000))) : -1;
    if (at >= 0) return { verdict, basis: 'pattern', lines: [at] };
  }
  return undefined;
}

const COUNTS_ERRORS = /^(?:error TS|: error|\^error|\^?--- FAIL|\^FAIL(?:ED)?|\^?\\?\(fail\\?\))\W*$/;

/** `| grep -c 'error TS'` and `| grep … | wc -l` leave only a number. */
function readCount(said: Said): Said {
  const { view } = said;
  const grep = view.filters.find((filter) => filter.is === 'grep');
  const count = view.lines.length === 1 && /^\s*\d+$/.test(view.lines[0]!) ? Number(view.lines[0]) : undefined;
  if (!grep || grep.inverted || count === undefined || view.others.length > 0) return said;
  if (count > 0 && COUNTS_ERRORS.test(grep.source) && !grep.ignoreCase)
    return { ...said, reading: { verdict: 'failed', basis: 'diagnostics', lines: [0] } };
  const filters = view.filters.flatMap((filter) =>
    filter === grep ? { ...grep, counts: false } : filter.is === 'count' ? [] : filter,
  );
  return count === 0 ? { ...said, view: { ...view, filters } } : said;
}

export function readView(planned: Planned, view: View, surroundings: Surroundings): Said {
  const read = readLines(planned, view, surroundings);
  // A pattern of the user's has the last word, and a log from remote CI is not this program's own output.
  const final = read.reading?.basis === 'pattern' || planned.via === 'ci';
  const said = final ? read : weighCrash(withDigest(planned, read), planned.step);
  return view.filters.some((filter) => filter.is === 'count' || (filter.is === 'grep' && filter.counts))
    ? readCount(said)
    : said;
}

/** With these, a run can fail on a line that looks like no other failure, so a filter may hide it. */
const STRICTER =
  /^--(?:max-warnings|warnings-as-errors|error-on-warnings|cov-fail-under|coverageThreshold|minimumFailingSeverity)/;

/** make's own reader knows these. */
const C_TOOLS = /^(?:make|cc|ninja|cmake)$/;

function readLines(planned: Planned, view: View, surroundings: Surroundings): Said {
  const byPattern = planned.own && readOwn(planned.own, view.lines);
  if (byPattern) return { view, reading: byPattern, habits: {}, silent: false };
  if (planned.via === 'ci') return { view, reading: readCi(planned.step, view), tool: 'gh', habits: {}, silent: false };
  if (planned.via === 'probe')
    return { view, reading: readGeneral(view.lines), general: true, habits: {}, silent: false };
  if (!planned.tool) return readHidden(planned, view, surroundings);
  const { reader, invocation } = planned.tool;
  // A makefile may build with any language's tools, and is then a task like another.
  const asTask = reader.id === 'make' ? readHidden({ ...planned, runner: 'make' }, view, surroundings) : undefined;
  if (asTask?.toolsSeen!.some((id) => !C_TOOLS.test(id))) return asTask;
  // `pnpm tsc` adds a line of its own when the tool fails.
  const handedOn = isByPnpm(planned.step) || /^(?:yarn|bun)$/.test(planned.step.name);
  const byRunner = handedOn && view.others.length === 0 ? readRunner(view.lines) : undefined;
  const reading = reader.read(view.lines, invocation) ?? (byRunner?.verdict === 'failed' ? byRunner : undefined);
  const said = {
    view,
    reading,
    tool: reader.id,
    kind: invocation.kind,
    habits: invocation.goesOn ? { failureSample: reader.failureSample } : reader,
    silent: Boolean(reader.silentOnSuccess || invocation.quiet),
    toolsSeen: asTask?.toolsSeen,
  };
  if (hasEnvironments(planned.reach)) return withEnvironments(planned, said, surroundings.root);
  const strict = view.filters.length > 0 && planned.step.argv.find((arg) => STRICTER.test(arg));
  if (!strict) return said;
  const habits = {
    endsOnFailure: /warn|error/.test(strict) && reader.endsOnFailure,
    silentOnSuccess: reader.silentOnSuccess,
  };
  return { ...said, habits, reading: reading?.verdict === 'passed' ? { ...reading, partial: true } : reading };
}
