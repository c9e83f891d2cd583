// make ends every failed run on a line of its own, which tells its failures from those of the checks around it.

import { blindSpot } from '../output/views';
import type { Step } from '../shell/plan';
import { visible } from '../tools/rules';
import { RECIPE_FAILED } from '../tools/translated';
import type { Heard } from './attribute';
import type { Planned } from './planned';
import type { Claim, Said } from './said';

/** A tool's last words stand at most this far above that line. */
const NEAR = 4;

const isMake = ({ step }: Planned): boolean => step.name === 'make';
/** Any task or script may start make, as may a tool that drives a build. */
const neverRunsMake = ({ tool, step }: Planned): boolean =>
  tool !== undefined && !/^(?:make|cmake|ctest|tox|nox)$/.test(step.name);

/** The target that the outermost make names as failed. It may be a prerequisite of the one that was typed. */
export function targetFailedIn(line: string): string | undefined {
  if (!line.startsWith('make: ') || !RECIPE_FAILED.test(visible(line))) return undefined;
  return line
    .slice(line.indexOf('[') + 1, line.lastIndexOf(']'))
    .split(': ')
    .at(-1);
}

/** Where a run's own line stands in its view, or -1. It names a typed target, or no neighbour could have printed it. */
function noticeOf({ step }: Planned, { view }: Said, checks: readonly Planned[]): number {
  const alone = checks.every((other) => other.step === step || neverRunsMake(other));
  return view.lines.findLastIndex((line) => {
    const target = targetFailedIn(line);
    if (target === undefined || alone) return target !== undefined;
    return checks.every((other) => (other.step === step) === (isMake(other) && other.step.argv.includes(target)));
  });
}

export function failedMakes(heard: readonly Heard[]): Step[] {
  const checks = heard.map(({ planned }) => planned);
  return heard.flatMap(({ planned, views }) =>
    isMake(planned) && views.some((said) => noticeOf(planned, said, checks) >= 0) ? planned.step : [],
  );
}

/** It would have shown its line, had it failed. */
export const showsNoFailure = ({ planned, said: { view } }: Claim): boolean =>
  isMake(planned) &&
  view.errors !== 'lost' &&
  !blindSpot(view, { endsOnFailure: true }) &&
  !view.lines.some((line) => /^make(?:\[\d+\])?: \*\*\* /.test(line));

/** Of the checks that lay claim to one failure, those that it can belong to. */
export function byMakesNotice(group: readonly Claim[]): readonly Claim[] {
  if (!group.every(({ said }) => said.reading!.verdict === 'failed')) return group;
  const left = group.filter((claim) => !showsNoFailure(claim));
  const checks = left.map(({ planned }) => planned);
  const endsAt = (notice: number, { said }: Claim): boolean => {
    const { lines, last = 0 } = said.reading!;
    const distance = notice - (said.view.from + Math.max(last, ...lines));
    return distance > 0 && distance <= NEAR;
  };
  const owner = left.find((claim) => {
    const notice = isMake(claim.planned) ? noticeOf(claim.planned, claim.said, checks) : -1;
    return notice >= 0 && left.every((other) => other === claim || endsAt(claim.said.view.from + notice, other));
  });
  return owner ? [owner] : left.length > 0 ? left : group;
}
