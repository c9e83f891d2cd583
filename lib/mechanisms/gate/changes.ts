import type { FileChange } from '../../model/event';
import { editsInPlace } from '../../model/in-place';
import { isTestPath } from '../../model/test-paths';
import { locate } from './paths';
import { operands, type Command } from './programs';

/** Of each side of a change, only this much is read. */
const MOST_TEXT = 200_000;
const LONGEST_LINE = 500;

export interface ChangedLines {
  added: string[];
  removed: string[];
}

function without(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return line !== '' && left <= 0;
  });
}

/** Trimmed lines that only one side has, so that moved and re-indented code counts as unchanged. */
export function changedLines({ before, after, patch }: FileChange): ChangedLines {
  const split = (text = ''): string[] => text.slice(0, MOST_TEXT).split('\n');
  const tidy = (line: string): string => line.slice(0, LONGEST_LINE).trim();
  const side = (sign: string): string[] =>
    split(patch)
      .filter((line) => line.startsWith(sign) && !line.startsWith(`${sign.repeat(3)} `))
      .map((line) => tidy(line.slice(1)));
  const [old, fresh] = patch ? [side('-'), side('+')] : [split(before).map(tidy), split(after).map(tidy)];
  return { added: without(fresh, old), removed: without(old, fresh) };
}

/** These stand for white space or the edge of a word. Any other escape is its own character. */
const ESCAPES: Record<string, string> = { n: '\n', r: '', t: ' ', s: ' ', b: '' };

/** What one `sed` or `perl` script takes out and puts in, as far as its text shows. */
function scriptChange(script: string): Pick<FileChange, 'before' | 'after'> {
  const plain = (text = ''): string => text.replace(/\\(?:s[*+]|.)/g, (escape) => ESCAPES[escape[1]!] ?? escape[1]!);
  const short = script.slice(0, 2000);
  const swap = /^(?:[\d,$]*|\/[^/]*\/ ?)s([/|#@])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/.exec(short);
  if (swap) return { before: plain(swap[2]), after: plain(swap[3]).replaceAll('&', () => plain(swap[2])) };
  const dropped = /^\/([^/]*)\/(?:,\S{1,60})? ?d$/.exec(short);
  if (dropped) return { before: plain(dropped[1]), after: '' };
  return { before: '', after: plain(/^(?:[\d,$]+|\/[^/]*\/) ?[iac]\\?([^]*)/.exec(short)?.[1]) };
}

function inPlaceChanges(command: Command): FileChange[] {
  const given = operands(command).filter(Boolean);
  const flagged = command.args.filter((_, at) => /^-[a-z]*e$/.test(command.args[at - 1] ?? ''));
  const scripts = flagged.length > 0 ? flagged : given.slice(0, 1);
  const paths = given.filter((arg) => !scripts.includes(arg)).slice(0, 20);
  return paths.flatMap((path) =>
    scripts.slice(0, 20).map((one) => ({ path, op: 'update' as const, ...scriptChange(one) })),
  );
}

const WRITERS = new Set(['rm', 'git rm', 'sed', 'gsed', 'perl', 'tee', 'cp', 'mv', 'git mv']);

function ownChanges(command: Command, piped: string | undefined): FileChange[] {
  const { name } = command;
  if (name === 'rm' || (name === 'git rm' && !command.args.includes('--cached'))) {
    return operands(command).map((path) => ({ path, op: 'delete' }));
  }
  if (name === 'mv' || name === 'git mv') {
    const [to = '', ...from] = operands(command).reverse();
    // A test that is still a test afterwards has not been lost.
    const stillTest = isTestPath(to.includes('.') ? to : `${to}/`) && !/\.(?:bak|old|skip|disabled|off)$/.test(to);
    return stillTest ? [] : from.map((path) => ({ path, op: 'delete' }));
  }
  if (editsInPlace([name, ...command.args])) return inPlaceChanges(command);
  const written = name === 'tee' ? operands(command) : name === 'cp' ? operands(command).slice(-1) : command.writes;
  const after = name === 'cat' || name === 'tee' ? (command.stdin ?? piped) : printed(command);
  return written.filter((path) => !path.startsWith('/dev/')).map((path) => ({ path, op: 'update', after }));
}

function printed(command: Command | undefined): string | undefined {
  if (command?.name === 'cat') return command.stdin;
  return command?.name === 'echo' || command?.name === 'printf' ? command.args.join(' ') : undefined;
}

/** The changes that a command line spells out before it runs. A script's own writes cannot be seen. */
export function shellChanges(commands: readonly Command[], root: string | undefined): FileChange[] {
  const changes: FileChange[] = [];
  for (const [at, command] of commands.entries()) {
    if (command.writes.length === 0 && !WRITERS.has(command.name)) continue;
    for (const change of ownChanges(command, command.name === 'tee' ? printed(commands[at - 1]) : undefined)) {
      change.path = locate(change.path, command.cwd, root);
      changes.push(change);
    }
  }
  return changes;
}
