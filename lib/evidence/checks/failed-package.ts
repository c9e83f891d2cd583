// Turbo and pnpm name the package whose task failed. The tool's own paths start at that package, so they do not show it.

import type { Known } from '../state';
import { visible } from '../tools/rules';
import { expand } from './expansion';
import { purposeOf } from './names';
import { packageFilter, type Reach } from './planned';

const BY_TURBO = /^Failed: +(?<name>[\w@./-]+)#(?<task>[\w:-]+)$/;
const BY_PNPM =
  /^\W{0,3}ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\W{1,4}(?<name>@[\w./-]+|\w[\w.-]*)@\S* (?<task>[\w:-]+): `(?<command>.+)`$/;
/** Either is followed only by the last words of the runners around it. */
const LAST_LINES = 20;

/** The task that failed, confined to its package, where it is the only one and is what the run is for. */
export function onlyFailedTask(
  run: Reach,
  lines: readonly string[],
  root: string | undefined,
): Pick<Known, 'failedIn' | 'failedInParts'> | undefined {
  const named = lines
    .slice(-LAST_LINES)
    .map(visible)
    .map((line) => BY_TURBO.exec(line) ?? BY_PNPM.exec(line));
  const { name, task = '', command } = named.findLast(Boolean)?.groups ?? {};
  if (!name || purposeOf(task)?.kind !== run.kind) return undefined;
  const failedIn = { ...run, name: `task ${task}`, filters: [packageFilter(name)], package: name };
  return command ? { failedIn, failedInParts: expand(failedIn, [command], root).parts } : { failedIn };
}
