// What can be told of a task or script from its name and arguments alone.

import type { CheckKind } from '../../model/words';
import type { Scope } from '../tools/tool';

const KINDS: readonly (readonly [CheckKind, RegExp])[] = [
  ['typecheck', / (?:type ?checks?|check ?types?|types|tsc|mypy|pyright|dialyzer) /],
  ['lint', / (?:lints?|eslint|stylelint|clippy|vet|ruff|biome|credo|knip|fmt|format|prettier|style) /],
  ['test', / (?:tests?|specs?|e2e|unit|vitest|jest|pytest|coverage|integration) /],
  ['build', / (?:build|compile) /],
  ['other', / (?:checks?|verify|validate|ci|qa|quality|precommit|pre commit|preflight) /],
];
const NO_CHECK =
  / (?:watch|dev|serve|server|start|ui|clean|install|setup|deploy|publish|release|gen|generate|seed|open|report|up|down|list|help|init|reset|create|prepare|migrate) /;

/** In `build:dev` and `test:server`, these say what is built or checked. `test:ui` and `test:dev` may never end. */
const SUBJECT = /^( (?:build|lint|typecheck|test(?= server ))) (?:dev|release|server|ui)(?= )/;

/** Such a script reports on checks, or prepares for them, and runs none. */
const LOOKS_ON = /^ (?:inspect|fetch|download|get|show|print|parse|poll|wait) /;

/** Such a check is of the machine or an account, and no edit would mend it. */
const OF_SURROUNDINGS = / (?:prereqs?|prerequisites?|status|usage|quota|updates) /;

function wordsOf(name: string): string {
  const spaced = name.slice(0, 100).replace(/([a-z])([A-Z])/g, '$1 $2');
  return ` ${spaced.toLowerCase().replace(/[^a-z0-9]+/g, ' ')} `;
}

/** What a task or script is for, going by its name. */
export function purposeOf(name: string): { kind: CheckKind; soft: boolean } | undefined {
  const words = wordsOf(name);
  const first = ` ${words.trim().split(' ')[0]} `;
  // `test:types` checks types, but `build:test` builds.
  const kind = first === ' build ' ? 'build' : KINDS.find(([, pattern]) => pattern.test(words))?.[0];
  if (!kind || NO_CHECK.test(words.replace(SUBJECT, '$1')) || LOOKS_ON.test(words)) return undefined;
  if (kind === 'other' && OF_SURROUNDINGS.test(words)) return undefined;
  const formats = / (?:fmt|format|prettier) /.test(words) && !/ (?:check|lint|ci|verify) /.test(words);
  return { kind, soft: formats || / (?:fix|write|update) /.test(words) };
}

/** Whether a task mends what it finds, by its name or by the arguments that it hands on. */
export function isFixer(softByName: boolean, args: readonly string[]): boolean {
  const fixes = args.some((arg) => /^(?:--fix|--write|-u|--update(?:Snapshot)?)$/.test(arg));
  return (softByName && !args.includes('--check')) || fixes;
}

const CHORE =
  /run|exec|migrat|docker|image|push|docs?\b|html|dist|deps|stop|logs|shell|env|db|info|version|tidy|sync|bump|mock|proto|config/;

export function purposeOfTask(runner: string, task: string): ReturnType<typeof purposeOf> {
  if (runner === 'bun' && /[/.]\w+$/.test(task)) return undefined;
  const words = wordsOf(task);
  // Any other target of a Makefile is most likely the file that it builds.
  const builds =
    runner === 'make' &&
    !CHORE.test(task) &&
    !NO_CHECK.test(words) &&
    !OF_SURROUNDINGS.test(words) &&
    !/clean|install/.test(task);
  return purposeOf(task) ?? (builds ? { kind: 'build', soft: false } : undefined);
}

const FILTER_FLAG =
  /^(?:-t|-k|-g|-m|-run|--run|--grep|--filter|--testNamePattern|--testPathPatterns?|--test-name-pattern|--gtest_filter|--project)$/;
const VALUED_FLAG =
  /^(?:--reporter|--maxWorkers|--timeout|--testTimeout|--format|--pool|-count|-timeout|--tb|--max-warnings)$/;

/** The arguments that a task hands to a tool we may not know. Flags other than filters only change the report. */
export function scopeOfArguments(args: readonly string[]): Scope {
  const scope: Scope = { targets: [], filters: [], variant: [] };
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    const [flag, joined] = arg.split('=') as [string, string?];
    // To Vitest, `--run` is a switch.
    if (FILTER_FLAG.test(flag) && flag !== '--run') scope.filters.push(`${flag} ${joined ?? args[++at] ?? ''}`);
    else if (VALUED_FLAG.test(arg)) at++;
    else if (!arg.startsWith('-') && arg !== 'run' && !/^\d+$/.test(arg))
      scope[/^[^=]*[./]/.test(arg) ? 'targets' : 'filters'].push(arg);
  }
  return scope;
}
