// make, just and Task end every failed run on a line of their own, which tells its failure from those of the checks around it.

import { blindSpot } from '../output/views';
import type { Step } from '../shell/plan';
import { visible } from '../tools/rules';
import { RECIPE_FAILED } from '../tools/translated';
import type { Heard } from './attribute';
import type { Planned } from './planned';
import type { Claim, Said } from './said';

/** A tool's last words stand at most this far above that line. */
const NEAR = 4;

/** How each opens any line about a failure of its own. */
const OPENINGS = new Map([
  ['make', /^make(?:\[\d+\])?: \*\*\* /],
  ['just', /^error: (?:[Rr]ecipe|[Jj]ustfile) /],
  ['task', /^task: (?:Failed|Task) /],
]);

const givesNotice = ({ step }: Planned): boolean => OPENINGS.has(step.name);
/** Any task or script may start a runner, as may a tool that drives a build. */
const startsNoRunner = ({ tool, step }: Planned): boolean =>
  tool !== undefined && !/^(?:make|cmake|ctest|tox|nox)$/.test(step.name);

const TASK_FAILED = /^(?:error: [Rr]ecipe `(?<just>[^`]+)` failed|task: Failed to run task "(?<task>[^"]+)")/;

/** The task that the outermost runner names as failed. It may be a prerequisite of the one that was typed. */
export function taskFailedIn(line: string): { runner: string; task: string } | undefined {
  if (line.startsWith('make: ') && RECIPE_FAILED.test(visible(line))) {
    const place = line.slice(line.indexOf('[') + 1, line.lastIndexOf(']'));
    return { runner: 'make', task: place.split(': ').at(-1)! };
  }
  const { just, task } = TASK_FAILED.exec(line.slice(0, 300))?.groups ?? {};
  return just ? { runner: 'just', task: just } : task ? { runner: 'task', task } : undefined;
}

/** Where a run's own line stands in its view, or -1. It names a typed task, or no neighbour could have printed it. */
function noticeOf({ step }: Planned, { view }: Said, checks: readonly Planned[]): number {
  const alone = checks.every((other) => other.step === step || startsNoRunner(other));
  return view.lines.findLastIndex((line) => {
    const failed = taskFailedIn(line);
    if (failed?.runner !== step.name) return false;
    const isNamed = ({ name, argv }: Step): boolean => name === failed.runner && argv.includes(failed.task, 1);
    return alone || checks.every((other) => (other.step === step) === isNamed(other.step));
  });
}

/** The runs whose own line says that they failed. */
export function failedByNotice(heard: readonly Heard[]): Step[] {
  const checks = heard.map(({ planned }) => planned);
  return heard.flatMap(({ planned, views }) =>
    givesNotice(planned) && views.some((said) => noticeOf(planned, said, checks) >= 0) ? planned.step : [],
  );
}

/** An echoed recipe that keeps its tool's status from the runner, or make's word for one that begins with `-`. */
const SWALLOWS = / \| (?:tee|tail|head|grep)\b| \|\| (?:true$|:$|echo )|^make(?:\[\d+\])?: .* \(ignored\)$/;

/** It would have shown its line, had its tool failed. */
const showsNoFailure = ({ planned, said: { view } }: Claim): boolean =>
  givesNotice(planned) &&
  view.errors !== 'lost' &&
  !blindSpot(view, { endsOnFailure: true }) &&
  !view.lines.some((line) => OPENINGS.get(planned.step.name)!.test(line) || SWALLOWS.test(line));

const readsFailure = ({ said }: Claim): boolean => said.reading?.verdict === 'failed';

/**
 * A failure in the view of a run that lacks its line is left to a check beside it that reads one too. Where there is
 * none, a recipe that was not echoed has swallowed it.
 */
export function dropOthersFailures(claims: readonly Claim[]): void {
  const failures = claims.filter(readsFailure);
  const owners = failures.filter((claim) => !showsNoFailure(claim));
  for (const claim of failures.filter(showsNoFailure))
    if (owners.some(({ planned }) => claim.said.view.others.includes(planned.step))) claim.said.reading = undefined;
}

/** Of the checks that lay claim to one failure, those that it can belong to. */
export function byNotice(group: readonly Claim[]): readonly Claim[] {
  if (!group.every(readsFailure)) return group;
  const checks = group.map(({ planned }) => planned);
  const endsAt = (notice: number, { said }: Claim): boolean => {
    const { lines, last = 0 } = said.reading!;
    const distance = notice - (said.view.from + Math.max(last, ...lines));
    return distance > 0 && distance <= NEAR;
  };
  const owner = group.find((claim) => {
    const notice = givesNotice(claim.planned) ? noticeOf(claim.planned, claim.said, checks) : -1;
    return notice >= 0 && group.every((other) => other === claim || endsAt(claim.said.view.from + notice, other));
  });
  return owner ? [owner] : group;
}
