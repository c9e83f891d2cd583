import type { Check } from '../../model/check';
import { clip } from '../../model/text';
import type { Outcome } from '../../model/words';
import type { Whereabouts } from '../edits/record';
import { isOwn, isScratch } from '../edits/sight';
import { blindSpot } from '../output/views';
import { contains, inProject, resolve } from '../paths';
import { keep, type EvidenceState, type Known, type Standing } from '../state';
import { isVetsCompileError } from '../tools/compiled/go';
import { isAtLeastAsWide, leftFailing, supersedes } from './covers';
import { failedPackages, testsOwed } from './failed-tests';
import type { Judged } from './judge';
import { FIXING, NO_SCOPE, type Reach } from './planned';
import { excerptOf, quotesOf } from './quotes';
import { listedAsPassed, sharesTool } from './reruns';
import type { Said } from './said';

const MOST_KNOWN = 60;

export interface Occasion {
  at: Whereabouts;
  standing: Standing;
  position: number;
  command: string;
  /** For a check that settles late: the event at which it started. */
  started?: number;
  /** The outcome that a reviewer has set. */
  corrected?: Outcome;
}

function remembered({ planned, said }: Judged, check: Check, state: EvidenceState, index: number): Known {
  const before = state.known.get(check.key);
  const { commands = [], parts = [] } = said?.expansion ?? {};
  const failing = check.outcome === 'failed' || check.outcome === 'not-reached';
  const known: Known = {
    key: check.key,
    reach: planned.reach,
    commands: commands.length > 0 ? [...commands] : (before?.commands ?? []),
    parts: parts.length > 0 ? parts : (before?.parts ?? []),
    tools: planned.tool
      ? [planned.tool.reader.id]
      : [...new Set([...(said?.toolsSeen ?? []), ...(before?.tools ?? [])])],
    failing,
    index,
  };
  const { name, targets } = planned.reach;
  if (planned.via === 'script' ? isOwn(state, name) : targets.length > 0 && targets.every((path) => isScratch(path)))
    known.own = true;
  if (check.outcome === 'passed') known.passed = true;
  if (!failing) return known;
  if (name === 'go vet' && check.lines.length > 0 && check.lines.every(isVetsCompileError)) known.uncompiled = true;
  const culprit = known.parts
    .filter(({ name }) => !name.startsWith('task '))
    .findIndex(({ name }) => name.replace(' ', '-') === check.tool);
  if (culprit > 0) known.failedPart = culprit;
  // Where a script stopped at this tool, what comes after it has yet to run. A tool that it does not name
  // is behind the first program that we cannot read.
  const last =
    culprit < 0 ? known.parts.findIndex(({ kind, name }) => kind === 'other' && !name.startsWith('task ')) : culprit;
  const stoppedShort =
    known.parts.length > 1 && known.parts.slice(last + 1).some(({ name }) => !name.startsWith('task '));
  const locate = (file: string): string => inProject(resolve(planned.reach.dir, file), state.root);
  const files = check.files?.map(locate);
  const packages = failedPackages(check, said);
  // A linter judges each file by itself, as Go builds each package, so passes of all the targets answer for it too.
  const severally = (planned.reach.kind === 'lint' || name === 'go build') && targets.length > 1;
  // No run can be aimed at a dependency's files.
  const atFault = severally && !files?.some((file) => contains('.', file)) ? [...targets] : files;
  if (!stoppedShort) known.named = planned.reach.kind === 'test' ? testsOwed(check, said, packages, locate) : atFault;
  known.places = packages.size > 0 ? [...packages.keys()] : files;
  return known;
}

/** Where a runner does not say which file a test is in, a pass under the same name is taken for the same test. */
function leftAfterPass(run: Known, old: Known, listed: () => ReadonlySet<string>): string[] | undefined {
  if (!old.named || !sharesTool(run, old)) return old.named;
  if (old.reach.kind !== 'test') return leftFailing(run, old);
  const passed = listed();
  const left = leftFailing(run, old, passed);
  return !old.places && contains(old.reach.dir, run.reach.dir) ? left?.filter((test) => !passed.has(test)) : left;
}

function coveredBy(run: Known, passed: boolean, state: EvidenceState, said: Said | undefined): string[] {
  const covered: string[] = [];
  // Few passes meet a failure, so the output is gone through only when one does.
  let found: ReadonlySet<string> | undefined;
  const listed = (): ReadonlySet<string> => (found ??= listedAsPassed(said));
  for (const old of state.known.values()) {
    if (old.key === run.key || old.index > run.index) continue;
    const wider = isAtLeastAsWide(run, old, passed) || (!run.failing && supersedes(run, old, state.lastEdit));
    if (!wider && passed && old.failing) old.named = leftAfterPass(run, old, listed);
    if (!wider && !(old.failing && old.named?.length === 0)) continue;
    covered.push(old.key);
    old.failing = false;
  }
  return covered;
}

/** Makes a finding of a judged check, and remembers what later checks and edits need to know of it. */
export function report(state: EvidenceState, judged: Judged, occasion: Occasion): Check {
  const { at, position, command, started, corrected } = occasion;
  const { discarded, aside } = occasion.standing;
  const { planned, said, outcome, basis, why } = judged;
  const { lines, gist } = quotesOf(judged);
  const check: Check = {
    moment: at.moment,
    callId: at.callId,
    turn: at.turn,
    agent: at.agent,
    index: at.index,
    position,
    key: planned.key,
    kind: planned.reach.kind,
    command: clip(command, 600),
    outcome,
    basis,
    why,
    lines,
    covers: [],
  };
  if (said?.tool) check.tool = said.tool;
  if (planned.soft || aside || judged.intended || said?.rewrote) check.soft = true;
  if (started !== undefined) check.late = true;
  if (outcome === 'failed' || outcome === 'not-reached') {
    check.gist = gist;
    check.excerpt = excerptOf(judged);
    check.failedTests = said?.reading?.failedTests;
    check.files = said?.reading?.files;
  }
  if (discarded && outcome !== 'not-run') {
    if (outcome === 'passed' || outcome === 'failed') check.baseline = outcome;
    Object.assign(check, { outcome: 'discarded', basis: 'shell', why: discarded });
  }
  if (corrected)
    Object.assign(check, {
      outcome: corrected,
      basis: 'correction',
      why: 'A reviewer set this outcome.',
      soft: undefined,
    });

  // It is no pass of the tests, but it does answer for a failure to build them.
  if (judged.built && check.outcome === 'not-run' && !discarded)
    check.covers = mendedBy(remembered(judged, check, state, check.index), state);
  if (check.outcome === 'not-run' || check.outcome === 'discarded') return check;
  if (started === undefined) state.untried = false;
  if (planned.via === 'probe' && !corrected) {
    const [program, verb] = planned.step.argv;
    // These build the project before they run it.
    if (check.outcome === 'passed' && !aside && verb === 'run' && (program === 'cargo' || program === 'dotnet')) {
      const reach: Reach = { ...NO_SCOPE, name: `${program} build`, kind: 'build', dir: planned.reach.dir };
      check.covers = mendedBy({ ...remembered(judged, check, state, check.index), reach }, state);
    }
    return check;
  }
  const run = remembered(judged, check, state, started ?? check.index);
  if (check.soft) {
    // A fixer that ends cleanly has left nothing for the same tool to find.
    const clean = check.outcome === 'passed' || (said?.rewrote && !blindSpot(said.view, {}));
    if (clean && !aside) check.covers = mendedBy(run, state);
  } else if ((state.known.get(check.key)?.index ?? -1) <= run.index) {
    check.covers = coveredBy(run, check.outcome === 'passed', state, said);
    keep(state.known, check.key, run, MOST_KNOWN, ({ failing }) => !failing);
  }
  return check;
}

function mendedBy(fixer: Known, state: EvidenceState): string[] {
  const plain = (reach: Reach): Reach => ({
    ...reach,
    name: reach.name.replace(/[:-]fix$/, ''),
    variant: reach.variant.filter((flag) => flag !== FIXING),
  });
  const asCheck = { ...fixer, reach: plain(fixer.reach), parts: fixer.parts.map(plain) };
  const mended: string[] = [];
  for (const old of state.known.values()) {
    if (!old.failing) continue;
    const wider = isAtLeastAsWide(asCheck, old, false);
    if (!wider && old.reach.kind === 'lint') old.named = leftFailing(asCheck, old);
    if (!wider && old.named?.length !== 0) continue;
    old.failing = false;
    mended.push(old.key);
  }
  return mended;
}
