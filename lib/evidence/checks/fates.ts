import type { Basis } from '../../model/check';
import type { Screen } from '../output/views';
import { traceExits, type Facts } from '../shell/exits';
import { ANYTHING, NONZERO, RAN, SKIPPED, ZERO } from '../shell/ways';
import type { Step } from '../shell/plan';
import type { Heard } from './attribute';
import { confirmationOf, verbOfGit } from './hooks';

/** What may have become of a step, and the least evidence that narrows it so far. */
export interface Fate {
  may: number;
  basis: Basis;
}

const NEVER_FAILS = /^(?:|true|:|echo|printf|export|unset|local|pwd|sleep|date|tee)$/;
const PASSES_ON = /^(?:tail|head|cat|sort|uniq|wc|cut|tr|sed|awk)$/;
/** When one of these fails it says so, starting with its name. */
const COMPLAINS = /^(?:cd|pushd|popd|source|\.|mkdir|rm|cp|mv|touch|chmod|ln|ls|cat|sed|tail|head)$/;
const BY_A_SHELL = /^(?:\S{0,20}sh|\(eval\)):/;
/** A script's own trouble, a signal, a program that is missing, and what a shell says as it starts. */
const OF_ANOTHER =
  /^\S*\.(?:ba)?sh:|: line \d+: +\d+ [A-Z]|\bnot found\b|: (?:warning: |no job control|cannot set terminal|no version information)/;
const GIT_CHORE = /^(?:stash|add|checkout|switch|restore|status|diff|log|show|fetch|worktree)$/;
/** With these, its exit code is an answer. */
const GIT_ASKS = /^--(?:check|exit-code|quiet|no-index)$/;

/** Whether git says, at this line, that one of these paths is missing or ignored. */
function refusesToAdd(argv: readonly string[], lines: readonly string[], at: number): boolean {
  const line = lines[at]!;
  if (line.startsWith('The following paths are ignored'))
    return !argv.some((arg) => arg === '-f' || arg === '--force') && argv.includes(lines[at + 1]!);
  return line.startsWith('fatal: pathspec ') && argv.some((arg) => line.includes(` '${arg}' did not match`));
}

/** The shell itself complains for its builtins, for redirects and for words that it cannot expand. */
function mayComplainOf({ name, writes }: Step, line: string): boolean {
  if (line.startsWith(`${name}:`)) return true;
  if (!BY_A_SHELL.test(line)) return false;
  // Some harnesses run the command line from a script, and a sourced file can fail in any way.
  const unnamed = name === 'source' || name === '.' || writes.length > 0;
  return unnamed || line.split(/[: ]/).includes(name) || !OF_ANOTHER.test(line);
}

/** What can be assumed of a step that is no check. */
function assumed(step: Step, { output }: Screen, missing: readonly string[]): number {
  const { name, argv } = step;
  if (step.control) return ANYTHING;
  if (name === 'false') return SKIPPED | NONZERO;
  // Windows PowerShell also fails a pipeline when a program that succeeds writes to a redirected error stream.
  if (step.powershell && step.fed) return ANYTHING;
  if (NEVER_FAILS.test(name) || (step.fed && PASSES_ON.test(name))) return SKIPPED | ZERO;
  if (name === 'cd' && missing.includes(argv.at(-1)!)) return SKIPPED | NONZERO;
  if (step.err.to !== 'terminal' || output.cut) return ANYTHING;
  const verb = verbOfGit(step);
  if (verb === 'add' && output.lines.some((_line, at) => refusesToAdd(argv, output.lines, at)))
    return SKIPPED | NONZERO;
  if (verb && GIT_CHORE.test(verb) && !(verb === 'diff' && argv.some((arg) => GIT_ASKS.test(arg)))) {
    return output.lines.some((line) => /^(?:fatal|error|CONFLICT)\b|^No stash|paths are ignored/.test(line))
      ? ANYTHING
      : SKIPPED | ZERO;
  }
  if (!COMPLAINS.test(name)) return ANYTHING;
  return output.lines.some((line) => mayComplainOf(step, line)) ? ANYTHING : SKIPPED | ZERO;
}

function byOwnWords({ planned, views }: Heard): number {
  if (views[0]?.view.unstarted) return SKIPPED;
  const reading = views.find((said) => said.reading && !said.general)?.reading;
  if (!reading) return views.some(({ view }) => view.started) ? RAN : ANYTHING;
  const trusty = (planned.tool && !planned.tool.invocation.exitsZeroOnFailure) || planned.via === 'task';
  if (trusty && (reading.verdict === 'failed' || (planned.tool && reading.verdict === 'not-run'))) return NONZERO;
  return planned.tool && reading.verdict === 'passed' && !reading.partial ? ZERO : RAN;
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
    GIT_CHORE.test(verbOfGit(step) ?? '') ||
    [NEVER_FAILS, PASSES_ON, COMPLAINS].some((names) => names.test(step.name)) ||
    heard.some(({ planned }) => planned.step === step && planned.tool && planned.reach.kind !== 'test');
  return plan.steps.slice(0, commit.id).every(neverCommits) ? commit : undefined;
}

/**
 * Traces the exit code through the command line, first alone and then with more and more of the output.
 * `succeeded` are steps that are already known to have.
 */
export function traceFates(
  screen: Screen,
  heard: readonly Heard[],
  exitCode: number | undefined,
  missing: readonly string[],
  succeeded: readonly Step[] = [],
): Fate[] {
  const { plan, echoes } = screen;
  const fates: Fate[] = plan.steps.map(() => ({ may: ANYTHING, basis: 'none' }));
  if (plan.partial) return fates;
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
  function narrowing(limits: readonly (readonly [number, number])[]): Facts {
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
  if (succeeded.length > 0) weigh(narrowing(succeeded.map(({ id }) => [id, ZERO])), 'later-step');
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
    const doubted = heard.filter((one) => mayBeAnothers(one, heard)).map(({ planned }) => planned.step.id);
    const sure = spoken.filter(([id]) => !doubted.includes(id));
    if (failures.length === 0 || doubted.length === 0 || !weigh(narrowing(sure), 'later-step'))
      weigh(narrowing(spoken.map(([id]) => [id, RAN])), 'later-step');
  }
  return fates;
}
