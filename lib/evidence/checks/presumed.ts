// What a task or a script is taken to run where it does not show that.

import { baseName } from '../paths';
import type { Known } from '../state';
import { kindOwed } from './failed-part';
import { isHooks } from './hooks';
import { isNamedByPath, isTask, isTool, type Reach } from './planned';
import { ranCulprit, sharesTool } from './reruns';
import { isWider, spans } from './width';

/** `lint:css` and `test-unit` are named as a part of something. */
const isPartial = ({ name }: Reach): boolean => /[:_-]/.test(name) && !/[:_-](?:ci|all)$/.test(name);

/** A script is taken for all of its kind. One of tests may be a single file, so it is held to the tests that failed. */
const isScriptFor = (reach: Reach, old: Known): boolean =>
  !isTask(reach) && !isTool(reach) && reach.kind === old.reach.kind && reach.kind !== 'test';

/** A script must show the tool, unless it is named for the whole of that kind of check, as `lint.sh` is. */
function scriptRuns(script: Known, old: Known): boolean {
  const { reach } = script;
  if (!isScriptFor(reach, old)) return reach.kind === 'other' && isNamedByPath(reach) && sharesTool(script, old);
  return sharesTool(script, old) || baseName(reach.name).split('.')[0] === reach.kind;
}

/** `make` and `make build` are tasks too, unless they are seen to compile C. */
const isBuildTask = ({ reach, tools }: Known): boolean =>
  reach.name === 'make' && reach.targets.every((target) => target === 'build') && !tools.includes('cc');

/** That a failure's task also went through make is nothing that the two have in common. */
const asTask = (run: Known): Known => ({
  ...run,
  reach: { ...run.reach, name: 'task build', targets: [] },
  tools: run.tools.filter((tool) => tool !== 'make'),
});

/** The default goal may go on to tests or a linter, which `make build` leaves out. */
const isOwedABuild = (old: Known): boolean =>
  /^(?:build|typecheck)$/.test(kindOwed(old)) &&
  (old.reach.name !== 'make' || (isBuildTask(old) && Boolean(old.culprits)));

/** A task whose command was never shown is taken for the project's whole check of its kind. */
export function presumablyRuns(task: Known, old: Known): boolean {
  const { reach } = task;
  // A makefile's tests depend on its build, though few test runners check types.
  if (old.reach.name === 'make' && kindOwed(old) !== 'typecheck' && /^make (?:test|check)\b/.test(task.key))
    return spans(reach, old.reach);
  if (isBuildTask(task) && isOwedABuild(old)) return presumablyRuns(asTask(task), old);
  if (!isTask(reach))
    return (
      (isTool(old.reach) || old.reach.name === `task ${reach.kind}`) && scriptRuns(task, old) && spans(reach, old.reach)
    );
  const mayHoldIt = (part: Reach): boolean =>
    isTask(part) || part.kind === 'other' || (isScriptFor(part, old) && (!isPartial(reach) || sharesTool(task, old)));
  if ((task.parts.length > 0 && !task.parts.some(mayHoldIt)) || !spans(reach, old.reach)) return false;
  if (isPartial(reach) && reach.name.startsWith(`${old.reach.name}:`)) return false;
  // It is known to run that very tool, with another scope or other rules.
  if (task.parts.some(({ name }) => name === old.reach.name)) return false;
  if (task.tools.some((tool) => old.tools.includes(tool))) return !isTask(old.reach) || !isPartial(reach);
  if (old.reach.kind === 'test')
    return reach.name === 'task test' && !isTask(old.reach) && old.tools.length > 0 && task.tools.length === 0;
  if (isHooks(reach)) return old.reach.kind === 'lint';
  return (
    old.tools.length + Number(isTask(old.reach)) > 0 &&
    (reach.kind === old.reach.kind || reach.kind === 'other') &&
    !isHooks(old.reach)
  );
}

/** A task of tests that failed in no tool's words is answered by any runner that is given the very same files. */
function ranSameFiles({ reach, parts }: Known, { reach: tool }: Known): boolean {
  if (!isTask(reach) || reach.kind !== 'test' || parts.some(isTool) || !isTool(tool) || tool.kind !== 'test')
    return false;
  return reach.targets.length > 0 && reach.targets.every((file) => tool.targets.includes(file)) && spans(tool, reach);
}

/** The other way round: a whole run of the tool that failed is taken for what a task or a script ran out of view. */
export function presumablyRan(old: Known, run: Known): boolean {
  const { reach, parts, culprits } = old;
  if (!old.failing) return false;
  if (!culprits) return ranSameFiles(old, run);
  // Other steps may be owed, and a part of the tests may have settings of its own.
  if (!old.named && (parts.some(isTool) || (reach.kind === 'test' && isPartial(reach)))) return false;
  const isWhole = (tool: Reach): boolean =>
    isTool(tool) &&
    tool.kind === kindOwed(old) &&
    !parts.some(({ name }) => name === tool.name) &&
    isWider(tool, { ...reach, name: tool.name, kind: tool.kind });
  return culprits.every((tool) => ranCulprit(run, old, tool)) && [run.reach, ...run.parts].some(isWhole);
}
