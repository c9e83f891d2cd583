import type { Step } from '../shell/plan';
import { lists } from '../shell/wrappers';
import { isFixer, purposeOf, purposeOfTask, scopeOfArguments } from './names';
import { plannedNx } from './nx';
import { keyOf, reachOf, type Planned } from './planned';

interface Runner {
  /** Words that come before a task's name. '' lets the name stand alone. */
  verbs: readonly string[];
  /** Flags whose value is a folder, a package to narrow to, or of no interest. */
  dir?: string;
  narrows?: string;
  valued?: string;
  /** Every plain word is a task, rather than an argument to the first. */
  many?: boolean;
  /** Its own subcommands that sound like checks. */
  builtin?: RegExp;
  /** Flags that give it code to run in place of a task. */
  inline?: string;
}

const RUNNERS = new Map<string, Runner>(
  Object.entries({
    npm: { verbs: ['run', 'run-script'], dir: '--prefix -C', narrows: '-w --workspace', valued: '--loglevel' },
    pnpm: { verbs: ['run', ''], dir: '-C --dir', narrows: '--filter -F', valued: '--reporter', builtin: /^ci$/ },
    yarn: { verbs: ['run', ''], dir: '--cwd', narrows: 'workspace' },
    bun: {
      verbs: ['run', ''],
      dir: '--cwd',
      narrows: '--filter -F',
      builtin: /^(?:test|build|ci)$/,
      inline: '-e --eval -p --print',
    },
    deno: { verbs: ['task'], dir: '--cwd' },
    node: { verbs: ['--run'] },
    composer: { verbs: ['run', 'run-script', ''], dir: '-d' },
    turbo: {
      verbs: ['run', ''],
      dir: '--cwd',
      narrows: '--filter -F',
      valued: '--concurrency --output-logs',
      many: true,
    },
    lerna: { verbs: ['run'], narrows: '--scope', valued: '--concurrency' },
    mise: { verbs: ['run', 'r', ''], dir: '-C --cd', valued: '-j --jobs -E --env' },
    just: { verbs: [''], dir: '-d --working-directory', valued: '-f --justfile' },
    task: { verbs: [''], dir: '-d --dir', valued: '-t --taskfile', many: true },
    make: { verbs: [''], dir: '-C --directory', valued: '-f --file -j -l', many: true },
    rake: { verbs: [''], many: true },
    cargo: {
      verbs: ['', 'xtask', 'make', 'miri', 'hack', 'insta', 'llvm-cov'],
      valued: '--color --config -Z',
      builtin: /^(?:test|check|build|clippy|fmt)$/,
    },
    poe: { verbs: [''] },
    mix: { verbs: [''], builtin: /^(?:test|compile|format|credo|dialyzer)$|\./ },
  }),
);

const onlyDescribes = ({ argv }: Step): boolean =>
  argv.some((arg) => /^(?:--help|-h|--version|--dry-run|--dry|--list|--just-print)$/.test(arg));

/** `hatch run test`: these wrappers run a script of the project's when no program has the name. */
function plannedAlias(step: Step, root?: string): Planned[] {
  const wrapper = step.wrappers.at(-1) ?? '';
  const purpose =
    /^(?:hatch|pdm|pixi|rye|pipenv|devbox) run$/.test(wrapper) && !/[./]/.test(step.argv[0]!) && purposeOf(step.name);
  if (!purpose || step.argv.some((arg) => arg === '--help' || arg === '--version')) return [];
  const reach = reachOf(
    { name: `task ${step.name}`, kind: purpose.kind, scope: scopeOfArguments(step.argv.slice(1)) },
    step,
    root,
  );
  return [
    {
      step,
      key: keyOf(reach, `${wrapper} ${step.name}`),
      reach,
      via: 'task',
      runner: wrapper.split(' ')[0],
      soft: purpose.soft,
    },
  ];
}

/** `pnpm vitest`, `yarn run tsc`: a package manager runs the installed program when no script has that name. */
export function handedToProgram({ name, argv }: Step): string[] {
  return /^(?:pnpm|yarn|bun)$/.test(name) ? argv.slice(argv[1] === 'run' ? 2 : 1) : [];
}

/** `pnpm turbo run test`: a package manager starts a monorepo's runner. */
function plannedInner(step: Step, root?: string): Planned[] | undefined {
  const argv = handedToProgram(step);
  if (!/^(?:turbo|nx|lerna)$/.test(argv[0] ?? '')) return undefined;
  return plannedTasks({ ...step, name: argv[0]!, argv }, root).map((planned) => ({ ...planned, step }));
}

/** A key has its runner's usual verb, however the task was called. Cargo's verbs are other programs. */
function verbInKey(runner: string, typed: string, task: string): string | undefined {
  if (runner === 'cargo') return typed;
  const usual = /^(?:npm|bun|mise|turbo|deno|node)$/.test(runner) && !(runner === 'npm' && task === 'test');
  return usual ? RUNNERS.get(runner)!.verbs[0] : undefined;
}

/** The checks among the tasks that `npm`, `make` and their like are asked to run. */
export function plannedTasks(step: Step, root?: string): Planned[] {
  const inner = plannedInner(step, root);
  if (inner) return inner;
  if (step.name === 'nx') return onlyDescribes(step) ? [] : plannedNx(step, root);
  const runner = RUNNERS.get(step.name);
  if (!runner) return plannedAlias(step, root);
  // rustup's `cargo +nightly`.
  const args = step.argv.slice(step.name === 'cargo' && step.argv[1]?.startsWith('+') ? 2 : 1);
  if (onlyDescribes(step)) return [];
  if (step.name === 'make' && args.some((arg) => /^-[a-z]*[nqp]$/.test(arg))) return [];
  const tasks: string[] = [];
  const packages: string[] = [];
  const handedOn: string[] = [];
  let verb = '';
  let dir: string | undefined;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    const [flag, joined] = arg.split('=') as [string, string?];
    const mine = tasks.length === 0 || runner.many || step.name === 'npm';
    if (mine && lists(runner.inline, flag)) return [];
    if (arg === '--' && tasks.length > 0) handedOn.push(...args.splice(at + 1));
    else if (mine && lists(runner.dir, flag)) dir = joined ?? args[++at];
    else if (lists(runner.narrows, flag) && (mine || flag === '--filter')) packages.push(`${joined ?? args[++at]}`);
    else if (mine && lists(runner.valued, arg)) at += arg !== '-j' || /^[\d$]/.test(args[at + 1] ?? '') ? 1 : 0;
    else if (!verb && tasks.length === 0 && runner.verbs.includes(arg)) verb = arg;
    else if (arg === ':::') tasks.push(args[++at] ?? '');
    else if (mine && !arg.startsWith('-') && joined === undefined && (runner.many || tasks.length === 0))
      tasks.push(arg);
    else if (tasks.length > 0) handedOn.push(arg);
  }
  if (step.name === 'npm' && !verb && /^(?:test|t|tst)$/.test(tasks[0] ?? '')) [verb, tasks[0]] = ['run', 'test'];
  if (!runner.verbs.includes(verb) || (!verb && packages.length === 0 && runner.builtin?.test(tasks[0] ?? '')))
    return [];

  const scope = scopeOfArguments(handedOn);
  return tasks.flatMap((task) => {
    const purpose = purposeOfTask(step.name, task);
    if (!purpose) return [];
    // mise names a monorepo's tasks from its root, as `//api:lint`.
    const from = task.startsWith('//') ? (root ?? dir) : dir;
    const reach = reachOf({ name: `task ${task}`, kind: purpose.kind, scope, dir: from, packages }, step, root);
    const key = keyOf(reach, [step.name, verbInKey(step.name, verb, task), task].filter(Boolean).join(' '));
    const soft = isFixer(purpose.soft, handedOn);
    return [{ step, key, reach, via: 'task' as const, runner: step.name, soft }];
  });
}
