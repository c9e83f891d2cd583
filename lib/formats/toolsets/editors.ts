import type { FileChange } from '../../model/event';
import { changesIn } from '../common/changes';
import { string, type Fields } from '../common/fields';
import type { Toolset } from './toolset';

const ending: Toolset['ending'] = (text) => (/^Error(?::| executing tool)/.test(text) ? { status: 'error' } : {});

function serenaChange(tool: string, args: Fields, path: string): FileChange {
  const after = string(args.body, args.content, args.repl);
  if (tool === 'create_text_file') return { path, op: 'create', after };
  // A pattern is not the text that it matched.
  return { path, op: 'update', before: args.mode === 'literal' ? string(args.needle) : undefined, after };
}

/** Serena edits by symbol, pattern or line. Some harnesses drop a server's name, so `relative_path` is its mark. */
export const serena: Toolset = {
  tools:
    /(?:^|[-_.])(create_text_file|replace_(?:symbol_body|content|regex|lines)|insert_(?:after_symbol|before_symbol|at_line)|delete_lines|rename_symbol)$/,
  action(tool, args, project) {
    const path = string(args.relative_path);
    if (!path) return undefined;
    return { kind: 'edit', changes: [serenaChange(tool, args, project ? `${project}/${path}` : path)] };
  },
  ending,
};

/** The reference server for files. Its tools' names are common, so the server's must stand before them. */
export const filesystem: Toolset = {
  tools: /file-?system[\w-]{0,20}?[-_.](write_file|edit_file)$/,
  action(tool, args) {
    const changes = changesIn(args, tool === 'write_file');
    return changes.length > 0 && args.dryRun !== true ? { kind: 'edit', changes } : undefined;
  },
  ending,
};
