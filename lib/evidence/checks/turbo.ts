// Turbo names the package whose task failed. The tool's own paths start at that package, so they do not show it.

import { visible } from '../tools/rules';
import { purposeOf } from './names';
import { packageFilter, type Reach } from './planned';

const FAILED = /^Failed: +([\w@./-]+)#([\w:-]+)$/;
/** Its summary is followed only by the last words of the runners around it. */
const LAST_LINES = 20;

/** The task that failed, confined to its package, where it is the only one and is what the run is for. */
export function onlyFailedTask(run: Reach, lines: readonly string[]): Reach | undefined {
  const named = lines.slice(-LAST_LINES).map((line) => FAILED.exec(visible(line)));
  const [, name, task = ''] = named.findLast(Boolean) ?? [];
  if (!name || purposeOf(task)?.kind !== run.kind) return undefined;
  return { ...run, name: `task ${task}`, filters: [packageFilter(name)], package: name };
}
