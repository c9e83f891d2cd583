import { viewsOf, type Screen } from '../output/views';
import type { Step } from '../shell/plan';
import { visible } from '../tools/rules';
import { withoutOthersComplaints } from './complaints';
import { byNotice, dropOthersFailures, failedByNotice } from './notices';
import type { Planned } from './planned';
import { withoutOthersFailures } from './pnpm';
import { ownSection } from './sections';
import { DRIVERS } from './silence';
import { readView, type Claim, type Said, type Surroundings } from './said';
import { markStretches } from './stretch';
import { withinWindow } from './within-window';
import { isWider } from './width';

/** What the output says of a check, from each place where it can be seen. */
export interface Heard {
  planned: Planned;
  views: Said[];
}

/** A reader gives no more than this, so a full list may have missed some. */
const MOST_DECIDING_LINES = 12;

const overlaps = (a: Said, b: Said): boolean =>
  Boolean(a.reading?.lines.some((line) => b.reading?.lines.includes(line + a.view.from - b.view.from)));

/** A task that is seen to run a later check itself meets that check's failure first. */
const runsFirst = ({ planned, said }: Claim, later: Claim): boolean =>
  planned.step.id < later.planned.step.id &&
  said.reading!.verdict === 'failed' &&
  Boolean(
    said.expansion?.parts.some((part) => part.name === later.planned.reach.name && isWider(part, later.planned.reach)),
  );

/**
 * A task that is seen to start a compiler meets a fault in the code ahead of a later tool. Had it passed, it would have
 * said so, or else the later tool would have gone on to its own summary.
 */
function compilesFirst({ planned, said }: Claim, later: Claim): boolean {
  const { verdict, lines } = said.reading!;
  const tool = said.expansion?.tools.find(({ reader }) => reader.id === said.tool);
  if (!tool || !later.planned.tool || planned.step.id >= later.planned.step.id || verdict !== 'failed') return false;
  if (tool.reader.silentOnSuccess || tool.invocation.quiet) return later.said.reading!.basis === 'diagnostics';
  return !tool.reader.read(said.view.lines.slice(0, lines[0]), tool.invocation);
}

/** A tool that would not start names the argument that it balked at. */
function isNamedIn({ planned, said: { reading, view } }: Claim): boolean {
  if (reading!.verdict !== 'not-run') return false;
  const words = reading!.lines.flatMap((at) => visible(view.lines[at] ?? '').split(/:? |['"`]/));
  return planned.step.argv.slice(2).some((arg) => /[^a-z]/.test(arg) && words.includes(arg));
}

const isPlainFile = (target: string): boolean => /\w\.\w+$/.test(target) && !/[*?{$]/.test(target);

/** It is a linter that was given files by name, so it has nothing to say of any other. */
function lintsNamedFiles({ planned: { tool } }: Claim): boolean {
  const targets = tool?.invocation.scope.targets ?? [];
  return tool?.invocation.kind === 'lint' && targets.length > 0 && targets.every(isPlainFile);
}

const isAboutItsFiles = ({ planned, said }: Claim): boolean =>
  Boolean(said.reading!.files?.every((file) => planned.step.argv.includes(file)));

/** Its runner put its name to a failure, on a line that is therefore in no rival's section. */
function ownsFailure(claim: Claim, group: readonly Claim[]): boolean {
  const { reading, view } = claim.said;
  const rivals = group.filter((other) => other !== claim);
  const isLeftOut = (at: number, { said: other }: Claim): boolean =>
    other.view.lines[at + view.from - other.view.from] === '';
  return reading!.verdict === 'failed' && reading!.lines.some((at) => rivals.every((rival) => isLeftOut(at, rival)));
}

/** Whose lines they are, when several checks can read them. */
function bestOf(all: readonly Claim[]): Claim | undefined {
  const group = byNotice(all);
  if (group.length === 1) return group[0];
  const oneTool = group.every(({ said }) => said.tool === group[0]!.said.tool);
  const only = (test: (claim: Claim) => unknown): Claim | undefined =>
    group.filter(test).length === 1 ? group.find(test) : undefined;
  return (
    only((claim) => group.every((other) => other === claim || runsFirst(claim, other))) ??
    only((claim) => group.every((other) => other === claim || compilesFirst(claim, other))) ??
    only(isNamedIn) ??
    // Tools that balk at the same argument: the first does so first.
    (!oneTool && group.every(isNamedIn) ? group[0] : undefined) ??
    (oneTool && group.every(lintsNamedFiles) ? only(isAboutItsFiles) : undefined) ??
    only((claim) => ownsFailure(claim, group)) ??
    only(({ said, planned }) => said.kind === planned.reach.kind) ??
    // A tool that was named has a better claim than a script that might have run it.
    only(({ planned }) => planned.tool) ??
    // Two tools that print the same diagnostics: the first to meet the fault prints it first.
    (oneTool
      ? undefined
      : group.find(
          ({ said }) =>
            said.silent &&
            !DRIVERS.test(said.tool ?? '') &&
            group.every((other) => other.said.reading!.basis === 'diagnostics'),
        )) ??
    (oneTool ? undefined : only(({ said }) => said.reading!.basis === 'summary'))
  );
}

/** A tool that was named ends on its summary, so a further run on view may be a neighbour's like words. */
function nearestRun({ planned, said }: Claim, place: 0 | -1): NonNullable<Said['reading']> {
  const run = planned.tool && !planned.step.repeated ? said.reading!.runs?.at(place) : undefined;
  return run?.basis === 'summary' && !run.partial ? run : said.reading!;
}

/** A count of passes just above another check's count of failures is part of that one's summary. */
function opensSummary({ partial, lines }: NonNullable<Said['reading']>, at: number): boolean {
  return Boolean(partial) && lines.length === 1 && at - lines[0]! <= 2;
}

/** Where several checks lay claim to the same lines, gives each its own or takes the claim away. */
function settleClaims(claims: readonly Claim[], surroundings: Surroundings): void {
  const read = claims.filter(({ said }) => said.reading);
  const settled = new Set<Said>();
  for (const { said } of read) {
    if (settled.has(said)) continue;
    const group = read.filter(
      (other) => other.said === said || (!settled.has(other.said) && overlaps(said, other.said)),
    );
    for (const member of group) settled.add(member.said);
    // A runner's last word that all went well is true of each of its tasks.
    const allWell = group.every(
      ({ planned, said: { reading } }) =>
        planned.step === group[0]!.planned.step && reading!.verdict === 'passed' && !reading!.partial,
    );
    if (group.length === 1 || allWell) continue;

    const runs = said.reading!.runs ?? [said.reading!];
    const oneTool = group.every((member) => member.said.tool === said.tool);
    if (oneTool && runs.length === group.length) {
      group.forEach((member, at) => (member.said.reading = runs[at]));
      continue;
    }
    const best = bestOf(group);
    for (const loser of group.filter((member) => member !== best)) {
      const { view } = loser.said;
      const { verdict, lines: deciding, partial } = loser.said.reading!;
      const allPassed = !best && verdict === 'passed' && Boolean(partial) && deciding.length >= group.length;
      loser.said.reading = undefined;
      loser.said.shared = best && verdict === 'passed' ? undefined : { verdict, allPassed };
      if (!best || best.said.reading!.lines.length >= MOST_DECIDING_LINES) continue;
      // Its own words, if any, are on its side of the other's.
      const first = loser.planned.step.id < best.planned.step.id;
      const kept = nearestRun(best, first ? -1 : 0);
      const taken = kept.lines.map((line) => line + best.said.view.from - view.from);
      const lines = view.lines.map((line, at) => ((first ? at < taken[0]! : at > taken.at(-1)!) ? line : ''));
      const { reading: own, tool, kind } = readView(loser.planned, { ...view, lines }, surroundings);
      if (!own || (first && opensSummary(own, taken[0]!))) continue;
      Object.assign(loser.said, { reading: own, tool, kind, shared: undefined });
      best.said.reading = kept;
    }
  }
}

/** A check that said nothing cannot have printed what comes after a later check's verdict. */
function leaveToOthers(planned: Planned, said: Said, heard: readonly Heard[]): void {
  const { view } = said;
  const neighbours = heard.filter(
    (other) => view.others.includes(other.planned.step) && other.views[0]?.reading?.basis === 'summary',
  );
  said.amongChecks = neighbours.length > 0;
  const next = neighbours.find((other) => other.planned.step.id > planned.step.id)?.views[0];
  // A runner's own line shows that it went on that far.
  if (next && !said.reading && !failedByNotice(heard).includes(planned.step))
    said.view = {
      ...view,
      lines: view.lines.slice(0, Math.max(0, next.view.from + next.reading!.lines[0]! - view.from)),
    };
}

/** Divides a call's output among its checks and reads each one's share. */
export function attribute(
  checks: readonly Planned[],
  screen: Screen,
  surroundings: Surroundings,
  complaints: ReadonlyMap<string, Step>,
): Heard[] {
  const heard = checks.map((planned) => {
    const views = viewsOf(planned.step, screen).map((shared) => {
      const view = withoutOthersFailures(planned.step, shared);
      const rivals = checks.filter(
        (other) => other !== planned && (other.step === planned.step || view.others.includes(other.step)),
      );
      const section = rivals.length > 0 ? ownSection(planned, view, rivals, screen.plan) : view;
      const lines = withoutOthersComplaints(section.lines, planned.step, complaints);
      const own = lines === section.lines ? section : { ...section, lines };
      return withinWindow({ planned, said: readView(planned, own, surroundings) }, rivals, surroundings);
    });
    // A loop that tries until it passes is answered by its last round.
    for (const said of planned.step.repeated && screen.plan.retries ? views : [])
      said.reading = said.reading?.runs?.at(-1) ?? said.reading;
    // Some harnesses put the error stream after all the rest, beyond the echoes that bound this step.
    const [first] = views;
    const alone =
      planned.tool &&
      !checks.some(
        (other) =>
          other !== planned && (!other.tool || other.reach.name.split(' ')[0] === planned.reach.name.split(' ')[0]),
      );
    if (first?.view.errors === 'apart' && !first.reading && first.view.lines.length < screen.output.lines.length) {
      const rest = readView(
        planned,
        { ...first.view, lines: screen.output.lines.slice(first.view.from) },
        surroundings,
      );
      if (rest.reading?.verdict === 'failed') first.silent = false;
      if (rest.reading?.basis === 'summary' && alone) views.push(rest);
    }
    return { planned, views };
  });
  if (checks.length < 2) return heard;
  const claims = heard.flatMap(({ planned, views }) => views.slice(0, 1).map((said) => ({ planned, said })));
  dropOthersFailures(claims);
  settleClaims(claims, surroundings);
  for (const { planned, views } of heard) for (const said of views) leaveToOthers(planned, said, heard);
  markStretches(claims);
  return heard;
}
