import type { FileChange } from '../../model/event';
import { decoded, fields, objects, string, type Fields } from './fields';

const PATCH_OPS = { Add: 'create', Update: 'update', Delete: 'delete' } as const;

/** A change with no lines. A new file gets an empty patch, since after a deletion one with none stands for a rename. */
export function bareChange(path: string, op: FileChange['op']): FileChange {
  return op === 'create' ? { path, op, patch: '' } : { path, op };
}

/** The files of a `*** Begin Patch` envelope. */
export function patchChanges(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const header = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line);
    const current = changes.at(-1);
    if (header) changes.push(bareChange(header[2]!.trim(), PATCH_OPS[header[1] as keyof typeof PATCH_OPS]));
    else if (current && line.startsWith('*** Move to: ')) {
      changes.splice(-1, 1, { path: current.path, op: 'delete' }, { path: line.slice(13).trim(), op: 'create' });
    } else if (current && /^[-+@ ]/.test(line)) current.patch = current.patch ? `${current.patch}\n${line}` : line;
  }
  return changes;
}

/** SEARCH and REPLACE blocks, as Cline and its forks write them. */
function blockChange(path: string, diff: string): FileChange {
  const lines: string[] = [];
  let sign = '';
  for (const line of diff.split(/\r?\n/)) {
    if (/^[-<]{3,} SEARCH>?$/.test(line)) {
      sign = '-';
      lines.push('@@');
    } else if (sign === '-' && /^={3,}$/.test(line)) sign = '+';
    else if (/^[+>]{3,} REPLACE>?$/.test(line)) sign = '';
    else if (sign && !/^(?::(?:start|end)_line:|-------$)/.test(line)) lines.push(sign + line);
  }
  return { path, op: 'update', patch: lines.length > 0 ? lines.join('\n') : diff };
}

export function pathIn(args: Fields): string | undefined {
  const { path, file_path, filePath, absolute_path, target_file, notebook_path, filename, file } = args;
  return string(path, file_path, filePath, absolute_path, target_file, notebook_path, filename, file);
}

/** What an edit tool's arguments change. Harnesses differ in the arguments' names far more than in their meaning. */
export function changesIn(args: Fields, writesWholeFile: boolean): FileChange[] {
  const patch = string(args.patchText, args.patch, args.input);
  const enveloped = patch === undefined ? [] : patchChanges(patch);
  if (enveloped.length > 0) return enveloped;

  const path = pathIn(args);
  const edits = objects(decoded(args.edits));
  const each = edits.length > 0 ? edits.map((edit) => ({ ...edit, path: pathIn(edit) ?? path })) : [args];
  return each.flatMap((edit) => changeIn(fields(edit), writesWholeFile) ?? []);
}

function changeIn(args: Fields, writesWholeFile: boolean): FileChange | undefined {
  const path = pathIn(args);
  if (!path) return undefined;
  const diff = string(args.diff, args.patch);
  if (diff !== undefined) return blockChange(path, diff);
  const before = string(args.old_string, args.old_str, args.oldString, args.old_text, args.oldText, args.search);
  const replacement = string(args.new_string, args.new_str, args.newString, args.new_text, args.newText, args.replace);
  const content = string(args.file_text, args.content, args.contents, args.text, args.insert_text, args.new_source);
  if (writesWholeFile) return { path, op: 'create', after: content ?? replacement };
  return { path, op: 'update', before, after: replacement ?? content };
}
