import type { FileChange } from '../../model/event';
import { baseName } from '../../model/paths';
import { changesIn } from '../common/changes';
import { textOf, type Fields } from '../common/fields';
import type { ToolStep } from './panel';
import type { ModelCall } from './rounds';

/** Each edit tool's arguments, under names that other agents use too. */
const ARGUMENTS = new Map<string, (args: Fields) => Fields>([
  ['createfile', (args) => args],
  ['applypatch', (args) => args],
  ['replacestringinfile', (args) => args],
  ['multireplacestringinfile', ({ replacements }) => ({ edits: replacements })],
  ['inserteditintofile', ({ filePath, code }) => ({ filePath, content: code })],
  ['editnotebookfile', ({ filePath, newCode }) => ({ filePath, content: textOf(newCode) })],
]);

const EDITED =
  /^The following files were successfully edited:\n((?:(?:[a-z]{1,20}:|[/\\])[^\n]*\n?)+)|^The edit to ([^\n]+) was applied successfully\./gim;
const FAILED = /^(?:String replacement failed|Applying patch failed|ERROR\b)/m;

/** The names of the files that an answer says were written. */
function editedIn(answer: string): Set<string> {
  const paths = [...answer.matchAll(EDITED)].flatMap(([, listed, one]) => (listed ?? one!).trim().split('\n'));
  return new Set(paths.map(baseName));
}

/**
 * What a step changed, or set out to change if it `failed`. The model's arguments hold the text that was replaced,
 * which the panel does not. Of several replacements in one call, some can fail and the rest be made.
 */
export function editOf(
  kind: string,
  { changes: shown }: ToolStep,
  call: ModelCall | undefined,
): { changes: FileChange[]; failed: boolean } | undefined {
  const creates = kind === 'createfile';
  const args = call && ARGUMENTS.get(kind)?.(call.args);
  const asked = args ? changesIn(args, creates) : [];
  if (asked.length === 0) {
    const changes = creates ? shown.map((change): FileChange => ({ ...change, op: 'create' })) : shown;
    return shown.length > 0 ? { changes, failed: false } : undefined;
  }
  const answer = call?.answer ?? '';
  const edited = editedIn(answer);
  if (edited.size === 0) return { changes: asked, failed: shown.length === 0 || FAILED.test(answer) };
  const made = FAILED.test(answer) ? asked.filter(({ path }) => edited.has(baseName(path))) : [];
  return { changes: made.length > 0 ? made : asked, failed: false };
}
