// pnpm exits 0 when its filters match no package, so only its words tell such a run from a pass.

import type { View } from '../output/views';
import type { Step } from '../shell/plan';
import { packageFiltersOf, type Planned } from './planned';

/** Where only some filters match nothing, it names those before `in`. */
export const NO_PACKAGE = /^No projects matched the filters in "/;

export const isByPnpm = ({ name, wrappers }: Step): boolean => name === 'pnpm' || wrappers.includes('pnpm exec');

/** The line that says that nothing was run. `surely`: no other step can have printed it. */
export function matchedNoPackage({ step, reach }: Planned, view: View): { line: string; surely: boolean } | undefined {
  if (!isByPnpm(step) || packageFiltersOf(reach).length === 0) return undefined;
  const line = view.lines.find((one) => NO_PACKAGE.test(one));
  return line === undefined ? undefined : { line, surely: !view.others.some(isByPnpm) };
}
