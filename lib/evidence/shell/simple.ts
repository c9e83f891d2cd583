import type { Assignment, Command, Function as Definition, ParsedScript, Redirection, Word } from 'unbash';
import { afterTemporaryVariable, programName, resolve } from '../paths';
import { changeFolder, controlOf, isStage, saidBy } from './builtins';
import { inSubshell, NOWHERE, type Flow, type Place, type Shell, type Sink, type Step } from './plan';
import { kindOfCommand } from './powershell';
import { expands, statusIn, substitutionsIn, valueOf, valuesOf, type Assigned } from './words';
import { innerScript, unwrap, type InnerScript } from './wrappers';

/** A plan in the making. */
export interface Builder {
  steps: Step[];
  partial: boolean;
  retries: boolean;
  missing: readonly string[];
  /** How many more nodes may be read. Loops and functions multiply them. */
  budget: number;
  assigned: Assigned;
  functions: Map<string, Definition>;
  read(node: Definition['body'], place: Place): Flow;
  readScript(script: ParsedScript, place: Place): Flow;
  readSource(source: string, dialect: InnerScript['dialect'], place: Place): Flow;
}

const MOST_WORDS = 2000;

type Streams = Pick<Step, 'out' | 'err' | 'writes' | 'stdin' | 'inputFile'>;

export function redirect(redirections: readonly Redirection[], place: Place): Streams {
  const streams: Streams = { out: place.out, err: place.err, writes: [], stdin: undefined, inputFile: undefined };
  for (const redirection of redirections) {
    if (redirection.type === 'HereDoc') streams.stdin = redirection.body.text;
    if (redirection.type === 'HereDoc' || !redirection.target) continue;
    const { operator, descriptor } = redirection;
    const target = valueOf(redirection.target, place.shell);
    if (operator === '<<<') streams.stdin = target;
    if (operator === '<') streams.inputFile = resolve(place.shell.cwd, target);
    if (operator.startsWith('<')) continue;

    const copies = operator === '>&' && /^[\d-]$/.test(target);
    let sink: Sink = NOWHERE;
    if (copies ? target === '1' : target === '/dev/stdout') sink = streams.out;
    else if (copies ? target === '2' : target === '/dev/stderr') sink = streams.err;
    else if (!copies && !/^(?:\/dev\/|nul$|>\()/i.test(target)) {
      sink = { to: 'file', path: resolve(place.shell.cwd, target) };
      streams.writes.push(sink.path);
    }
    const stream = descriptor?.type === 'FileDescriptor' ? descriptor.value : 1;
    if (stream === 1) streams.out = sink;
    if (stream === 2 || operator.startsWith('&') || (operator === '>&' && !copies)) streams.err = sink;
  }
  return streams;
}

/** Every field is written out, so that all steps have one shape: this runs for each program of each call. */
export function addStep(
  builder: Builder,
  place: Place,
  argv: string[],
  streams?: Streams,
): { type: 'step'; step: Step } {
  const step: Step = {
    id: builder.steps.length,
    argv,
    name: programName(argv[0] ?? ''),
    wrappers: place.wrappers,
    env: place.shell.exported.slice(),
    cwd: place.shell.cwd,
    packages: undefined,
    out: streams?.out ?? place.out,
    err: streams?.err ?? place.err,
    writes: streams?.writes ?? [],
    fed: place.fed,
    stdin: streams?.stdin,
    inputFile: streams?.inputFile,
    background: place.background,
    repeated: place.repeated,
    powershell: place.powershell ? kindOfCommand(argv[0] ?? '') : undefined,
    control: undefined,
    says: undefined,
  };
  builder.steps.push(step);
  return { type: 'step', step };
}

function substitute(word: Word, out: Sink, place: Place, builder: Builder): Flow[] {
  return substitutionsIn(word).map((script) => ({
    type: 'subshell',
    errexit: false,
    body: builder.readScript(script, { ...inSubshell(place), out }),
  }));
}

/** `name=value` on its own. Its status is that of its last substitution. */
function assign({ name, value, append }: Assignment, place: Place, builder: Builder): Flow[] {
  if (--builder.budget < 0) return [];
  builder.assigned.names.add(name);
  if (value.type !== 'Word') return [addStep(builder, place, [])];
  const ran = substitute(value, { to: 'file', path: `$${name}` }, place, builder);
  const text = valueOf(value, place.shell);
  const status = statusIn(value);
  if (/[$`]/.test(afterTemporaryVariable(text)) || append || place.repeated) place.shell.variables.delete(name);
  else place.shell.variables.set(name, text);
  // A number may be set in one branch only, so its value is left to the tracing of exit codes.
  if (typeof status === 'number' || (status && /^(?:\?$|PIPESTATUS|LASTEXITCODE$)/.test(status))) {
    builder.assigned.statuses.add(name);
    if (isStage(status)) builder.assigned.stages.add(name);
    place.shell.variables.delete(name);
  }
  if (ran.length > 0 && !builder.assigned.statuses.has(name)) return ran;
  const flow = addStep(builder, place, []);
  flow.step.control = { does: 'assign', name, status };
  return [flow, ...ran];
}

function pairOf({ name, value }: Assignment, shell: Shell): string {
  return `${name}=${value.type === 'Word' ? valueOf(value, shell) : ''}`;
}

/** A function, or the script that another shell is given, is read in place. Undefined for any other program. */
function readInner(step: Step, place: Place, builder: Builder): Flow | undefined {
  const definition = builder.functions.get(step.name);
  const script = definition ? undefined : innerScript(step.name, step.argv, step.stdin);
  if (!definition && !script) return undefined;
  builder.steps.pop();
  const inside = { ...inSubshell(place), out: step.out, err: step.err, wrappers: step.wrappers };
  Object.assign(inside.shell, { cwd: step.cwd, exported: step.env, args: definition && step.argv.slice(1) });
  const body = script
    ? builder.readSource(script.source, script.dialect, inside)
    : builder.read(definition!.body, inside);
  builder.steps[step.id]?.writes.push(...step.writes);
  return script
    ? { type: 'subshell', body, errexit: script.errexit, pipefail: script.pipefail }
    : { type: 'function', body };
}

/** Reads one simple command, with the substitutions that run ahead of it. */
export function readSimple(node: Command, place: Place, builder: Builder): Flow {
  const { shell } = place;
  const items: Flow[] = [];
  const redirections: Redirection[] = [];
  const assignments: Assignment[] = [];
  const words: Word[] = [];
  const typed = node.name ? valuesOf(node.name, shell).slice(0, MOST_WORDS) : [];
  for (const item of node.prefix) {
    if (item.type === 'Assignment') assignments.push(item);
    else redirections.push(item);
  }
  for (const item of node.suffix) {
    if (item.type === 'Word') {
      if (typed.length >= MOST_WORDS) continue;
      words.push(item);
      if (!expands(item)) typed.push(item.value);
      else {
        items.push(...substitute(item, NOWHERE, place, builder));
        typed.push(...valuesOf(item, shell).slice(0, MOST_WORDS));
      }
    } else if (item.type === 'Assignment') {
      typed.push(pairOf(item, shell));
      if (typed[0] === 'export') shell.exported.push(typed.at(-1)!);
      items.push(...assign(item, place, builder));
    } else redirections.push(item);
  }
  if (!node.name && assignments.length > 0) {
    return { type: 'list', items: assignments.flatMap((assignment) => assign(assignment, place, builder)) };
  }

  const { argv, wrappers, env, folder, packages } = unwrap(typed);
  const flow = addStep(builder, place, argv, redirect(redirections, place));
  const { step } = flow;
  const { name } = step;
  if (folder) step.cwd = resolve(shell.cwd, folder);
  step.packages = packages;
  if (wrappers.length > 0) step.wrappers = place.wrappers.concat(wrappers);
  if (assignments.length + env.length > 0) step.env.push(...assignments.map((item) => pairOf(item, shell)), ...env);
  step.control = controlOf(name, words, builder.assigned);
  // These change where all later output goes, or how the whole line exits.
  if (name === 'exec') builder.partial ||= step.out !== place.out || step.err !== place.err;
  if (name === 'trap') builder.partial ||= /\bexit \d/.test(argv[1] ?? '');
  if ((name === 'echo' || name === 'printf') && wrappers.length === 0)
    step.says = saidBy(name, words, shell, builder.assigned);
  const moves = name === 'cd' || name === 'pushd' || name === 'popd';
  if (moves && !builder.missing.includes(argv.at(-1)!)) changeFolder(shell, name, argv.slice(1));
  const own = readInner(step, place, builder) ?? flow;
  return items.length === 0 ? own : { type: 'list', items: [...items, own] };
}
