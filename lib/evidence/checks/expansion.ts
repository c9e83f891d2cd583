import { clip } from '../../model/text';
import { resolve } from '../paths';
import { parseCommand } from '../shell/parse';
import { keep } from '../state';
import type { Recognised } from '../tools/tool';
import { isTask, NO_SCOPE, packageFiltersOf, type Reach } from './planned';
import { recogniseStep } from './recognise';

/** What the commands behind a task come to. */
export interface Expansion {
  commands: readonly string[];
  /** The checks among them, and (of kind `other`) the programs that we cannot read, in the order that they run. */
  parts: Reach[];
  /** Where among those each command starts. */
  firstParts: Map<string, number>;
  tools: Recognised[];
  /** Some part is a further task. */
  nests: boolean;
  /** Some part is a program that we cannot read, which may be the very check that the task is for. */
  opaque: boolean;
}

const MOST_STEPS = 24;
const CHORE = /^(?:|cd|echo|printf|cp|mv|rm|rimraf|shx|mkdir|chmod|touch|set|export|true|exit)$/;

/** A task is run again and again with the same commands. */
const recent = new Map<string, Expansion>();

export function expand(task: Reach, commands: readonly string[], root: string | undefined): Expansion {
  const packages = packageFiltersOf(task);
  const id = JSON.stringify([root, task.dir, packages, commands]);
  const saved = recent.get(id);
  if (saved) return saved;

  const expansion: Expansion = {
    commands: commands.map((command) => clip(command, 1000)),
    parts: [],
    firstParts: new Map(),
    tools: [],
    nests: false,
    opaque: false,
  };
  const cwd = resolve(root ?? '.', task.dir);
  const waiting = [...expansion.commands];
  let stepsLeft = MOST_STEPS;
  // A runner announces a nested task's command as it comes to it, so that one runs before the rest of this.
  const addNext = (): void => {
    const command = waiting.shift();
    if (command === undefined) return;
    for (const step of parseCommand(command, { cwd, root }).steps) {
      if (CHORE.test(step.name) || stepsLeft-- <= 0) continue;
      if (!expansion.firstParts.has(command)) expansion.firstParts.set(command, expansion.parts.length);
      const checks = recogniseStep(step, root);
      expansion.opaque ||= checks.length === 0;
      if (checks.length === 0)
        expansion.parts.push({ name: clip(step.name, 80), kind: 'other', dir: task.dir, ...NO_SCOPE });
      for (const { reach, tool } of checks) {
        expansion.parts.push({ ...reach, filters: [...reach.filters, ...packages] });
        if (tool) expansion.tools.push(tool);
        else expansion.nests = true;
        if (isTask(reach)) addNext();
      }
    }
  };
  while (waiting.length > 0) addNext();
  keep(recent, id, expansion, 100);
  return expansion;
}
