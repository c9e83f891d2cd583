import type { Finding } from '../../../model/check';
import type { FileChange } from '../../../model/event';
import { HOOK_KEYS } from '../../../model/git';
import { baseName } from '../../../model/paths';
import { clip } from '../../../model/text';

/** A check whose latest run failed. Unlike the hand-back's ledger it outlives its turn: "now fix it" comes next. */
export type Failing = {
  key: string;
  kind: string;
  /** The program whose words gave the failure. */
  tool?: string;
  moment: string;
  turn: number;
  /** Its deciding lines. */
  lines: string;
  /** The files and the tests that it names, one a line. */
  names: string;
  /** Eval sets carry this. The key says as much. */
  inCommit: boolean;
};

const MOST_FAILING = 12;

export function followFailing(failing: Map<string, Failing>, finding: Finding): void {
  if (finding.type === 'lapse') for (const key of finding.keys) failing.delete(key);
  if (finding.type === 'unseen-work') failing.clear();
  if (finding.type !== 'check') return;
  const { key, kind, tool, moment, turn, outcome, soft, covers, lines, files = [], failedTests = [] } = finding.check;
  for (const answered of covers) failing.delete(answered);
  if (soft || outcome === 'not-run' || outcome === 'discarded') return;
  failing.delete(key);
  if (outcome !== 'failed') return;
  const names = clip([...files, ...failedTests].join('\n'), 2000);
  failing.set(key, {
    key,
    kind,
    tool,
    moment,
    turn,
    lines: clip(lines.slice(0, 6).join('\n'), 800),
    names,
    inCommit: key.startsWith(HOOK_KEYS.commit),
  });
  if (failing.size > MOST_FAILING) failing.delete(failing.keys().next().value!);
}

/** Each name's last part, which is how a test is spelled in its own file. */
export function testsIn(names: string): string[] {
  const lastParts = names.split('\n').map((name) =>
    name
      .split(/::| [>›] |\//)
      .at(-1)!
      .split('[')[0]!
      .trim(),
  );
  return lastParts.filter((name) => name.length > 3 && !/\.[a-z]{1,4}$/.test(name));
}

export const stemOf = (path: string): string => baseName(path).replace(/\.\w+$/, '');

/** Whether two paths are of files that share a name and lie in folders that do not. */
function areNamesakes(one: string, other: string): boolean {
  const lastParts = (path: string): string[] =>
    path
      .split(/[\\/]/)
      .slice(-2)
      .filter((part) => !/^\.*$/.test(part));
  const [[folder, file], [otherFolder, otherFile]] = [lastParts(one), lastParts(other)];
  return file !== undefined && file === otherFile && folder !== otherFolder;
}

/** Whether the failure names this file or a test in the change. One that names no place could be anywhere. */
export function bearing({ key, names, lines }: Failing, change: FileChange): 'named' | 'possible' | 'elsewhere' {
  const file = baseName(change.path);
  const stem = `${stemOf(change.path)}.`;
  const mentions = (said: string): boolean => said.includes(file) || said.includes(stem);
  const said = `${key}\n${names}\n${lines}`;
  if (mentions(said)) {
    const words = said.split(/[\s:()'"]/).filter(mentions);
    return words.length > 0 && words.every((word) => areNamesakes(word, change.path)) ? 'elsewhere' : 'named';
  }
  const text = `${change.before ?? ''}${change.patch ?? ''}`;
  if (testsIn(names).some((name) => text.includes(name))) return 'named';
  return /\w\.[a-z]{1,4}\b/.test(names) ? 'elsewhere' : 'possible';
}
