import { any } from '../../model/text';
import { baseName, resolve } from '../paths';
import type { Step } from '../shell/plan';
import { rejectsFlag } from './flags';
import type { Planned } from './planned';
import { NO_SUCH_TASK } from './runner-output';
import { lineOfUsage } from './usage';
import { rejectsValue } from './values';

/** Each names, in its first group, what could not be started. */
const CANNOT_START = [
  /^(?:\S{1,200}: )?(?:line \d+: |\d+: )?(\S{1,200}): (?:command not found|not found|No such file or directory|Permission denied)$/,
  /^\S{1,60}:(?:\d+:)? (?:command not found|no such file or directory|permission denied): (\S+)$/,
  /^\S{1,100}: (?:line \d+: )?(\S{1,200}): \S{1,200}: bad interpreter/,
  /^\S{1,200}: No module named '?([\w.]+)'?$/,
  /^\S{1,200}: can't open file '([^']+)'/,
  // dash, BusyBox and zsh, given a script.
  /^\S{0,20}sh: (?:0: [Cc]an(?:no|')t open|can't open(?: input file:)?) '?([^\s:']+)/,
  /^Error: Cannot find module '(\/[^']+)'$/,
  /^\w+: (?:failed to run command )?['‘]([^'’]+)['’]: (?:No such file|Permission denied)/,
  /^error: Failed to spawn: `([^`]+)`/,
  /^(?:bundler: command not found|Command not found): (\S+)/,
  /^(?:\S+ ?: The term )?'([^']+)' is not recognized as/,
  /Command "([^"]+)" not found/,
  // In Go's words, from a container's runtime and from the shell that is built into Crush.
  /^(?:OCI runtime exec failed: .*)?"([^"]+)": executable file not found/,
  /^stat (\S{1,300}): no such file or directory$/,
  /^command is not allowed for security reasons: "([^"]+)"$/,
];

/** pnpm can check its packages, or bring them up to date, before it runs anything. These lines name it. */
const PNPM_STOPPED =
  /^(?:\[?ERR_PNPM_(?:UNSUPPORTED_ENGINE|VERIFY_DEPS_BEFORE_RUN)\b|\W?ERROR\W+Command failed with exit code \d+: .*\bpnpm(?:\.[cm]?js)? install\b)/;

/** What a wrapper or a package manager says when it cannot get as far as the program. */
const WRAPPER_FAULTS: readonly (readonly [RegExp, RegExp])[] = [
  [/^pnpm/, /^ERROR\s+ENOENT: no such file or directory, lstat /],
  // Under a Node that is too old for them, they stop in their own code.
  [/^np[mx]/, /^(?:- )?\S+\/node_modules\/npm\/(?:lib|bin|node_modules)\/\S+\.js(?::\d+)?$/],
  [/^(?:npm|npx|pnpm)/, /^ERROR: (?:npm v\S+ is known not to run on|This version of pnpm requires at least) Node/],
  [/^bun/, /^ENOENT: .*Could not change directory to /],
  [
    /^(?:npx|npm exec)/,
    /^npm (?:error|ERR!) (?:could not determine executable|npx canceled|code (?:E404|ENOTFOUND|EAI_AGAIN|EPERM))/,
  ],
  [
    /^uv/,
    /^(?:error: (?:Failed to (?:initialize|fetch|download|parse)|No `project`|No interpreter|Could not acquire lock)|× (?:No solution found|Failed to (?:download|fetch)))/,
  ],
  [
    /^(?:docker|podman)/,
    /^(?:Error response from daemon|Cannot connect to the Docker daemon|service "\S+" is not running)/,
  ],
  [/^rtk/, /^error: unrecognized subcommand/],
  [/^(?:poetry|bundle)/, /^(?:Poetry could not find a pyproject|Could not locate Gemfile)/],
];
/** The shell could not parse the command line. The last is what Windows PowerShell 5 makes of `&&`. */
const BAD_SYNTAX =
  /^(?:\(eval\)|zsh):\d+: (?:parse error(?!: condition)|unmatched|no matches found)|^\S{0,20}sh: (?:-c|eval): line \d+: (?:syntax error|unexpected EOF)|^could not parse command: \d+:\d+: |^\+ FullyQualifiedErrorId : InvalidEndOfLine$/;
/** The launcher of a tool from npm finds no runtime. A task that runs the tool has checked nothing. */
const NO_RUNTIME =
  /^(?:\S+\/node_modules\/\.bin\/\S+: (?:line )?\d+: exec: node: not found|\S*env: ['‘]?node['’]?: No such file)/;
/** Rejects most lines cheaply. */
const SIGN = /[Nn]o(?:t|n't)? |n't |denied|issing|[Ee]rr|ERR|[Ff]ailed|unmatched|EOF|configured|\/npm\//;

/** As bash, zsh, dash and Crush's shell say that they cannot open a file. Each names it in its one group. */
const CANNOT_OPEN = any(
  /^\S{0,60}sh: (?:line \d+: )?(\S{1,200}): (?:No such file|Permission denied|Is a directory|Read-only|Operation not permitted)/,
  /^(?:zsh|\(eval\)):(?:\d+:)? (?:no such file|permission denied|is a directory|read-only|operation not permitted)[a-z ]*: (\S+)$/,
  /^\S{0,60}sh: \d+: cannot (?:create|open) (\S{1,200}): /,
  /^open (\S{1,200}): (?:no such file|permission denied|is a directory|read-only)/,
);

/** The shell could not open a file that the step is redirected to or from, and so never started it. */
function failsRedirect({ cwd, writes, inputFile }: Step, line: string): boolean {
  const file = writes.length > 0 || inputFile ? CANNOT_OPEN.exec(line)?.slice(1).find(Boolean) : undefined;
  return file !== undefined && [...writes, inputFile].includes(resolve(cwd, file));
}

/** The missing task is one that only another command of the same runner was given. */
function namesAnother(line: string, { name, argv }: Step, others: readonly Step[]): boolean {
  const words = line.split(/[\s"'`]+/);
  const isNamed = (arg: string): boolean => words.includes(arg) && !argv.includes(arg);
  return others.some((other) => other.name === name && other.argv.some(isNamed));
}

/** The line that says that a check's program, script, task, flag or value does not exist, or -1. `others` print there too. */
export function lineOfAbsence(planned: Planned, lines: readonly string[], others: readonly Step[]): number {
  const { step, via } = planned;
  const turnedDown = via === 'script' ? lineOfUsage(planned, lines) : -1;
  if (turnedDown >= 0) return turnedDown;
  const names = [
    step.name,
    ...step.argv.slice(0, 2).map(baseName),
    ...step.wrappers.map((wrapper) => wrapper.split(' ')[0]),
  ];
  if (step.wrappers.includes('python -m')) names.push('python3', step.name.split('.')[0]);
  // Django cannot start without the settings module that it is given.
  const settings = /--settings[= ](\S+)/.exec(step.argv.join(' '))?.[1];
  if (settings) names.push(settings, settings.split('.')[0]);
  const starters = [...step.wrappers, step.name];
  const mayCallPnpm = starters.some((name) => name.startsWith('pnpm')) || (via === 'task' && others.length === 0);
  const mayReject = step.argv.some((arg) => arg.startsWith('-'));
  // A project's own program may be given a bad value on purpose, to see it turned down.
  const runsTool = via === 'tool' || via === 'task';
  return lines.findIndex((whole) => {
    if (whole.length > 400) return false;
    if (mayReject && rejectsFlag(step, whole)) return !others.some((other) => rejectsFlag(other, whole));
    if (runsTool && rejectsValue(step, whole)) return !others.some((other) => rejectsValue(other, whole));
    if (failsRedirect(step, whole)) return true;
    if (!SIGN.test(whole)) return false;
    const line = whole.trim();
    if (via === 'task' && NO_SUCH_TASK.test(line)) return !namesAnother(line, step, others);
    if (NO_RUNTIME.test(line)) return others.length === 0;
    if (mayCallPnpm && PNPM_STOPPED.test(line)) return true;
    // A module of a package cannot be run as a script.
    if (via === 'script' && line.startsWith('ImportError: attempted relative import')) return true;
    if (BAD_SYNTAX.test(line)) return !line.includes('no matches') || step.argv.some((arg) => line.endsWith(` ${arg}`));
    if (WRAPPER_FAULTS.some(([wrapper, fault]) => fault.test(line) && starters.some((name) => wrapper.test(name))))
      return true;
    const absent = CANNOT_START.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
    if (absent === undefined) return false;
    // A task's own shell names the tool that the task wanted.
    return (
      names.includes(baseName(absent)) ||
      (via === 'task' &&
        /^(?:\/\S+\/)?(?:sh|bash|make): .*(?:not found|No such file or directory)$/.test(line) &&
        !absent.includes('.'))
    );
  });
}

const NO_FOLDER =
  /(?:^|[ :])(?:cd|pushd):(?:\d+:)? (?:(?:can't cd to|no such file or directory:|not a directory:) (?:"(.+)"|(.+))|(.+): (?:No such file or directory|Not a directory))$/;

/** The folders, as typed, that the shell said it could not enter. */
export function missingFolders(steps: readonly Step[], output: string): string[] {
  const moves = steps.filter(({ name }) => name === 'cd' || name === 'pushd');
  const start = moves.length > 0 ? output.slice(0, 20_000) : '';
  // zoxide stands in for `cd`, and does not say which folder it could not find.
  if (moves.length === 1 && /^zoxide: (?:no match found|you are already in the only match)/m.test(start))
    return moves[0]!.argv.slice(-1);
  if (!/(?:cd|pushd):/.test(start)) return [];
  return start
    .split('\n')
    .flatMap((line) => (line.length < 500 ? (NO_FOLDER.exec(line.trimEnd())?.slice(1).filter(Boolean) ?? []) : []));
}
