// Tools without a reader, which a name, a subcommand or a flag gives away.

import type { CheckKind } from '../../model/words';
import type { Step } from '../shell/plan';
import { READERS } from '../tools';
import { purposeOf, scopeOfArguments } from './names';
import { FIXING, keyOf, reachOf, type Planned } from './planned';

interface Guess {
  name: string;
  kind: CheckKind;
  args: string[];
  fixes?: boolean;
}

/** What their readers turn down is no check. */
const HAS_READER = new Set(READERS.flatMap(({ leavesOtherChecks, programs }) => (leavesOtherChecks ? [] : programs)));
const NO_CHECKER =
  /^(?:git|gh|pip3?|brew|apt|apt-get|dpkg|kubectl|npm|pnpm|yarn|mise|just|task|uv|poetry|conda|man|type|which|touch|ln|tree|du|stat|file|diff|less|code|open|for|test|\[)$/;
const NO_RUN = /^(?:--help|-h|-?-version|--init|--list|--dry-run)$/;

const INSTALLED = /(?:^|\/)(?:vendor\/bin|node_modules\/\.bin|\.?venv\/(?:bin|Scripts))\/[^/]+$/;

const VERB = /^(?:test|check|lint|validate|typecheck|analyze|build|compile)$/;
const LINTER = /^[a-z][\w-]*lint(?:-cli2?)?$/;
const FORMATTER = /^(?:[a-z-]{0,20}(?:fmt|format)|pint)$/;
/** With one of these a formatter fails on a file that it would change. */
const ONLY_CHECKS = /^(?:--?check|--lint|--test)$/;

/** Checks that no usual word gives away, by a program and the first of its arguments that says so. */
const KNOWN = new Map<string, readonly [kind: CheckKind, word?: RegExp][]>(
  Object.entries({
    sbt: [
      ['test', /^(?:\w+\/)?test(?:Only|Quick)?\b/],
      ['build', /^(?:\w+\/)?compile$/],
    ],
    mill: [
      ['test', /\.test(?:Only)?$/],
      ['build', /\.compile$/],
    ],
    clojure: [['test', /^-[MX]\S*:test\b/]],
    stack: [['test', /^--test$/]],
    crystal: [['test', /^spec$/]],
    rebar3: [
      ['test', /^ct$/],
      ['typecheck', /^dialyzer$/],
    ],
    karma: [['test', /^--single-run$/]],
    behave: [['test']],
    srb: [['typecheck', /^tc$/]],
    psalm: [['typecheck']],
    luac: [['build', /^-p$/]],
    kotlinc: [['build']],
    gfortran: [['build']],
    coqc: [['build']],
    standardrb: [['lint']],
    selene: [['lint']],
  }),
);

function knownOf(name: string, args: readonly string[]): Guess | undefined {
  for (const [kind, word] of KNOWN.get(name) ?? []) {
    if (!word) return { name, kind, args: [...args] };
    const at = args.findIndex((arg) => word.test(arg.slice(0, 200)));
    if (at < 0) continue;
    // sbt takes a task and its arguments as one word.
    const [task = '', ...selected] = args[at]!.split(' ');
    const whole = /^(?:--test|testOnly|testQuick)$/.test(task) ? 'test' : task;
    return { name: `${name} ${whole}`, kind, args: [...selected, ...args.slice(at + 1)] };
  }
  return undefined;
}

function guessOf({ name, argv }: Step): Guess | undefined {
  const [, verb = '', ...args] = argv;
  const known = knownOf(name, argv.slice(1));
  if (known) return known;
  // It is a front for other linters.
  if (name === 'ultracite' && /^(?:check|fix)$/.test(verb))
    return { name: `${name} check`, kind: 'lint', args, fixes: verb === 'fix' };
  if (name === 'nix' && verb === 'flake' && args[0] === 'check')
    return { name: 'nix flake check', kind: 'other', args: [] };
  if (VERB.test(verb)) return { name: `${name} ${verb}`, kind: purposeOf(verb)?.kind ?? 'lint', args };
  if (LINTER.test(name)) return { name, kind: 'lint', args: argv.slice(1) };
  if (!argv.some((arg) => ONLY_CHECKS.test(arg))) return undefined;
  if (FORMATTER.test(name)) return { name, kind: 'lint', args: argv.slice(1) };
  return /^(?:fmt|format)$/.test(verb) ? { name: `${name} ${verb}`, kind: 'lint', args } : undefined;
}

/** `hadolint`, `gleam test`, `nixfmt --check`. */
export function plannedUnknownTool(step: Step, root?: string): Planned[] {
  const guess = guessOf(step);
  if (!guess || HAS_READER.has(step.name) || NO_CHECKER.test(step.name)) return [];
  // A path is a script of the project's, unless a package manager put the program there.
  if (step.argv[0]!.includes('/') && !INSTALLED.test(step.argv[0]!) && !KNOWN.has(step.name)) return [];
  if (step.argv.some((arg) => NO_RUN.test(arg))) return [];
  const reach = reachOf({ name: guess.name, kind: guess.kind, scope: scopeOfArguments(guess.args) }, step, root);
  if (guess.fixes) reach.variant.push(FIXING);
  return [{ step, key: keyOf(reach), reach, via: 'script', soft: guess.fixes || step.argv.includes('--fix') }];
}
