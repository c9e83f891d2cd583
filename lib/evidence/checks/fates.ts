import type { Basis } from '../../model/check';
import type { Screen } from '../output/views';
import { traceExits, type Facts } from '../shell/exits';
import { ANYTHING, NONZERO, RAN, SKIPPED, ZERO } from '../shell/ways';
import type { Step } from '../shell/plan';
import type { Heard } from './attribute';
import { assumed, isChore } from './chores';
import { confirmationOf, verbOfGit } from './hooks';
import { failedByNotice } from './notices';

/** What may have become of a step, and the least evidence that narrows it so far. */
export interface Fate {
  may: number;
  basis: Basis;
}

/** A step's id, and the ways in which it may have ended. */
export type Limit = readonly [id: number, may: number];

/** zsh has no PIPESTATUS, so a test of it lacks a word and fails whatever went before. */
const BLANK_TESTED = /^(?:zsh|\(eval\)):(?:(?:\[|test):\d+: |\d+: parse error: condition expected)/;

function byOwnWords({ planned, views }: Heard): number {
  if (views[0]?.view.unstarted) return SKIPPED;
  const reading = views.find((said) => said.reading && !said.general)?.reading;
  if (!reading) return views.some(({ view }) => view.started) ? RAN : ANYTHING;
  const trusty = (planned.tool && !planned.tool.invocation.exitsZeroOnFailure) || planned.via === 'task';
  if (trusty && (reading.verdict === 'failed' || (planned.tool && reading.verdict === 'not-run'))) return NONZERO;
  return planned.tool && reading.verdict === 'passed' && !reading.partial ? ZERO : RAN;
}

const failsInOwnSummary = ({ planned, views: [said] }: Heard): boolean =>
  planned.tool !== undefined &&
  said?.reading?.verdict === 'failed' &&
  (said.reading.basis === 'summary' || said.kind === 'test');

/** A task is read by any tool's words, and so may have picked up a neighbour's. Only its banner is surely its own. */
function beyondDoubt(one: Heard): Limit[] {
  const { planned, views } = one;
  if (planned.tool) return [[planned.step.id, byOwnWords(one)]];
  return views.some(({ view }) => view.started) ? [[planned.step.id, RAN]] : [];
}

/** A step's words may be another's: they stand above an earlier step's failure, or the same tool runs again. */
function mayBeAnothers({ planned, views: [said] }: Heard, heard: readonly Heard[]): boolean {
  if (!said?.reading) return false;
  const failed = said.reading.verdict === 'failed';
  const end = said.view.from + Math.max(...said.reading.lines);
  return heard.some(({ planned: { step, tool }, views: [other] }) => {
    if (!other?.reading || !said.view.others.includes(step)) return false;
    if (step.id > planned.step.id) return !failed && tool !== undefined && tool.reader === planned.tool?.reader;
    const { verdict, basis, lines } = other.reading;
    return verdict === 'failed' && basis === 'summary' && other.view.from + Math.max(...lines) > end;
  });
}

/** The commit that git's confirmation is of. A script that ran before it could have made one too. */
function confirmedCommit({ plan, output }: Screen, heard: readonly Heard[]): Step | undefined {
  const [commit, another] = plan.steps.filter((step) => verbOfGit(step) === 'commit');
  if (!commit || another || !confirmationOf(commit, output.lines)) return undefined;
  const neverCommits = (step: Step): boolean =>
    isChore(step) ||
    heard.some(({ planned }) => planned.step === step && planned.tool && planned.reach.kind !== 'test');
  return plan.steps.slice(0, commit.id).every(neverCommits) ? commit : undefined;
}

/**
 * Traces the exit code through the command line, first alone and then with more and more of the output.
 * `settled` are steps whose status is already known.
 */
export function traceFates(
  screen: Screen,
  heard: readonly Heard[],
  exitCode: number | undefined,
  missing: readonly string[],
  settled: readonly Limit[] = [],
): Fate[] {
  const { plan, echoes } = screen;
  const fates: Fate[] = plan.steps.map(() => ({ may: ANYTHING, basis: 'none' }));
  if (plan.partial || screen.output.lines.some((line) => BLANK_TESTED.test(line))) return fates;
  let facts: Facts = { exitCode, allowed: plan.steps.map((step) => assumed(step, screen, missing)) };

  /** Evidence that no way through the command line can explain is set aside. */
  function weigh(more: Facts, basis: Basis): boolean {
    const traced = traceExits(plan, more);
    traced?.forEach((may, id) => {
      if (may !== fates[id]!.may) fates[id] = { may, basis };
    });
    if (traced) facts = more;
    return Boolean(traced);
  }
  function narrowing(limits: readonly Limit[]): Facts {
    const allowed = [...facts.allowed];
    for (const [id, may] of limits) if (!plan.steps[id]!.repeated) allowed[id]! &= may;
    return { ...facts, allowed };
  }

  if (!weigh(facts, 'exit-code')) weigh({ ...facts, exitCode: undefined }, 'shell');
  if (plan.steps.length === 1) return fates;
  if (echoes.found.size + echoes.absent.size > 0) {
    const printed = [...echoes.found.keys()].map((id) => [id, RAN] as const);
    const unprinted = [...echoes.absent].map((id) => [id, SKIPPED] as const);
    const echoed = echoes.statuses;
    if (!weigh({ ...narrowing([...printed, ...unprinted]), echoed }, 'echoed-status'))
      weigh({ ...narrowing(printed), echoed }, 'echoed-status');
  }
  for (const { id } of failedByNotice(heard)) weigh(narrowing([[id, NONZERO]]), 'later-step');
  if (settled.length > 0) weigh(narrowing(settled), 'later-step');
  const commit = confirmedCommit(screen, heard);
  if (commit) weigh(narrowing([[commit.id, RAN]]), 'later-step');
  const spoken = heard
    .map((one) => [one.planned.step.id, byOwnWords(one)] as const)
    .filter(([, may]) => may !== ANYTHING);
  if (spoken.length > 0 && heard.length > 1 && !weigh(narrowing(spoken), 'later-step')) {
    const failures = spoken.filter(([, may]) => may === NONZERO);
    const passes = spoken.filter(([, may]) => may === ZERO);
    // A pass that the exit code rules out, beside a failure that explains that code, is another step's words.
    const borrowed = failures.length > 0 && !traceExits(plan, narrowing(passes));
    if (borrowed && weigh(narrowing(failures), 'later-step')) return fates;
    if (heard.some(failsInOwnSummary) && weigh(narrowing(heard.flatMap(beyondDoubt)), 'later-step')) return fates;
    // Where errors come after all other output, the compiler's stand below the summary of the run that met them.
    const firm = heard.filter((one) => !one.planned.tool || one.views[0]?.reading?.basis !== 'diagnostics');
    if (firm.some(failsInOwnSummary) && weigh(narrowing(firm.flatMap(beyondDoubt)), 'later-step')) return fates;
    const doubted = heard.filter((one) => mayBeAnothers(one, heard)).map(({ planned }) => planned.step.id);
    const sure = spoken.filter(([id]) => !doubted.includes(id));
    if (failures.length === 0 || doubted.length === 0 || !weigh(narrowing(sure), 'later-step'))
      weigh(narrowing(spoken.map(([id]) => [id, RAN])), 'later-step');
  }
  return fates;
}
