import type { Finding, Intent } from '../model/check';
import { correctedOutcomes } from './checks/corrections';
import { plannedHook } from './checks/hooks';
import { judge } from './checks/judge';
import { missingFolders } from './checks/not-started';
import type { Planned } from './checks/planned';
import { recogniseStep } from './checks/recognise';
import { report } from './checks/report';
import type { Surroundings } from './checks/said';
import { plannedProbe } from './checks/scripts';
import { withSpacedNames } from './checks/odd-names';
import { standingOf } from './checks/standing';
import { effectsIn, type Done } from './edits/effects';
import { recordEffect } from './edits/record';
import { isCode, isOwn } from './edits/sight';
import { thrownAway } from './edits/thrown-away';
import { logsOf } from './output/views';
import { contains, inProject, isAbsolute, isTemporary } from './paths';
import { SKIPPED, ZERO } from './shell/ways';
import { parseCommand } from './shell/parse';
import type { Plan } from './shell/plan';
import {
  folderOf,
  keep,
  type Ending,
  type EvidenceContext,
  type EvidenceState,
  type ShellCall,
  type Unsettled,
} from './state';

/** Each is weighed against the others, and reads the output anew. */
const MOST_CHECKS = 40;

/** A command line, with the checks that can be told from it alone. */
export interface Understood {
  call: ShellCall;
  plan: Plan;
  checks: Planned[];
}

export function understand(
  state: EvidenceState,
  context: EvidenceContext,
  call: ShellCall,
  missing?: readonly string[],
): Understood {
  const plan = parseCommand(call.command, { cwd: call.cwd, root: state.root, dialect: call.dialect, missing });
  if (state.root === undefined) {
    const entered = plan.steps.find(({ cwd }) => cwd !== '.')?.cwd ?? plan.cwd;
    if (isAbsolute(entered) && !/^(?:\/|\/tmp|[~$].*)$/.test(entered)) state.root = entered;
  }
  const checks: Planned[] = [];
  for (const step of plan.steps)
    for (const planned of recogniseStep(step, state.root, context.settings)) checks.push(planned);
  return { call, plan, checks };
}

export function intentOf({ plan, checks }: Understood): Intent {
  const steps = plan.steps.filter(({ argv, writes }) => argv.length + writes.length > 0);
  return {
    programs: steps.map(({ argv, cwd, env, writes, stdin }) => ({ argv, cwd, env, writes, stdin })),
    checkKeys: checks.map(({ key }) => key),
  };
}

export function surroundingsOf(state: EvidenceState): Surroundings {
  return {
    root: state.root,
    spaced: state.spaced,
    commandsOf: (key) => state.known.get(key)?.commands,
    isOwn: (path) => isOwn(state, path),
  };
}

function followShell(
  state: EvidenceState,
  context: EvidenceContext,
  { call, plan }: Understood,
  { status, output }: Ending,
): void {
  const moved = plan.cwd !== folderOf(state, call.agent);
  if (!context.head.persistentShell || !moved || status === 'denied' || status === 'running') return;
  const reset = output.slice(-500).includes('Shell cwd was reset to ');
  // Claude Code notes where bash has gone only if the command succeeds.
  const stayed = status === 'error' && call.dialect !== 'powershell' && context.head.format.startsWith('claude-code');
  keep(state.folders, call.agent ?? '', reset ? (state.root ?? '.') : stayed ? call.cwd : plan.cwd, 50);
}

/** The checks that only the output or the turn so far can tell: git's hooks, and tries of code that has just changed. */
function withOccasional(
  state: EvidenceState,
  { plan, checks }: Understood,
  effects: readonly Done[],
  output: string,
): Planned[] {
  const edits = effects.filter(({ effect }) => effect.does === 'edit');
  const lastEdit = edits.findLast(({ effect }) => 'path' in effect && isCode(inProject(effect.path, state.root), state))
    ?.step.id;
  // One try is enough to show that the code was tried, and a real check after the last edit shows it better.
  let untried = (state.untried || lastEdit !== undefined) && !checks.some(({ step }) => step.id > (lastEdit ?? -1));
  const all = [...checks];
  for (const step of plan.steps) {
    if (step.name === 'git') {
      all.push(...plannedHook(step, plan.steps, output, state));
    } else if (untried && step.id > (lastEdit ?? -1)) {
      const probes = plannedProbe(step, state.root);
      untried = probes.length === 0;
      all.push(...probes);
    }
  }
  return all.sort((a, b) => a.step.id - b.step.id).slice(0, MOST_CHECKS);
}

/** The checks and edits of a shell call that has returned, in the order they happened. */
export function readShellResult(
  state: EvidenceState,
  context: EvidenceContext,
  expected: Understood,
  ending: Ending,
  index: number,
): { findings: Finding[]; unsettled?: Omit<Unsettled, 'jobId'> } {
  const { call } = expected;
  const missing = missingFolders(expected.plan.steps, ending.output);
  const understood = missing.length > 0 ? understand(state, context, call, missing) : expected;
  const { plan } = understood;
  followShell(state, context, understood, ending);

  const logs: string[] = [];
  for (const { step } of understood.checks) logs.push(...logsOf(step), ...step.writes);
  const effects = effectsIn(plan, state).filter(({ effect }) => effect.does !== 'edit' || !logs.includes(effect.path));
  state.spaced = withSpacedNames(
    state.spaced,
    effects.flatMap(({ effect }) => ('path' in effect ? effect.path : [])),
  );
  // What a harness says as it refuses a call is not the output of git's hooks.
  const checks = withOccasional(state, understood, effects, ending.status === 'denied' ? '' : ending.output);
  if (checks.length + effects.length === 0) return { findings: [] };

  const { judged, fates } = judge(checks, { plan, ending, missing }, surroundingsOf(state));
  const happened = effects.filter(({ step, effect }) => {
    if (ending.status === 'denied') return false;
    if (effect.does === 'stash' && ending.output.includes('No local changes to save')) return false;
    const { may } = fates[step.id]!;
    // What the agent sets out to delete from a temporary folder was a throwaway, even if that goes wrong.
    if (effect.does === 'delete' && isTemporary(effect.path)) return may !== SKIPPED;
    return may & ZERO && (!(may & SKIPPED) || !ending.exitCode);
  });
  const stretches = thrownAway(happened);
  const at = { moment: call.moment, callId: call.callId, turn: call.turn, agent: call.agent, index };
  const corrections = correctedOutcomes(context.corrections.get(call.moment), checks, plan.steps);
  const findings: Finding[] = [];
  const reported: Unsettled['reported'] = [];
  for (const step of plan.steps) {
    for (const one of judged) {
      if (one.planned.step !== step) continue;
      const standing = standingOf(state, one.planned, stretches);
      const position = reported.length;
      const corrected = corrections[position];
      const check = report(state, one, { at, position, command: call.command, standing, corrected });
      findings.push({ type: 'check', check });
      reported.push({
        standing,
        step: step.id,
        key: one.planned.key,
        filedAs: check.key,
        outcome: check.outcome,
        why: one.why,
        detailed: Boolean(one.said?.reading),
        corrected,
      });
    }
    for (const { effect } of happened.filter((done) => done.step === step)) {
      const undone =
        'path' in effect &&
        stretches.some(
          ({ from, to, path }) =>
            from <= step.id &&
            step.id <= to &&
            path !== undefined &&
            (contains(path, effect.path) || contains(effect.path, path)),
        );
      if (!undone) findings.push(...recordEffect(state, effect, at));
    }
  }
  const open = reported.some(({ outcome, detailed }) => outcome === 'unknown' || (outcome === 'failed' && !detailed));
  const mayComeLater = ending.status === 'running' ? understood.checks.length > 0 : open && logs.length > 0;
  return { findings, unsettled: mayComeLater ? { call, ending, index, logs, reported } : undefined };
}
