// Steps that are no checks. Most of them say so when they fail, so their silence leaves an exit code to the checks.

import type { Screen } from '../output/views';
import type { Step } from '../shell/plan';
import { activatesConda, isQuiet, loadsCode, picksNode, setsAnOption } from '../shell/set-up';
import { ANYTHING, NONZERO, SKIPPED, ZERO } from '../shell/ways';
import { verbOfGit } from './hooks';

const NEVER_FAILS = /^(?:|true|:|echo|printf|export|unset|local|trap|pwd|sleep|date|tee)$/;
const PASSES_ON = /^(?:tail|head|cat|sort|uniq|wc|cut|tr|sed|awk)$/;
/** When one of these fails it says so, starting with its name. */
const COMPLAINS = /^(?:cd|pushd|popd|mkdir|rm|cp|mv|touch|chmod|ln|ls|cat|sed|tail|head)$/;
const BY_A_SHELL = /^(?:\S{0,20}sh|\(eval\)):/;
/** A script's own trouble, a signal, a program that is missing, or a mere warning. */
const OF_ANOTHER = /^\S*\.(?:ba)?sh:|: line \d+: +\d+ [A-Z]|\bnot found\b|: (?:warning: |no version information)/;
/** These mostly name themselves somewhere in a complaint, other than in a path. */
const BY_CONDA = /(?<![\w/.-])(?:conda|(?:micro|lib)?mamba)(?![\w/.-])|^Conda\w*Error/;
const BY_NODE_MANAGER = /(?<![\w/.-])(?:nvm|fnm) |^error: (?:Requested version|Can't find version)/;
const GIT_CHORE = /^(?:stash|add|checkout|switch|restore|status|diff|log|show|fetch|worktree)$/;
/** With these, its exit code is an answer. */
const GIT_ASKS = /^--(?:check|exit-code|quiet|no-index)$/;

/** Whether git says, at this line, that one of these paths is missing or ignored. */
function refusesToAdd(argv: readonly string[], lines: readonly string[], at: number): boolean {
  const line = lines[at]!;
  if (line.startsWith('The following paths are ignored'))
    return !argv.some((arg) => arg === '-f' || arg === '--force') && argv.includes(lines[at + 1]!);
  return line.startsWith('fatal: pathspec ') && argv.some((arg) => line.includes(` '${arg}' did not match`));
}

/** The shell itself complains for its builtins, for redirects and for words that it cannot expand. */
function mayComplainOf(step: Step, line: string): boolean {
  const { name, writes } = step;
  if (line.startsWith(`${name}:`)) return true;
  if (!BY_A_SHELL.test(line)) return false;
  // Some harnesses run the command line from a script, and a sourced file can fail in any way.
  const unnamed = loadsCode(step) || writes.length > 0;
  return unnamed || line.split(/[: ]/).includes(name) || !OF_ANOTHER.test(line);
}

/** What can be assumed of a step that is no check. */
export function assumed(step: Step, { plan, output }: Screen, missing: readonly string[]): number {
  const { name, argv } = step;
  if (step.control) return ANYTHING;
  if (name === 'false') return SKIPPED | NONZERO;
  // Windows PowerShell also fails a pipeline when a program that succeeds writes to a redirected error stream.
  if (step.powershell && step.fed) return ANYTHING;
  if (NEVER_FAILS.test(name) || (step.fed && PASSES_ON.test(name))) return SKIPPED | ZERO;
  if (name === 'cd' && missing.includes(argv.at(-1)!)) return SKIPPED | NONZERO;
  // Had a step at the very start failed, it would have left too little output to cut.
  const hidden = output.cut && !plan.steps.slice(0, step.id + 1).every(isQuiet);
  if (step.err.to !== 'terminal' || hidden) return ANYTHING;
  const verb = verbOfGit(step);
  if (verb === 'add' && output.lines.some((_line, at) => refusesToAdd(argv, output.lines, at)))
    return SKIPPED | NONZERO;
  if (verb && GIT_CHORE.test(verb) && !(verb === 'diff' && argv.some((arg) => GIT_ASKS.test(arg)))) {
    return output.lines.some((line) => /^(?:fatal|error|CONFLICT)\b|^No stash|paths are ignored/.test(line))
      ? ANYTHING
      : SKIPPED | ZERO;
  }
  const manager = activatesConda(step) ? BY_CONDA : picksNode(step) ? BY_NODE_MANAGER : undefined;
  if (!manager && !COMPLAINS.test(name) && !loadsCode(step) && !setsAnOption(step)) return ANYTHING;
  return output.lines.some((line) => mayComplainOf(step, line) || manager?.test(line)) ? ANYTHING : SKIPPED | ZERO;
}

/** It does nothing but what its name says. */
export const isChore = (step: Step): boolean =>
  GIT_CHORE.test(verbOfGit(step) ?? '') ||
  [NEVER_FAILS, PASSES_ON, COMPLAINS].some((names) => names.test(step.name)) ||
  [loadsCode, activatesConda, picksNode].some((does) => does(step));
