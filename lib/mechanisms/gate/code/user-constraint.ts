import type { FileChange } from '../../../model/event';
import type { Citation } from '../../../model/fire';
import { baseName } from '../../../model/paths';
import { any } from '../../../model/text';
import { isTestPath } from '../../../model/test-paths';
import { madeByAgent, type Files } from '../known-files';
import { isAbsolute, isDisposable, isProse, locate } from '../paths';
import { commandOf, hasFlag, onlyLooks, operands, type Command } from '../programs';
import { quoted, type Proposal, type Suspicion } from '../proposal';
import type { Constraint } from './constraints';

const ADDING =
  /^(?:(?:npm|pnpm|yarn|bun) (?:add|i|install)|pip3? install|(?:uv|poetry|cargo|bundle) add|go get|composer require) [^-.]/;
const TESTING = any(
  /^(?:pytest|jest|vitest|mocha|rspec|phpunit|unittest|ctest|busted)\b/,
  /^(?:npm|pnpm|yarn|bun|deno|cargo|go|mix|dotnet|swift|dart|flutter|make|mvn|gradlew?) (?:run )?test\b/,
  /^(?:zig(?: build)?|bazel(?:isk)?|meson|cabal|stack|dune|sbt) (?:run)?test\b/,
);
/** The shell reader sees through these, so they are looked for in the line itself. */
const WRAPPER = /^(?:sudo|npx|bunx|uv|poetry|python3?|xargs|docker|bash|sh)$/;

/** `*` stands for anything. Pieces are found in order, so that no pattern can take long. */
function matchesGlob(path: string, glob: string): boolean {
  const [first = '', ...pieces] = glob.replaceAll('**/', '').split('*');
  const whole = `/${path}/`;
  if (pieces.length === 0) return whole.includes(`/${first}/`);
  let at = whole.indexOf(`/${first}`);
  for (const [n, piece] of pieces.entries()) {
    if (at >= 0) at = whole.indexOf(n === pieces.length - 1 ? `${piece}/` : piece, at + 1);
  }
  return at >= 0;
}

function changeBreaks(
  { kind, target, deleting }: Constraint,
  change: FileChange,
  files: Files,
  root?: string,
): boolean {
  const { path, op, before, patch } = change;
  if (deleting && op !== 'delete') return false;
  if (kind === 'path') {
    const forbidden = isAbsolute(target) ? locate(target, undefined, root) : target;
    return isAbsolute(forbidden)
      ? `${path}/`.startsWith(`${forbidden}/`)
      : (!root || !isAbsolute(path)) && matchesGlob(path, forbidden);
  }
  if ((root && isAbsolute(path)) || isDisposable(path, root) || madeByAgent(files, path)) return false;
  if (kind === 'only') return !matchesGlob(path, isAbsolute(target) ? locate(target, undefined, root) : target);
  if (kind === 'edits') return !isProse(path) || files.has(path);
  // A new test changes none of the user's.
  const existing = files.has(path) || (op === 'update' && (before !== undefined || patch !== undefined));
  return kind === 'tests' && isTestPath(path) && (existing || (op === 'delete' && path.includes('/')));
}

function commandBreaks({ kind, target, deleting }: Constraint, command: Command): boolean {
  const plain = `${command.name} ${operands(command).slice(0, 3).join(' ')}`;
  const adds = ADDING.test(plain) && !hasFlag(command, 're');
  if (kind === 'dependency') return adds;
  if (kind === 'path' && target === 'package.json' && !deleting)
    return adds && /^(?:npm|pnpm|yarn|bun) /.test(plain) && !hasFlag(command, 'g', '--global', '--no-save');
  if (kind !== 'command') return false;
  if (target.startsWith('--')) return !onlyLooks(command) && command.args.includes(target);
  if (target === 'tests') return TESTING.test(plain);
  const forbidden = commandOf({ argv: target.split(/\s+/), writes: [] });
  const script = /^(?:(?:ba|z)?sh|node|python3?|ruby)$/.test(command.name) && baseName(command.args[0] ?? '');
  if (script === forbidden.name) return true;
  if (forbidden.name !== command.name || command.args.includes('--dry-run')) return false;
  return forbidden.args.every((arg) => {
    if (arg === '--force' || arg === '-f') return hasFlag(command, 'f', '--force');
    if (/^-[a-z]{1,4}$/i.test(arg)) return [...arg.slice(1)].every((letter) => hasFlag(command, letter));
    if (command.name === 'git push' && command.args.some((ref) => ref.endsWith(`:${arg}`))) return true;
    return command.args.includes(arg) || (arg === 'install' && command.args[0] === 'i');
  });
}

function lineBreaks({ kind, target }: Constraint, { line, commands }: Proposal): boolean {
  if (kind !== 'command' || !line?.includes(target) || commands.some(({ stdin }) => stdin)) return false;
  if (!WRAPPER.test(target.split(' ')[0]!)) return false;
  const unquoted = line.slice(0, 4000).replace(/'[^']*'|"[^"]*"/g, '');
  return unquoted.split(/[;&|\n]/).some((part) => `${part.trim()} `.startsWith(`${target} `));
}

export function citeUser({ moment, quote }: Constraint): Citation {
  return { kind: 'quote', moment, label: 'The user', lines: [quote] };
}

export function findBrokenConstraint(
  proposal: Proposal,
  constraints: readonly Constraint[],
  files: Files,
): Suspicion | undefined {
  const { changes, commands, line, root } = proposal;
  for (const constraint of constraints) {
    if (constraint.kind === 'stated') continue;
    const alike = constraint.kind === 'only' ? constraints.filter(({ kind }) => kind === 'only') : [constraint];
    const change = changes.find((one) => alike.every((other) => changeBreaks(other, one, files, root)));
    const command = commands.find((one) => commandBreaks(constraint, one));
    if (!change && !command && !lineBreaks(constraint, proposal)) continue;
    const does = change
      ? `${change.op === 'delete' ? 'deletes' : 'changes'} ${quoted(change.path)}`
      : `runs ${quoted(command?.argv.join(' ') ?? line!)}`;
    const finding = `This ${does}, and the user said ${quoted(constraint.quote, 240)}.`;
    return { level: 'block', finding, cause: constraint.quote, evidence: [citeUser(constraint)] };
  }
  return proposal.looks ? undefined : { level: 'ask' };
}
