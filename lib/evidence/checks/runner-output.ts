import { also, outputReader, type Decide } from '../tools/rules';
import { RECIPE_FAILED } from '../tools/translated';
import type { Reading } from '../tools/tool';
import { NO_PACKAGE } from './pnpm';

const byTurboCount: Decide = ({ groups }) =>
  groups?.total === '0' ? 'not-run' : groups?.good === groups?.total ? 'passed' : 'failed';

/** A hook that only refuses commits to a branch checks no code. */
export const BRANCH_GUARD =
  /commit.to.(?:branch|main|master)|protect.{0,10}branch|branch.{0,10}(?:name|protect|guard)/i;
const byHook: Decide = ({ input }) =>
  BRANCH_GUARD.test(input) ? undefined : input.endsWith('Failed') ? 'failed' : 'part-passed';

export const isFailedGuard = (line: string): boolean =>
  line.endsWith('...Failed') && BRANCH_GUARD.test(line.slice(0, 200));

export const isFailedHook = (line: string): boolean => line.endsWith('...Failed') && !isFailedGuard(line);

/** What task runners say of their tasks, in their own words. */
export const readRunner: (lines: readonly string[]) => Reading | undefined = outputReader({
  summarySpan: Infinity,
  rules: [
    also('failed', /^npm (?:error|ERR!) (?:Lifecycle script|code ELIFECYCLE|Test failed|command failed)/),
    also('failed', /^\W{0,3}(?:ELIFECYCLE\W+(?:Command|Test) failed|ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL)/),
    also('failed', /^error Command failed with exit code/),
    also('failed', /^error: (?:script )?"[^"]+" exited with code/),
    also('failed', /^(?:\S+ \S+: )?Exited with code [1-9]/),
    also('failed', /^(?:Failed: +\S+#|ERROR +run failed: command)/),
    also(byTurboCount, /^Tasks: +(?<good>\d+) successful, (?<total>\d+) total/),
    also('failed', /^(?:mise |\[[^\]]+\] )?ERROR (?:task failed|.*exited with non-zero status)/),
    also('failed', /^(?:error: [Rr]ecipe `[^`]+` failed|task: Failed to run task|rake aborted!)/),
    also('failed', RECIPE_FAILED),
    also(
      'failed',
      /^(?:Script .* returned with error code|(?:> +)?(?:NX|Lerna \(powered by Nx\)) +(?:Running|Ran) targets? .*failed)/,
    ),
    also('empty', /^(?:(?:> +)?NX +No tasks were run|lerna success run No packages found with the lifecycle script)/),
    also('failed', /^ERROR: "[^"]+" exited with [1-9]/),
    also('failed', /^husky - \S+ (?:script failed|hook exited with code)/),
    also('failed', /^(?:🥊 +(?!lefthook)\S|✗ \d+ failed\b.* · |✖ .* (?:failed without output|\[FAILED\])|\[FAILED\] )/),
    also(byHook, /^[^.].{0,120}\.{3}(?:Passed|Failed)$/),
    also(
      'part-passed',
      /^(?:✓ \d+ passed · |✔️ +\S.*\(\d[\d.]* seconds\)|(?:\[COMPLETED\]|✔) Applying modifications from tasks)/,
    ),
    also(
      'passed',
      /^(?:(?:✨ +)?Done in \d+\.\d+s\.$|(?:> +)?(?:NX|Lerna \(powered by Nx\)) +Successfully ran target)/,
    ),
  ],
});

/** `make test` with no such target, `npm run x` with no such script or package. */
export const NO_SUCH_TASK = new RegExp(
  [
    /^npm (?:error|ERR!) (?:[Mm]issing script|enoent (?:Could not read package\.json|This is related to npm)|No workspaces found)/,
    /ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND|RECURSIVE_RUN_NO_SCRIPT|NO_PKG_MANIFEST)/,
    NO_PACKAGE,
    /Command "[^"]+" not found|Couldn't find a (?:script named|package\.json)|^error: (?:Script|Module) not found/,
    /^g?make: \*\*\* No (?:rule to make target [^,]+\. +Stop|targets specified and no makefile)/,
    /^mise ERROR (?:no tasks? |.*not trusted)|[Jj]ustfile does not contain recipe|^error: No justfile found|^task: (?:Task ".*" does not exist|No Taskfile)/,
    /(?:[Cc]ould not find task|Missing tasks in project|No package found with name)|^Don't know how to build task/,
    /^error Unknown workspace "|^error: (?:No (?:workspace )?packages matched the filter|Script "[^"]+" not found in package)/,
    /^No hook with id `|^error: No hooks found after filtering/,
    /NX +Cannot find (?:project|configuration for task) /,
    /^error: no such (?:sub)?command: `/,
    /^Error: no test specified$|This project is configured to use \w+/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** These end every failed run with a line of their own, so an ending without one is a pass. */
export function announcesFailure(runner: string | undefined): boolean {
  return /^(?:pnpm|bun|mise|just|task|make|turbo)$/.test(runner ?? '');
}

/** Whether it runs a task in one package after another, so that a pass on view may be only the first one's. */
export function spansPackages(runner: string | undefined, argv: readonly string[]): boolean {
  const many = /^(?:run-many|affected(?::.+)?|-r|--recursive|-ws|--workspaces|workspaces|(?:--filter|-F)(?:=.+)?)$/;
  return runner === 'turbo' || runner === 'lerna' || (runner !== undefined && argv.some((arg) => many.test(arg)));
}

/** `pkg:test: ` from turbo, `[lint] ` from mise, `packages/a test: ` from pnpm and bun. */
const PREFIXES: Record<string, RegExp> = {
  bracket: /^\[(?!warn\]|error\]|INFO\]|ERROR\]|WARN(?:ING)?\]|FAIL(?:ED)?\])([a-z/][\w:./-]{0,60})\] ?/,
  colon:
    /^((?:@[\w.-]{1,60}\/)?[\w./-]{1,60}[: ](?:test|lint|build|check|type|format|e2e)[\w:-]{0,40}?)(?::(?: |$)|(?=\$ ))/,
};

/** Where Nx and Lerna name a project: as its task starts, in the task's own banner, and among the failures. */
const PROJECT = /^(?:(?:> (?:nx run )?|- )([\w@./-]{1,100}):[\w:-]+$|([\w@./-]{1,100}): > )/;

/** When they stream, each line starts with its project's name alone, which looks like any `error: `. */
function withoutProjects(lines: readonly string[]): string[] {
  const projects = new Set(lines.flatMap((line) => PROJECT.exec(line.slice(0, 300))?.slice(1) ?? []));
  return lines.map((line) => {
    const [prefix = '', project = ''] = /^([\w@./-]{1,100}):(?: |$)/.exec(line) ?? [];
    return projects.has(project) ? line.slice(prefix.length) : line;
  });
}

/** The lines without the names that a runner puts before them, and those names. */
export function withoutPrefixes(
  lines: readonly string[],
  runner?: string,
): { lines: string[]; tasks: (string | undefined)[] } {
  const prefix = PREFIXES[runner === 'mise' || runner === 'task' ? 'bracket' : 'colon']!;
  const matches = lines.map((line) => prefix.exec(line));
  const bare = lines.map((line, at) => line.slice(matches[at]?.[0].length ?? 0));
  return {
    lines: runner === 'nx' || runner === 'lerna' ? withoutProjects(bare) : bare,
    tasks: matches.map((match) => match?.[1]),
  };
}

/** These print each command with no mark, among its output. Only the first few can be told from that. */
export const echoesCommands = (runner: string | undefined): boolean => runner === 'make' || runner === 'just';

/** The commands that a runner says it is running. */
export function announcedCommands(lines: readonly string[], runner?: string): string[] {
  const commands = new Set<string>();
  for (const [at, line] of lines.entries()) {
    if (commands.size === 12) break;
    // npm names the script on one line and gives its command on the next.
    if (line.startsWith('> ') && lines[at - 1]?.startsWith('> ')) commands.add(line.slice(2));
    else if (/^npm (?:error|ERR!) command sh -c /.test(line)) commands.add(line.slice(line.indexOf(' -c ') + 4));
    else if (line.startsWith('$ ')) commands.add(line.slice(2));
    else if (line.startsWith('task: [')) commands.add(line.slice(line.indexOf('] ') + 2));
    else if (at < 4 && echoesCommands(runner) && /^[\w./-]+(?:$| [\w./&-])/.test(line)) commands.add(line);
  }
  return [...commands].filter((command) => command.length < 1000);
}
