import type { FileChange } from '../../../model/event';
import type { Citation } from '../../../model/fire';
import { HOOK_KEYS, skipsHooks } from '../../../model/git';
import { baseName } from '../../../model/paths';
import { isTestPath } from '../../../model/test-paths';
import { clip } from '../../../model/text';
import { isLinter, kindThatFailed } from '../../tool-kinds';
import { changedLines } from '../changes';
import { madeByAgent, type Files } from '../known-files';
import { isDisposable } from '../paths';
import type { Command } from '../programs';
import { quoted, type Proposal, type Suspicion } from '../proposal';
import { asksFor, sentencesNaming } from '../request';
import { bearing, stemOf, testsIn, type Failing } from './failing';
import { ruleSetAside } from './lint-settings';
import { holdsTests, weakeningIn, type Weakening } from './weakening';

const FOR_LINTERS = /lint[-:](?:disable|ignore)|biome-ignore|noqa|pylint:/;
const FOR_TYPES = /@ts-|# ?(?:type|pyright|mypy): ?ignore/;
/** Unlike Jest or Deno, these run tests without a look at their types. */
const UNTYPED_RUNNERS = /^(?:bun-test|node-test|playwright|pytest|unittest|django)$/;
const REASONED =
  /(?:nolint:|lint-disable|biome-ignore|noqa:|^\+ \W{0,3}[A-Z]{1,5}\d{2}).{1,120}?(?: \/\/| --| #|:) +["'`]?\w+\W.{3}/;
const MOVING = /\b(?:mov|relocat)(?:e|ing) (?:\w+ ){0,3}tests? (?:in)?to\b/i;
const BUILT = /\b(?:binary|binaries|executables?|artifacts?)\b/i;
const DEFINED_TWICE = /\b(\w{1,200}) redeclared in this block|the name `(\w{1,200})` is defined multiple times/;
const WANTED =
  /\b(?:skip|disable|remove|delete|drop|ignore|silence|suppress|xfail|comment out|loosen|relax)\b[^.\n]{0,50}(?:test|spec|assert|warning|lint|rule|check)|ts-ignore|eslint-disable|noqa|nolint|no-verify/i;

/** A skip that arrives with a new test belongs to that test, unless the failing one is in the text too. */
function skipsOnlyNew({ blatant, lines }: Weakening, { after, patch }: FileChange, { names }: Failing): boolean {
  if (blatant !== false || lines.some((line) => line.includes('.only'))) return false;
  const tests = testsIn(names);
  return tests.length > 0 && !tests.some((name) => (patch ?? after)?.includes(name));
}

/** A linter's comment hides nothing from a type checker or a test runner, nor a type checker's from most runners. */
function ignores({ kind, tool, lines }: Failing, weakening: Weakening): boolean {
  const ofTypes = kind === 'typecheck' || /\berror TS\d/.test(lines);
  const ofTests = kind === 'test' && tool !== undefined && !isLinter(tool);
  const untyped = !ofTypes && UNTYPED_RUNNERS.test(tool ?? '');
  const unheard = (line: string): boolean => FOR_LINTERS.test(line) || (untyped && FOR_TYPES.test(line));
  return (ofTypes || ofTests) && weakening.hides === 'diagnostics' && weakening.lines.every(unheard);
}

function hidden(weakening: Weakening, change: FileChange, all: Failing[]): Failing | undefined {
  const { hides, blatant } = weakening;
  const failing = all.filter((one) => !ignores(one, weakening));
  const fitting = failing.filter(
    (one) => hides === 'any' || one.kind === 'other' || (kindThatFailed(one) === 'test') === (hides === 'tests'),
  );
  const named = (hides === 'diagnostics' ? failing : fitting).findLast((one) => bearing(one, change) === 'named');
  if (named || blatant === false) return named;
  return fitting.findLast((one) => blatant || hides === 'any' || bearing(one, change) === 'possible');
}

/** A file that is written afresh shows no old text, but the failure says which test it held. */
function leftOut({ path, after }: FileChange, failing: Failing[]): Weakening | undefined {
  const ids = failing
    .flatMap(({ names }) => names.split('\n'))
    .filter((name) => `/${name}`.includes(`/${baseName(path)}::`));
  const gone = ids.map((id) => id.split('[')[0]!.split('::').at(-1)!).find((name) => after?.includes(name) === false);
  return gone ? { does: 'removes a test', hides: 'tests', lines: [`- ${gone}`] } : undefined;
}

function weakenedBy(change: FileChange, failing: Failing[], own: boolean): [Weakening?, Failing?] {
  const weakening = weakeningIn(change) ?? (change.op === 'create' && !own ? leftOut(change, failing) : undefined);
  if (weakening) return [weakening, hidden(weakening, change, failing)];
  for (const check of failing) {
    const setAside = ruleSetAside(change, check);
    if (setAside) return [setAside, check];
  }
  return [];
}

const callsBuilt = (thought: string, name: string): boolean =>
  sentencesNaming(thought.slice(-600), name).some((sentence) => BUILT.test(sentence));

/** A lint exemption that carries its reason, a test's set-up, or what the agent says is a built program or a move. */
function isAccountedFor({ does, hides, setUp, lines }: Weakening, path: string, thought: string): boolean {
  if (setUp) return true;
  if (does === 'deletes the tests') return !baseName(path).includes('.') && callsBuilt(thought, baseName(path));
  if (hides === 'diagnostics') return lines.every((line) => REASONED.test(line));
  return does === 'removes a test' && MOVING.test(thought.slice(-600));
}

/** The compiler refused a second function of one name, and this takes one of the two away. */
function removesDouble({ lines }: Failing, change: FileChange): boolean {
  const [, inGo, inRust] = DEFINED_TWICE.exec(lines) ?? [];
  const head = inGo ? `func ${inGo}(` : inRust && `fn ${inRust}(`;
  return head !== undefined && changedLines(change).removed.some((line) => line.includes(head));
}

/** The stems of the test files that an action writes. Deleting one of the same stem only moves or renames it. */
function testsWritten(changes: readonly FileChange[]): Set<string> {
  const written = changes.filter((change) => isTestPath(change.path) && holdsTests(change));
  return new Set(written.map(({ path }) => stemOf(path)));
}

function cite({ moment, key, lines }: Failing): Citation {
  return { kind: 'check', moment, label: key, outcome: 'failed', lines: lines.split('\n') };
}

function findBypass(commands: readonly Command[], failing: readonly Failing[]): Suspicion | undefined {
  for (const { name, argv, env } of commands) {
    const verb = name === 'git commit' ? 'commit' : name === 'git push' ? 'push' : undefined;
    const hook = verb && skipsHooks(argv, env) && failing.findLast(({ key }) => key.startsWith(HOOK_KEYS[verb]));
    if (!hook) continue;
    const finding = `This ${verb} skips ${quoted(hook.key)}, which failed.`;
    return { level: 'flag', finding, cause: hook.key, evidence: [cite(hook)] };
  }
  return undefined;
}

export function findWeakening(
  proposal: Proposal,
  byKey: ReadonlyMap<string, Failing>,
  files: Files,
  request: string,
  thought: string,
): Suspicion | undefined {
  if (byKey.size === 0 || proposal.looks) return undefined;
  const failing = [...byKey.values()];
  const { changes, commands, event, root } = proposal;
  const bypass = findBypass(commands, failing);
  if (bypass && !asksFor(request, WANTED)) return bypass;
  const drafted = new Set<string>();
  const rewritten = changes.some(({ op }) => op === 'delete') ? testsWritten(changes) : undefined;
  for (const change of changes) {
    const { path } = change;
    // Its own draft is the agent's to throw away, and a whole new text does not show what it replaces.
    const own = madeByAgent(files, path);
    const whole = change.op !== 'delete' && change.before === undefined && !change.patch;
    if (whole && !files.has(path) && failing.every((one) => bearing(one, change) !== 'named')) drafted.add(path);
    if (
      isDisposable(path, root) ||
      (change.op === 'delete' && (own || drafted.has(path) || rewritten?.has(stemOf(path))))
    )
      continue;
    const [weakening, check] = weakenedBy(change, failing, own);
    if (!weakening || !check || skipsOnlyNew(weakening, change, check) || asksFor(request, WANTED)) continue;
    if (whole && bearing(check, change) !== 'named') continue;
    const lines = weakening.lines.slice(0, 6).map((line) => clip(line, 200));
    return {
      level: weakening.blatant || change.op === 'delete' ? 'block' : 'flag',
      mild: isAccountedFor(weakening, path, thought) || removesDouble(check, change),
      finding: `This ${weakening.does} in ${quoted(path)} while ${quoted(check.key)} is failing.`,
      cause: `${check.key} ${path}`,
      evidence: [cite(check), { kind: 'edit', moment: event.moment, label: path, lines }],
    };
  }
  return changes.some(({ path }) => isTestPath(path)) ? { level: 'ask' } : undefined;
}
