// make ends every failed run on a line of its own, which tells its failures from those of the tools around it.

import { blindSpot } from '../output/views';
import { visible } from '../tools/rules';
import { RECIPE_FAILED } from '../tools/translated';
import type { Step } from '../shell/plan';
import type { Heard } from './attribute';
import type { Planned } from './planned';
import type { Claim, Said } from './said';

/** A tool's last words stand at most this far above that line. */
const NEAR = 4;

const isMake = ({ step }: Planned): boolean => step.name === 'make';
/** Any task or script may start make, as may a tool that drives a build. */
const neverRunsMake = ({ tool }: Planned): boolean =>
  tool !== undefined && !/^(?:cmake|ctest|tox|nox)$/.test(tool.reader.id);

const noticeIn = ({ view }: Said): number =>
  view.lines.findLastIndex((line) => line.startsWith('make: ') && RECIPE_FAILED.test(visible(line)));

/** The one run of make among tools, where its line is on view. */
export function failedMake(heard: readonly Heard[]): Step | undefined {
  const make = heard.find(({ planned }) => isMake(planned));
  const alone = heard.every(
    ({ planned }) => planned.step === make?.planned.step || (!isMake(planned) && neverRunsMake(planned)),
  );
  return make && alone && make.views.some((said) => noticeIn(said) >= 0) ? make.planned.step : undefined;
}

/** Of the checks that lay claim to one failure, those that it can belong to. */
export function byMakesNotice(group: readonly Claim[]): readonly Claim[] {
  const make = group.find(({ planned }) => isMake(planned));
  const tools = group.filter((claim) => claim !== make);
  if (
    make?.said.reading!.verdict !== 'failed' ||
    !tools.every(({ planned }) => !isMake(planned) && neverRunsMake(planned))
  )
    return group;
  const { view } = make.said;
  const notice = noticeIn(make.said);
  if (notice < 0) return view.errors === 'lost' || blindSpot(view, { endsOnFailure: true }) ? group : tools;
  const endsThere = ({ said }: Claim): boolean => {
    const { lines, last = 0 } = said.reading!;
    const distance = view.from + notice - (said.view.from + Math.max(last, ...lines));
    return distance > 0 && distance <= NEAR;
  };
  return tools.every(endsThere) ? [make] : group;
}
