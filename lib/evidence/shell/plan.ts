/** Where a stream goes. A variable that captures output is a file named `$name`. */
export type Sink =
  | { to: 'terminal' }
  | { to: 'nowhere' }
  | { to: 'file'; path: string }
  /** `into` is absent when the next stage is more than one program. */
  | { to: 'pipe'; into?: Step };

/** `?`, a variable's name, `PIPESTATUS[n]`, `LASTEXITCODE`, or a number written out. */
export type StatusSource = string | number;

/** What a shell builtin does to the flow of the command line. */
export type Control =
  | { does: 'set'; errexit?: boolean; pipefail?: boolean }
  /** `blankInZsh`: its status is from `PIPESTATUS`. Given nothing, it passes on that of the step before. */
  | { does: 'exit' | 'return' | 'break' | 'continue'; status?: StatusSource; blankInZsh?: boolean }
  | { does: 'assign'; name: string; status?: StatusSource }
  | { does: 'compare'; status: StatusSource; trueIfZero: boolean; blankInZsh: boolean };

/** A piece of what an `echo` prints: fixed text, an exit status, or (null) something unknown. */
export type Piece = string | { status: string } | null;

/** One simple command. */
export interface Step {
  /** Its place in `Plan.steps`. */
  id: number;
  /** Out of its wrappers. Empty for a bare assignment or redirect. */
  argv: string[];
  name: string;
  wrappers: string[];
  /** `NAME=value` pairs set for it. */
  env: string[];
  cwd: string;
  /** The packages of a monorepo that a wrapper runs it in, as they were named. */
  packages?: string[];
  out: Sink;
  err: Sink;
  /** Files that it redirects output into. */
  writes: string[];
  /** It reads from a pipe. */
  fed: boolean;
  /** The text of its heredoc or here-string. */
  stdin?: string;
  /** The file behind its `<`. */
  inputFile?: string;
  background: boolean;
  /** It is in a loop whose rounds are not known. */
  repeated: boolean;
  /** Under PowerShell, only a program's status goes to `$LASTEXITCODE`. */
  powershell?: 'program' | 'cmdlet';
  control?: Control;
  says?: Piece[];
}

export type Flow =
  | { type: 'step'; step: Step }
  | { type: 'list'; items: Flow[] }
  | { type: 'chain'; items: Flow[]; operators: readonly ('&&' | '||')[] }
  | { type: 'pipe'; items: Flow[]; powershell: boolean }
  | { type: 'not'; body: Flow }
  | { type: 'if'; test: Flow; then: Flow; otherwise?: Flow; powershell: boolean }
  | { type: 'case'; items: Flow[] }
  | { type: 'loop'; test?: Flow; until?: boolean; atLeastOnce?: boolean; body: Flow }
  | { type: 'function' | 'background'; body: Flow }
  /** The options are those that differ from the parent's. */
  | { type: 'subshell'; body: Flow; errexit?: boolean; pipefail?: boolean };

/** A command line, understood. */
export interface Plan {
  flow: Flow;
  /** In the order they would start. */
  steps: Step[];
  /** The folder that the shell ends in, if every `cd` works. */
  cwd: string;
  /** It has a loop that goes on until something succeeds. */
  retries: boolean;
  /** The exit code cannot be traced through it, as when it has a syntax error or is over a limit. */
  partial: boolean;
}

/** What the commands of one shell share. A subshell gets a copy. */
export interface Shell {
  cwd: string;
  root: string;
  previous: string;
  pushed: string[];
  variables: Map<string, string>;
  exported: string[];
  /** The arguments of the function being run. */
  args?: string[];
}

/** Where a command stands in its command line. */
export interface Place {
  shell: Shell;
  out: Sink;
  err: Sink;
  fed: boolean;
  background: boolean;
  repeated: boolean;
  wrappers: string[];
  powershell: boolean;
  depth: number;
}

export const TERMINAL: Sink = { to: 'terminal' };
/** Not the same object as `TERMINAL`: some harnesses put this stream after the other, unless `2>&1` joins them. */
export const TERMINAL_ERRORS: Sink = { to: 'terminal' };
export const NOWHERE: Sink = { to: 'nowhere' };

export function inSubshell(place: Place): Place {
  const { cwd, root, previous, pushed, variables, exported, args } = place.shell;
  const shell = {
    cwd,
    root,
    previous,
    pushed: pushed.slice(),
    variables: variables.size > 0 ? new Map(variables) : new Map(),
    exported: exported.slice(),
    args,
  };
  return { ...place, shell, depth: place.depth + 1 };
}
