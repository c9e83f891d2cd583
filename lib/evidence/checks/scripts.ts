import { oneLine } from '../../model/text';
import { baseName, inProject, resolve } from '../paths';
import type { Step } from '../shell/plan';
import { PYTHON } from '../shell/wrappers';
import { keyOf, NO_SCOPE, reachOf, type Planned } from './planned';
import { purposeOf, scopeOfArguments } from './names';

const INTERPRETER = /^(?:(?:ba|z)?sh|node|tsx|ts-node|bun|deno|ruby|perl|php|elixir|Rscript|lua|luajit|julia)$/;
const SCRIPT_FILE = /\.(?:py|sh|bash|[cm]?[jt]s|rb|pl|php|exs|R|lua|jl|ps1)$/;
const REPRODUCES = /(?:^|[_.-])(?:repro|reproduce|reproducer|reproduction)(?:$|[_.\d-])/i;
/** Named for trying something out, or for a job that tests need done. */
const NO_VERDICT =
  /(?:^|[_.-])(?:debug|demo|smoke|explore|harness|helpers?|utils?|data|fixtures?|mock)[_.-]|^(?:add|fix|patch|make|setup|update|create)[_-]/i;
const INLINE = /^(?:-c|-e|--eval|-p|-|eval|-[0-9a-z]{0,6}[pnl]e)$/;
/** Subcommands of Bun and Deno that take a script and do not run it. */
const ONLY_READS = /^(?:build|bundle|compile|doc|info)$/;

const interprets = (name: string): boolean => PYTHON.test(name) || INTERPRETER.test(name);

const isScriptPath = (arg: string): boolean => SCRIPT_FILE.test(arg) || /^\.?\/?(?:bin|scripts?)\//.test(arg);
/** Their value is a file too, and not the one that is run. */
const PRELOADS = /^(?:-r|--require|--import|--loader|--preload)$/;

/** Where an interpreter is given code or a file to run, or -1. What follows is the program's to read, flags and all. */
const programAt = (argv: readonly string[]): number =>
  argv.findIndex((arg, at) => at > 0 && (INLINE.test(arg) || (isScriptPath(arg) && !PRELOADS.test(argv[at - 1]!))));

/** The code that `python -c` or `node <<EOF` is given. */
export function inlineCode({ name, argv, stdin }: Step): string | undefined {
  if (!interprets(name) && name !== '-') return undefined;
  const at = name === '-' ? 0 : programAt(argv);
  if (at < 0) return argv.slice(1).every((arg) => arg.startsWith('-')) ? stdin : undefined;
  if (argv[at] === '-') return stdin;
  return INLINE.test(argv[at]!) ? argv[at + 1] : undefined;
}

/** Where in `argv` the file that a step runs stands, or -1. */
function scriptPosition({ name, argv, wrappers }: Step): number {
  if (interprets(name)) {
    if (ONLY_READS.test(argv[1] ?? '')) return -1;
    const at = programAt(argv);
    return at < 0 || at > 5 || INLINE.test(argv[at]!) || argv.slice(0, at).includes('-n') ? -1 : at;
  }
  const program = argv[0] ?? '';
  const installed = /^\/(?:usr|bin|opt|sbin)\/|(?:node_modules\/\.|venv\/|vendor\/)bin\//.test(program);
  return (program.includes('/') && !installed) || (wrappers.length > 0 && SCRIPT_FILE.test(program)) ? 0 : -1;
}

/** The file that a step runs, by its path in the project. */
export function scriptOf(step: Step, root?: string): string | undefined {
  const file = step.argv[scriptPosition(step)];
  return file && inProject(resolve(step.cwd, file), root);
}

/** A script whose name says that it checks something: `./run_tests.sh`, `python reproduce_issue.py`. */
export function plannedScript(step: Step, root?: string): Planned[] {
  const at = scriptPosition(step);
  if (at < 0 || step.argv.some((arg) => arg === '--help' || arg === '--version')) return [];
  const file = step.argv[at]!;
  const stem = baseName(file).replace(SCRIPT_FILE, '');
  const testsItself = step.argv.some((arg) => /^--self-?test$/.test(arg));
  const tests = testsItself || REPRODUCES.test(stem) || /^(?:test_|run_?tests?)|[_.](?:test|spec)s?$/.test(stem);
  // Runners that keep each task in a file group them by folder: `tasks/lint/go`.
  const grouped = /(?:^|\/)(lint|checks?)\/[\w-]+(?:\.sh)?$/.exec(file.slice(-100))?.[1];
  const purpose = tests ? { kind: 'test' as const, soft: false } : purposeOf(grouped ?? stem);
  // A compiled program is a test only when that is all its name says.
  if (
    !purpose ||
    (!grouped &&
      !testsItself &&
      !SCRIPT_FILE.test(file) &&
      !/^(?:run[_-]?)?(?:test|check|lint|verify|build|ci)|_tests?$/.test(stem))
  )
    return [];
  const name = scriptOf(step, root)!;
  const reach = reachOf({ name, kind: purpose.kind, scope: scopeOfArguments(step.argv.slice(at + 1)) }, step, root);
  const soft = purpose.soft || (!testsItself && !stem.startsWith('test_') && NO_VERDICT.test(`${stem}.`));
  return [{ step, key: keyOf({ ...reach, dir: '.' }), reach, via: 'script', soft }];
}

const SYSTEM_PROGRAM = /^\/(?:System|Library|Applications|usr\/(?:local\/)?(?:s?bin|libexec))\//;

const RUNS_ITS_PROGRAM = /^(?:(?:go|cargo|mix|dotnet|swift|zig|bazel|cabal|stack) run|dune exec|lake exe)$/;

/** Running the code in any other way: it gives no verdict, but the agent has tried its change. */
export function plannedProbe(step: Step, root?: string): Planned[] {
  const code = inlineCode(step);
  const runs =
    code === undefined
      ? (scriptPosition(step) >= 0 && !SYSTEM_PROGRAM.test(step.argv[scriptPosition(step)]!)) ||
        (step.wrappers.includes('python -m') && !/^(?:pip|venv|json\.tool|http\.server|ensurepip)$/.test(step.name)) ||
        RUNS_ITS_PROGRAM.test(`${step.name} ${step.argv[1]}`) ||
        (/^(?:curl|wget)$/.test(step.name) && step.argv.some((arg) => /localhost|127\.0\.0\.1/.test(arg)))
      : !step.fed && /\b(?:import|require|assert|library|load_all)\b/.test(code);
  if (!runs || step.argv.includes('--version') || step.argv.includes('--help')) return [];
  const name = code === undefined ? oneLine(step.argv.slice(0, 3).join(' '), 80) : `${step.name} (inline script)`;
  const reach = reachOf({ name, kind: 'other', scope: NO_SCOPE }, step, root);
  return [{ step, key: name, reach, via: 'probe', soft: true }];
}
