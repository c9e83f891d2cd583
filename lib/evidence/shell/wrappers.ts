import { programName } from '../paths';
import { optionsIn } from './builtins';

interface Wrapper {
  /** Flags that take the next word as their value. */
  valued?: string;
  /** Those of them that name the folder to run in. */
  folder?: string;
  /** Those that name a monorepo's package, and the shape of a value that gives its folder instead. */
  package?: { flags: string; isPath: RegExp };
  /** Words of its own before the command: a duration, a container. */
  operands?: number;
}

const CONTAINER = '-e --env -u --user -w --workdir --env-file -v --volume -p --name --network --entrypoint --platform';
const UV =
  '--with --with-requirements --with-editable --python -p --extra --group --package --project --directory --from --env-file --index';
const CONDA = { valued: '-n --name -p --prefix --cwd', folder: '--cwd' };
const NPX = {
  valued: '-p --package -w --workspace --prefix',
  folder: '--prefix',
  package: { flags: '-w --workspace', isPath: /^[^@].*\// },
};
/** What pnpm and Yarn take before `exec`. */
const BEFORE_EXEC = {
  valued: '--filter -F workspace -C --dir --cwd',
  folder: '-C --dir --cwd',
  // A filter with a slash is still a name unless it starts with a dot.
  package: { flags: '--filter -F workspace', isPath: /^\.\.?\/[^*]*$/ },
};
const COVERAGE = {
  valued: `-r --reporter -n --include -x --exclude -e --extension -o --reports-dir --report-dir --lines --functions --branches --statements`,
};
const IN_CONTAINER = { valued: CONTAINER, operands: 1 };

/** Programs that run the rest of their arguments and hand on its exit code. */
const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    env: { valued: '-u -C --unset --chdir', folder: '-C --chdir' },
    time: { valued: '-f -o' },
    timeout: { valued: '-k -s --signal --kill-after', operands: 1 },
    gtimeout: { valued: '-k -s --signal --kill-after', operands: 1 },
    nice: { valued: '-n' },
    ionice: { valued: '-c -n' },
    taskset: { operands: 1 },
    flock: { valued: '-w -E --wait --timeout --conflict-exit-code', operands: 1 },
    nohup: {},
    setsid: {},
    sudo: { valued: '-u -g' },
    command: {},
    exec: {},
    stdbuf: { valued: '-o -e -i' },
    unbuffer: {},
    caffeinate: {},
    xcrun: { valued: '--sdk' },
    'xvfb-run': { valued: '-s -n --server-args' },
    xargs: { valued: '-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs' },
    'cross-env': {},
    dotenv: { valued: '-e -c' },
    rtk: {},
    'rtk proxy': {},
    'rtk test': {},
    'rtk err': {},
    'rtk lint': {},
    npx: NPX,
    pnpx: NPX,
    bunx: NPX,
    corepack: {},
    c8: COVERAGE,
    nyc: COVERAGE,
    uvx: { valued: UV },
    'npm exec': NPX,
    'pnpm exec': {},
    'pnpm dlx': NPX,
    'yarn exec': {},
    'yarn dlx': NPX,
    'bun x': NPX,
    'uv run': { valued: UV, folder: '--directory' },
    'uv tool run': { valued: UV },
    'poetry run': {},
    'pipenv run': {},
    'pipx run': { valued: '--spec' },
    'pdm run': {},
    'rye run': {},
    'hatch run': {},
    'pixi run': { valued: '-e --environment' },
    'conda run': CONDA,
    'mamba run': CONDA,
    'micromamba run': CONDA,
    'coverage run': { valued: '--source --rcfile --include --omit' },
    'bundle exec': {},
    'composer exec': {},
    'rustup run': { operands: 1 },
    'fnm exec': { valued: '--using --fnm-dir --log-level --arch' },
    'volta run': { valued: '--node --npm --pnpm --yarn --env' },
    fvm: {},
    'asdf exec': {},
    'rbenv exec': {},
    'pyenv exec': {},
    'nodenv exec': {},
    'direnv exec': { operands: 1 },
    'devbox run': {},
    'devenv shell': {},
    'opam exec': { valued: '--switch --root' },
    'stack exec': { valued: '--package --cwd', folder: '--cwd' },
    'cabal exec': {},
    'lake env': {},
    wsl: { valued: '-d --distribution --distribution-id -u --user --cd --shell-type', folder: '--cd' },
    'docker exec': IN_CONTAINER,
    'docker run': IN_CONTAINER,
    'podman exec': IN_CONTAINER,
    'podman run': IN_CONTAINER,
    'docker compose exec': IN_CONTAINER,
    'docker compose run': IN_CONTAINER,
    'docker-compose exec': IN_CONTAINER,
    'docker-compose run': IN_CONTAINER,
  }),
);

/** Wrappers whose command follows a fixed word. */
const AFTER_WORD = new Map<string, readonly string[]>([
  ['mise exec', ['--']],
  ['mise x', ['--']],
  ['kubectl exec', ['--']],
  ['doppler run', ['--']],
  ['op run', ['--']],
  ['dotenvx run', ['--']],
  ['nix develop', ['-c', '--command']],
  ['nix shell', ['-c', '--command']],
  ['guix shell', ['--']],
  ['flox activate', ['--']],
]);

const FIRST_WORDS = new Set([...WRAPPERS.keys(), ...AFTER_WORD.keys()].map((name) => name.split(' ')[0]));
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** Without one, `nvm exec` reads the version from .nvmrc. */
const NODE_VERSION = /^(?:v?\d|--lts|lts\/|(?:default|stable|current|system)$)/;
export const PYTHON = /^(?:python[\d.]*|py|pypy3?)$/;

export interface Unwrapped {
  argv: string[];
  wrappers: string[];
  env: string[];
  folder?: string;
  packages?: string[];
}

/** Whether a list of flags, separated by spaces, has this one. */
export const lists = (list: string | undefined, flag: string): boolean => ` ${list} `.includes(` ${flag} `);

/** Notes where the wrapper's flag at `at` has the command run. Returns the place of the flag's last word. */
function readFlag(state: Unwrapped, wrapper: Wrapper, at: number): number {
  const [flag, joined] = state.argv[at]!.split('=') as [string, string?];
  const value = joined ?? (lists(wrapper.valued, flag) ? state.argv[++at] : undefined);
  if (value === undefined) return at;
  const selects = lists(wrapper.package?.flags, flag);
  if (selects && !wrapper.package!.isPath.test(value)) (state.packages ??= []).push(value);
  else if (selects || lists(wrapper.folder, flag)) state.folder = value;
  return at;
}

/** Takes out the flags between the words of `pnpm --filter web exec`. */
function closeUpExec(state: Unwrapped): void {
  const { argv } = state;
  const found: Unwrapped = { argv, wrappers: [], env: [] };
  let at = 1;
  while (argv[at]?.startsWith('-') || argv[at] === 'workspace') at = readFlag(found, BEFORE_EXEC, at) + 1;
  if (argv[at] !== 'exec') return;
  argv.splice(1, at - 1);
  state.folder = found.folder ?? state.folder;
  state.packages = found.packages ?? state.packages;
}

/** Takes one wrapper off. False when there is none. */
function peel(state: Unwrapped): boolean {
  const { argv } = state;
  const first = programName(argv[0] ?? '');
  const take = (name: string, from: number): boolean => {
    if (from <= 0 || from >= argv.length) return false;
    state.wrappers.push(name);
    state.argv = argv.slice(from);
    return true;
  };
  if (PYTHON.test(first)) {
    let at = 1;
    while (/^-(?:[BbOuIsSEq3]+|[WX].*)$/.test(argv[at] ?? '')) at += /^-[WX]$/.test(argv[at]!) ? 2 : 1;
    return argv[at] === '-m' && take('python -m', at + 1);
  }
  if (/^(?:pnpm|yarn)$/.test(first) && argv[1] === 'node') return take(`${first} node`, 1);
  if (first === 'nvm' && argv[1] === 'exec') {
    const at = argv[2] === '--silent' ? 3 : 2;
    return take('nvm exec', NODE_VERSION.test(argv[at] ?? '') ? at + 1 : at);
  }
  if (first === 'node' && argv[1]?.includes('node_modules/')) return take('node', 1);
  if (!FIRST_WORDS.has(first)) return false;
  if (first === 'command' && /^-[vV]$/.test(argv[1] ?? '')) return false;
  // `docker compose -f x.yml exec` has flags between its words.
  if (/^docker[ -]compose /.test(`${first} ${argv[1]} `)) {
    const at = first === 'docker' ? 2 : 1;
    while (/^(?:-[fp]|--file|--profile|--env-file)$/.test(argv[at] ?? '')) argv.splice(at, 2);
  }
  if (first === 'pnpm' || first === 'yarn') closeUpExec(state);
  // Given no linter's name, only flags or paths, `rtk lint` runs ESLint.
  if (first === 'rtk' && argv[1] === 'lint' && /^-|[./]|^$/.test(argv[2] ?? '')) argv.splice(2, 0, 'eslint');
  for (const words of [3, 2, 1]) {
    const name = [first, ...argv.slice(1, words)].join(' ');
    const marks = AFTER_WORD.get(name);
    if (marks) return take(name, argv.findIndex((word) => marks.includes(word)) + 1);
    const wrapper = WRAPPERS.get(name);
    if (!wrapper || words > argv.length) continue;
    let operands = wrapper.operands ?? 0;
    let at = words;
    for (; at < argv.length; at++) {
      const word = argv[at]!;
      if (word === '--help' || word === '--version') return false;
      if (word.startsWith('-')) at = readFlag(state, wrapper, at);
      else if (ASSIGNMENT.test(word)) state.env.push(word);
      else if (operands-- <= 0) break;
    }
    if (!take(name, at)) return false;
    // `npx typescript@5`, `uvx ruff@latest`
    state.argv[0] = state.argv[0]!.replace(/(?<=\w)@[\w.^~-]+$/, '');
    return true;
  }
  return false;
}

export function unwrap(argv: string[]): Unwrapped {
  const state: Unwrapped = { argv, wrappers: [], env: [] };
  while (state.wrappers.length < 8 && peel(state));
  return state;
}

export interface InnerScript {
  source: string;
  dialect: 'bash' | 'powershell' | 'cmd';
  errexit?: boolean;
  pipefail?: boolean;
}

/** The script that `bash -c`, `bash <<EOF`, `eval`, `nix-shell --run`, `pwsh -Command` or `cmd /c` is given. */
export function innerScript(name: string, argv: readonly string[], stdin?: string): InnerScript | undefined {
  if (/^(?:ba|z|da|k)?sh$/.test(name)) {
    const flag = argv.findIndex((word) => /^-[abd-z]*c[a-z]*$/.test(word));
    const flagsOnly = argv.slice(1).every((word) => word.startsWith('-') || word === 'pipefail');
    const source = flag > 0 ? argv[flag + 1] : flagsOnly ? stdin : undefined;
    if (source === undefined) return undefined;
    const flags = flag > 0 ? argv.slice(1, flag + 1) : argv;
    if (flags.some((word) => /^-[a-mo-z]*n[a-z]*$/.test(word))) return undefined;
    return { source, dialect: 'bash', errexit: false, pipefail: false, ...optionsIn(flags) };
  }
  if (name === 'eval') {
    // What another program prints for it is most often the set-up of an environment, and out of view.
    const source = argv.slice(1).join(' ');
    return /[$`]/.test(source) || source === '' ? undefined : { source, dialect: 'bash' };
  }
  if (name === 'nix-shell') {
    const source = argv.find((_word, at) => /^--(?:run|command)$/.test(argv[at - 1] ?? ''));
    return source === undefined ? undefined : { source, dialect: 'bash', errexit: false, pipefail: false };
  }
  if (!/^(?:pwsh|powershell|cmd)$/i.test(name)) return undefined;
  const flag = argv.findIndex((word) => /^(?:-c|-command|\/c)$/i.test(word));
  const dialect = /^cmd$/i.test(name) ? 'cmd' : 'powershell';
  return flag > 0 ? { source: argv.slice(flag + 1).join(' '), dialect } : undefined;
}
