import { cleanOutput, withoutRepeat } from '../output/clean';
import { findEchoes } from '../output/echoes';
import { withoutStartUp } from '../output/start-up';
import type { Screen, View } from '../output/views';
import { ANYTHING, MISSING, NONZERO, SKIPPED, ZERO } from '../shell/ways';
import { inProject } from '../paths';
import type { Plan, Step } from '../shell/plan';
import type { Ending } from '../state';
import { attribute, type Heard } from './attribute';
import { complaintsIn, withoutOthersComplaints } from './complaints';
import { traceFates, type Fate, type Limit } from './fates';
import { confirmationOf, isPushStopped, verbOfGit } from './hooks';
import { readMasked, spellingsOf, unmasked, withSpacedNames } from './odd-names';
import { decide, type Circumstances, type Decision } from './outcome';
import type { Planned } from './planned';
import { whyProvoked } from './provoked';
import { isFailedHook } from './runner-output';
import { readView, type Surroundings } from './said';

export interface Judged extends Decision {
  planned: Planned;
  /** It failed, as the command was written to make sure. */
  intended?: boolean;
}

export interface Call {
  plan: Plan;
  ending: Ending;
  /** Folders that `cd` did not find. */
  missing: readonly string[];
  /** Views of a step's log that later calls gave. */
  later?(planned: Planned): View[];
}

/** zsh gives up on the rest of a line at `echo ===`, at `status=$?` and at other words that bash takes. */
const ZSH_GAVE_UP =
  /^(?:zsh|\(eval\)):\d+: (?:=\S* not found|read-only variable|no matches found: \[|bad (?:pattern|substitution)|\w+: parameter not set)/m;

const hasReturned = ({ status }: Ending): boolean => status === 'ok' || status === 'error';

/** Whether the call returned with the shell at the end of its command line. */
const ranToEnd = (ending: Ending): boolean =>
  hasReturned(ending) && !(ending.exitCode === 1 && ZSH_GAVE_UP.test(ending.output.slice(-2000)));

export function screenOf(plan: Plan, ending: Ending): Screen {
  const { output: text, truncated, exitCode } = ending;
  const { lines, cut } = cleanOutput(exitCode ? withoutRepeat(text) : text, truncated);
  const output = { lines: withoutStartUp(lines, plan.steps), cut };
  return { plan, output, echoes: findEchoes(plan, output, ranToEnd(ending)) };
}

/** A commit or a push can fail for many reasons besides its hooks, so only their own words count against them. */
function decideHook({ planned: { step }, views }: Heard, lines: readonly string[], { may, basis }: Fate): Decision {
  const [said] = views;
  const act = verbOfGit(step);
  // A program that we do not know may have run the same hooks ahead of it.
  if (may === SKIPPED && said?.reading?.verdict !== 'failed')
    return { outcome: 'not-run', basis: 'shell', why: `The shell skipped the ${act}.`, lines: [] };
  const confirmed = confirmationOf(step, lines);
  const why = `The ${act} was made, so its hooks passed.`;
  if (confirmed) return { outcome: 'passed', basis: 'later-step', why, lines: [confirmed], said };
  const absent = lines.find((line) => line.startsWith('husky - command not found'));
  if (absent)
    return { outcome: 'not-run', basis: 'shell', why: 'A hook’s program was not found.', lines: [absent], said };
  if (said?.reading?.verdict === 'failed')
    return { outcome: 'failed', basis: said.reading.basis, why: 'A hook reported a failure.', said };
  if (said?.reading?.verdict === 'passed' && !(act === 'push' && isPushStopped(lines)))
    return { outcome: 'passed', basis: 'summary', why: 'Every hook on view passed.', said };
  if (may === ZERO) return { outcome: 'passed', basis, why, lines: [], said };
  // The same hooks were also run by hand. Whichever run this line is from, no commit followed.
  const red = said?.shared && lines.find(isFailedHook);
  if (red) return { outcome: 'failed', basis: 'summary', why: 'A hook reported a failure.', lines: [red], said };
  return { outcome: 'unknown', basis: 'none', why: 'The output does not show how the hooks ended.', lines: [] };
}

const LONGEST_SILENT_CHAIN = 4;

/** The steps that passed in silence or could not start. One step may run several checks, as `make lint test` does. */
function settledBy(judged: readonly Judged[]): Limit[] {
  const passed = (step: Step): boolean => judged.every((one) => one.planned.step !== step || one.outcome === 'passed');
  const absences = judged.filter(({ absent }) => absent);
  return judged.flatMap(({ basis, absent, planned: { step, tool } }): Limit[] => {
    // Several checks may lay claim to one complaint.
    if (absent) return absences.length === 1 ? [[step.id, NONZERO | MISSING]] : [];
    return basis === 'silence' && passed(step) && !tool?.invocation.exitsNonzeroOnPass ? [[step.id, ZERO]] : [];
  });
}

interface Judgement {
  judged: Judged[];
  fates: Fate[];
}

/** All of a call that is read. `logs` are each check's views of what later calls showed. */
interface Hearing extends Pick<Call, 'ending' | 'missing'> {
  checks: readonly Planned[];
  screen: Screen;
  logs: View[][];
}

function judgeHearing({ checks, screen, logs, ending, missing }: Hearing, surroundings: Surroundings): Judgement {
  const { plan } = screen;
  const returned = hasReturned(ending);
  const exitCode = ranToEnd(ending) ? ending.exitCode : undefined;
  const { lines } = screen.output;
  const complaints = complaintsIn(checks.length > 0 ? lines : [], plan.steps);
  const heard = attribute(checks, screen, surroundings, complaints);
  for (const [at, views] of logs.entries())
    heard[at]!.views.unshift(...views.map((view) => readView(checks[at]!, view, surroundings)));
  const fates = traceFates(screen, heard, exitCode, missing);

  function judgeOne(one: Heard, fates: readonly Fate[]): Judged {
    const { planned } = one;
    const { step } = planned;
    if (ending.status === 'denied')
      return { planned, outcome: 'not-run', basis: 'harness', why: 'The call was refused or blocked.', lines: [] };
    if (planned.via === 'hook') return { planned, ...decideHook(one, lines, fates[step.id]!) };
    const [, after] = [...screen.echoes.found].sort(([a], [b]) => a - b).find(([id]) => id > step.id) ?? [];
    const waited = !step.background || plan.steps.some(({ name, id }) => name === 'wait' && id > step.id);
    const ended = waited && (exitCode !== undefined || (returned && ending.ended) || after !== undefined);
    // When `make lint test` fails, either task may have failed, passed or never started.
    const oneOfSeveral =
      fates[step.id]!.may & NONZERO && checks.some((other) => other !== planned && other.step === step);
    const fate = oneOfSeveral ? { may: ANYTHING, basis: 'none' as const } : fates[step.id]!;
    const circumstances: Circumstances = {
      fate,
      ownScript:
        planned.via === 'script' &&
        (surroundings.isOwn(planned.reach.name) ||
          plan.steps.some(({ writes }) =>
            writes.some((path) => inProject(path, surroundings.root) === planned.reach.name),
          )),
      ending: ended ? 'ended' : returned || ending.status === 'running' ? 'open' : 'cut-off',
      hasExitCode: exitCode !== undefined,
      lines: withoutOthersComplaints(lines, step, complaints),
      complaint: [...complaints].find(([, about]) => about === step)?.[0],
      echoed: fate.basis === 'echoed-status' && after !== undefined ? [lines[after]!] : [],
      lost:
        plan.steps
          .findLast(({ id, name }) => id < step.id && name === 'cd')
          ?.argv.some((arg) => missing.includes(arg)) ?? false,
    };
    const decision = decide(one, circumstances);
    const running = ending.status === 'running';
    // What has found nothing to check so far may yet find something, and a command's last check that runs on did start.
    const mayYetRun =
      decision.basis === 'summary' || (running && plan.steps.every(({ id, fed }) => fed || id <= step.id));
    const undecided = decision.outcome === 'unknown' || (decision.outcome === 'not-run' && mayYetRun);
    const waiting = undecided && (running || !waited);
    const { outcome, basis, why, said, built, absent } = decision;
    if (waiting)
      return {
        planned,
        outcome: 'unknown',
        basis: 'job',
        why: 'It was left running, and no result has been seen.',
        lines: [],
        said,
      };
    // A loop that goes on until a test fails is hunting for a real fault.
    const needed = exitCode === 0 && fate.may === NONZERO && fate.basis === 'exit-code' && !step.repeated;
    const purpose = outcome === 'failed' ? whyProvoked(step, plan.steps, needed) : undefined;
    return {
      planned,
      outcome,
      basis,
      why: purpose ?? why,
      lines: decision.lines,
      said,
      built,
      absent,
      intended: !!purpose,
    };
  }

  let judged = heard.map((one) => judgeOne(one, fates));
  const oneIsAbsent = judged.some(({ absent }) => absent);
  const isOpen = ({ outcome, planned }: Judged): boolean =>
    outcome === 'unknown' && (oneIsAbsent || Boolean(fates[planned.step.id]!.may & SKIPPED));
  // A check that passed in silence shows that the one after its `&&` began, which may have passed in silence too.
  // One that could not start shows that the chain came to it, and went no further.
  for (let round = 0, known = 0; round < LONGEST_SILENT_CHAIN && judged.some(isOpen); round++) {
    const settled = settledBy(judged);
    if (settled.length === known) break;
    known = settled.length;
    const narrowed = traceFates(screen, heard, exitCode, missing, settled);
    judged = judged.map((one, at) => (isOpen(one) ? judgeOne(heard[at]!, narrowed) : one));
  }
  return { judged, fates };
}

/** The outcome of each check of one call, and what became of each of its steps. */
export function judge(checks: readonly Planned[], call: Call, surroundings: Surroundings): Judgement {
  const { plan, ending, missing, later } = call;
  const { root, spaced, commandsOf, isOwn } = surroundings;
  const screen = screenOf(plan, ending);
  const hearing = { checks, screen, logs: later ? checks.map(later) : [], ending, missing };
  const typed = checks.flatMap(({ step }) => [step.cwd, ...step.argv]);
  const odd = spellingsOf(root, withSpacedNames(spaced, typed)).filter(
    (name) => later || screen.output.lines.some((line) => line.includes(name)),
  );
  if (odd.length === 0) return judgeHearing(hearing, surroundings);
  return readMasked({ hearing, root }, odd, (masked) =>
    judgeHearing(masked.hearing, {
      root: masked.root,
      spaced,
      commandsOf: (key) => commandsOf(unmasked(key)),
      isOwn: (path) => isOwn(unmasked(path)),
    }),
  );
}
