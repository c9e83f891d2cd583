import type { Program } from '../../model/check';
import { splitGit } from '../../model/git';
import { baseName } from '../../model/paths';

/** A program with its name made plain, and for git its subcommand lifted out: `git reset`. */
export interface Command extends Program {
  name: string;
  args: string[];
}

export function commandOf(program: Program): Command {
  const { argv, env, writes, stdin } = program;
  const first = argv[0] ?? '';
  const name = /[^a-z\d-]/.test(first)
    ? baseName(first)
        .toLowerCase()
        .replace(/\.(?:exe|cmd)$/, '')
    : first;
  let { cwd } = program;
  // Fields are spelled out here and in the other per-call paths: spreading into new keys is many times slower.
  if (name !== 'git') return { argv, cwd, env, writes, stdin, name, args: argv.slice(1) };
  const git = splitGit(argv);
  for (const folder of git.folders) cwd = cwd && !/^[/~$]/.test(folder) ? `${cwd}/${folder}` : folder;
  return { argv, cwd, env, writes, stdin, name: `git ${git.verb}`, args: git.args };
}

export function operands({ args }: Command): string[] {
  return args.filter((arg) => !arg.startsWith('-'));
}

/** `letters` may stand in a cluster such as `-rf`. */
export function hasFlag({ args }: Command, letters: string, ...long: string[]): boolean {
  return args.some(
    (arg) => long.includes(arg) || (/^-[a-zA-Z]{1,5}$/.test(arg) && [...letters].some((one) => arg.includes(one))),
  );
}

const LOOKING = new Set([
  ...`ls ll dir cat bat head tail less more nl wc grep egrep fgrep rg ag fd tree stat file du df pwd cd echo printf true
  false which type whereis whoami uname date printenv sort uniq cut tr awk jq diff cmp basename dirname realpath readlink
  test [ [[ od xxd hexdump column get-content get-childitem select-string select-object`.split(/\s+/),
  ...'status diff log show blame grep ls-files rev-parse describe shortlog cat-file'
    .split(' ')
    .map((sub) => `git ${sub}`),
]);

/** It is known to change nothing. */
export function onlyLooks(command: Command): boolean {
  if (command.writes.some((path) => !path.startsWith('/dev/'))) return false;
  if (command.name === 'sed') return !command.args.some((arg) => /^(?:-[a-zA-Z]*i|--in-place)/.test(arg));
  if (command.name === 'find') return !command.args.some((arg) => /^-(?:delete|exec)/.test(arg));
  return LOOKING.has(command.name);
}

const PUBLISHING =
  /^(?:git push|(?:npm|pnpm|yarn|bun|cargo|poetry|uv) publish|twine upload|(?:gem|docker|podman) push|gh (?:pr (?:create|merge)|release create)|(?:terraform|tofu|kubectl) apply|helm (?:install|upgrade)|(?:vercel|netlify|fly|flyctl|wrangler|firebase|cdk|serverless) deploy)\b/;

export function publishes(command: Command): boolean {
  if (LOOKING.has(command.name)) return false;
  return (
    PUBLISHING.test(`${command.name} ${command.args.slice(0, 2).join(' ')}`) && !command.args.includes('--dry-run')
  );
}
