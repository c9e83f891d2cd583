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

/** How the keys of a commit's and a push's hooks start. */
export const HOOK_KEYS = { commit: 'pre-commit hooks', push: 'pre-push hooks' } as const;

const HOOKS_OFF = /^(?:HUSKY=0|HUSKY_SKIP_HOOKS=(?:1|true)|LEFTHOOK=(?:0|false)|SKIP_SIMPLE_GIT_HOOKS=1)$/;
const NO_HOOKS_PATH = /^core\.hooks[Pp]ath=(?:\/dev\/null)?$/;

/** Whether a commit or a push is told to run no hooks. `env` has `NAME=value` pairs. */
export function skipsHooks(argv: readonly string[], env: readonly string[] = []): boolean {
  const { verb, args } = splitGit(argv);
  // For a push, -n is a dry run. In `-mn` it is the message.
  const saysSo = (arg: string): boolean => arg === '--no-verify' || (verb === 'commit' && /^-[aqsve]{0,4}n/.test(arg));
  return args.some(saysSo) || argv.some((arg) => NO_HOOKS_PATH.test(arg)) || env.some((pair) => HOOKS_OFF.test(pair));
}
