// What pnpm's own words say of the scripts and programs that it was given.

import type { View } from '../output/views';
import type { Step } from '../shell/plan';
import { packageFiltersOf, type Planned } from './planned';

/** Where only some filters match nothing, it names those before `in`. */
export const NO_PACKAGE = /^No projects matched the filters in "/;

export const isByPnpm = ({ name, wrappers }: Step): boolean => name === 'pnpm' || wrappers.includes('pnpm exec');

/** The line that says that nothing was run, which pnpm exits 0 on. `surely`: no other step can have printed it. */
export function matchedNoPackage({ step, reach }: Planned, view: View): { line: string; surely: boolean } | undefined {
  if (!isByPnpm(step) || packageFiltersOf(reach).length === 0) return undefined;
  const line = view.lines.find((one) => NO_PACKAGE.test(one));
  return line === undefined ? undefined : { line, surely: !view.others.some(isByPnpm) };
}

/** Each group is the script that failed, or the program that failed or is missing. */
const NAMED_FAILURE =
  /^\W{0,3}ERR_PNPM_RECURSIVE_(?:RUN_FIRST_FAIL\W{1,4}[\w@]\S{0,300} (\S{1,100}): `|EXEC_FIRST_FAIL\W{1,4}Command (?:"([^"]{1,100})" not found|failed with exit code \d+: (\S+)))/;

/** A step's view without the failures that pnpm lays to another step. */
export function withoutOthersFailures(step: Step, view: View): View {
  const others = view.others.filter(isByPnpm);
  if (others.length === 0) return view;
  const isAnothers = (line = ''): boolean => {
    const name = NAMED_FAILURE.exec(line)?.slice(1).find(Boolean);
    return name !== undefined && !step.argv.includes(name) && others.some(({ argv }) => argv.includes(name));
  };
  const lines = view.lines.map((line, at) =>
    isAnothers(line.startsWith('Exit status ') ? view.lines[at - 1] : line) ? '' : line,
  );
  return { ...view, lines };
}
