// The tools of a harness that someone wrote for themselves, known by the words of their names and by their arguments.

import type { Action } from '../../model/event';
import { actionOf } from '../common/actions';
import { pathIn } from '../common/changes';
import { string, type Fields } from '../common/fields';
import { commonEnding } from './common-ending';
import type { Toolset } from './toolset';

const RUNS = 'bash shell sh terminal command cmd exec execute run'.split(' ');

/** The first verb that a name holds gives the common tool that it is like. */
const VERBS: [tool: string, verbs: string[]][] = [
  ['edit', 'edit editor replace update modify patch append insert'.split(' ')],
  ['write', 'write create save overwrite'.split(' ')],
  ['delete_file', ['delete', 'remove']],
  ['read', ['read', 'view', 'open']],
];

/** Any other word, such as `ssh`, `redis` or `github`, may say that the work is done elsewhere. */
const WORDS = [
  ...RUNS,
  ...VERBS.flatMap(([, verbs]) => verbs),
  ...'tool tools file fs text content code source line lines str string apply to in or and'.split(' '),
  ...'safe sandbox sandboxed local workspace project repo system os cli test tests build'.split(' '),
];

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

function action(name: string, args: Fields): Action | undefined {
  if ('repo' in args) return undefined;
  const words = wordsOf(name);
  const has = (wanted: string[]): boolean => wanted.some((word) => words.includes(word));
  const path = pathIn(args) ?? string(args.filepath, args.file_name, args.fileName, args.relative_path);
  const like = VERBS.find(([, verbs]) => has(verbs))?.[0];
  // Alone, `update` or `save` with a path may as well be a request to a server.
  if (like) return has(['file', 'tool', 'editor', 'fs']) ? actionOf(like, { ...args, path }) : undefined;
  const command = string(args.command, args.cmd, args.shell_command, args.bash_command);
  return command && has(RUNS) ? actionOf('shell', { ...args, command }) : undefined;
}

export const homeMade: Toolset = {
  tools: new RegExp(`^((?:(?:${WORDS.join('|')})[-_.]?){1,6})$`, 'i'),
  action,
  ending: (text, kind) => commonEnding(text, kind),
  failure: (text, kind) => commonEnding(text, kind, true),
};
