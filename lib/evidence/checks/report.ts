import { isFailure, type Check } from '../../model/check';
import { clip } from '../../model/text';
import type { Outcome } from '../../model/words';
import type { Whereabouts } from '../edits/record';
import { isOwn, isScratch } from '../edits/sight';
import { blindSpot } from '../output/views';
import { contains, inProject, resolve } from '../paths';
import { keep, type EvidenceState, type Known, type Standing } from '../state';
import { isVetsCompileError } from '../tools/compiled/go';
import { answersOf, mendedBy } from './answers';
import { excerptOf } from './excerpt';
import { onlyFailedTask } from './failed-package';
import { failedPartOf, kindFailed, kindOwed } from './failed-part';
import { failedPackages, testsOwed } from './failed-tests';
import type { Judged } from './judge';
import { NO_SCOPE, reachOf, type Planned, type Reach } from './planned';
import { quotesOf } from './quotes';
import { keyBesideStricter, noteStrictness } from './strictness';

const MOST_KNOWN = 60;

export interface Occasion {
  at: Whereabouts;
  standing: Standing;
  position: number;
  command: string;
  /** For a check that settles late: the event at which it started. */
  started?: number;
  /** And the key that it was then given. */
  key?: string;
  /** The outcome that a reviewer has set. */
  corrected?: Outcome;
}

function remembered({ planned, said }: Judged, check: Check, state: EvidenceState, index: number): Known {
  const before = state.known.get(check.key);
  const { commands = [], parts = [] } = said?.expansion ?? {};
  const failing = isFailure(check);
  const known: Known = {
    key: check.key,
    reach: planned.reach,
    commands: commands.length > 0 ? [...commands] : (before?.commands ?? []),
    parts: parts.length > 0 ? parts : (before?.parts ?? []),
    tools: planned.tool
      ? [planned.tool.reader.id, ...(said?.toolsSeen ?? [])]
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
  if (said?.toolsFailed?.length) known.culprits = said.toolsFailed;
  const failedAs = kindFailed(said);
  if (failedAs && failedAs !== planned.reach.kind) known.failedAs = failedAs;
  const { place, stoppedShort } = failedPartOf(known.parts, said);
  if (place > 0) known.failedPart = place;
  if (planned.runner && said && !stoppedShort)
    Object.assign(known, onlyFailedTask(planned.reach, said.view.lines, state.root));
  const locate = (file: string): string => inProject(resolve(planned.reach.dir, file), state.root);
  const files = check.files?.map(locate);
  const packages = failedPackages(check, said);
  // A linter judges each file by itself, as Go builds each package, so passes of all the targets answer for it too.
  const severally = (planned.reach.kind === 'lint' || name === 'go build') && targets.length > 1;
  // No run can be aimed at a dependency's files.
  const atFault = severally && !files?.some((file) => contains('.', file)) ? [...targets] : files;
  if (!stoppedShort) known.named = kindOwed(known) === 'test' ? testsOwed(check, said, packages, locate) : atFault;
  known.places = packages.size > 0 ? [...packages.keys()] : files;
  return known;
}

/** What `cargo run` and its like build before they run it. Go builds only the package that it is given. */
function builtBy({ step }: Planned, root: string | undefined): Reach | undefined {
  const [program = '', verb, target = ''] = step.argv;
  if (verb !== 'run' || !/^(?:cargo|dotnet|go)$/.test(program)) return undefined;
  if (program === 'go' && (!target.startsWith('.') || target.endsWith('.go'))) return undefined;
  const scope = program === 'go' ? { ...NO_SCOPE, targets: [target] } : NO_SCOPE;
  return reachOf({ name: `${program} build`, kind: 'build', scope }, step, root);
}

function lacksProject({ planned: { tool }, said, outcome }: Judged): boolean {
  return outcome === 'failed' && Boolean(said && tool?.reader.lacksProject?.(said.view.lines, tool.invocation));
}

/** Makes a finding of a judged check, and remembers what later checks and edits need to know of it. */
export function report(state: EvidenceState, judged: Judged, occasion: Occasion): Check {
  const { at, position, command, started, corrected } = occasion;
  const { discarded, aside } = occasion.standing;
  const { planned, said, outcome, basis, why } = judged;
  const { lines, gist } = quotesOf(judged, state.root);
  const check: Check = {
    moment: at.moment,
    callId: at.callId,
    turn: at.turn,
    agent: at.agent,
    index: at.index,
    position,
    key: occasion.key ?? keyBesideStricter(state, judged),
    kind: planned.reach.kind,
    command: clip(command, 600),
    outcome,
    basis,
    why,
    lines,
    covers: [],
  };
  if (said?.tool) check.tool = said.tool;
  const lone = lacksProject(judged);
  if (planned.soft || aside || judged.intended || said?.rewrote || lone) check.soft = true;
  if (started !== undefined) check.late = true;
  if (isFailure(check) || outcome === 'unknown') check.excerpt = excerptOf(judged);
  if (isFailure(check)) {
    check.gist = gist;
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
    Object.assign(check, mendedBy(state, judged, remembered(judged, check, state, check.index)));
  if (check.outcome === 'not-run' || check.outcome === 'discarded') return check;
  if (started === undefined) state.untried = false;
  if (planned.via === 'probe' && !corrected) {
    const reach = check.outcome === 'passed' && !aside ? builtBy(planned, state.root) : undefined;
    if (reach) {
      Object.assign(check, mendedBy(state, judged, { ...remembered(judged, check, state, check.index), reach }));
    }
    return check;
  }
  const run = remembered(judged, check, state, started ?? check.index);
  if (check.soft) {
    // A fixer that ends cleanly, or a linter that lacks only its project, has left nothing for the same tool to find.
    const mended = said?.rewrote || (planned.reach.kind === 'lint' && lone);
    const clean = check.outcome === 'passed' || (said && mended && !blindSpot(said.view, {}));
    if (clean && !aside) Object.assign(check, mendedBy(state, judged, run));
  } else if ((state.known.get(check.key)?.index ?? -1) <= run.index) {
    Object.assign(check, answersOf(state, judged, run));
    noteStrictness(state, judged, run);
    keep(state.known, check.key, run, MOST_KNOWN, ({ failing }) => !failing);
  }
  return check;
}
