const TAKES_VALUE = new Set(['-C', '-c', '--git-dir', '--work-tree', '--namespace']);

export interface GitCommand {
  verb: string;
  /** What follows the verb. */
  args: string[];
  /** What each `-C` names, as typed. */
  folders: string[];
}

/** Looks past git's own flags, as in `git --no-pager -C app commit`. */
export function splitGit(argv: readonly string[]): GitCommand {
  const folders: string[] = [];
  let at = 1;
  for (; argv[at]?.startsWith('-'); at += TAKES_VALUE.has(argv[at]!) ? 2 : 1) {
    if (argv[at] === '-C' && argv[at + 1]) folders.push(argv[at + 1]!);
  }
  return { verb: argv[at] ?? '', args: argv.slice(at + 1), folders };
}
