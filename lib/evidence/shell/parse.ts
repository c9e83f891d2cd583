import { parse } from 'unbash';
import type { AndOr, CompoundList, For, Function as Definition, PipelineNode, Statement } from 'unbash';
import { addStep, readSimple, redirect, type Builder } from './simple';
import { controlOfTest } from './builtins';
import { inSubshell, TERMINAL, TERMINAL_ERRORS, type Flow, type Place, type Plan, type Sink } from './plan';
import { fromPowerShell, isLeftOpen, looksLikePowerShell } from './powershell';
import { valuesOf } from './words';

const LONGEST_COMMAND = 200_000;
const MOST_STEPS = 200;
const DEEPEST = 24;
/** The parser's time grows with the square of nested substitutions. */
const MOST_SUBSTITUTIONS = 400;
const MOST_ROUNDS = 8;
const NOTHING: Flow = { type: 'list', items: [] };

function list(items: readonly Statement[], place: Place, builder: Builder): Flow {
  const flows = items.map((statement): Flow => {
    if (!statement.background) return read(statement.command, place, builder);
    return { type: 'background', body: read(statement.command, { ...inSubshell(place), background: true }, builder) };
  });
  return flows.length === 1 ? flows[0]! : { type: 'list', items: flows };
}

function pipe(node: Extract<PipelineNode, { type: 'Pipeline' }>, place: Place, builder: Builder): Flow {
  let feeding: Extract<Sink, { to: 'pipe' }> | undefined;
  const items = node.commands.map((command, at) => {
    if (node.commands.length === 1) return read(command, place, builder);
    const next = at < node.commands.length - 1 ? { to: 'pipe' as const } : undefined;
    const err = next && node.operators[at] === '|&' ? next : place.err;
    const flow = read(
      command,
      { ...inSubshell(place), out: next ?? place.out, err, fed: place.fed || at > 0 },
      builder,
    );
    if (feeding && flow.type === 'step') feeding.into = flow.step;
    feeding = next;
    return flow;
  });
  const body: Flow = items.length === 1 ? items[0]! : { type: 'pipe', items, powershell: place.powershell };
  return node.prefixes.filter(({ type }) => type === 'Negation').length % 2 ? { type: 'not', body } : body;
}

/** A short loop over fixed words is written out, so that each round is a check of its own. */
function forLoop(node: For, place: Place, builder: Builder): Flow {
  const words = (node.wordlist ?? []).flatMap((word) => valuesOf(word, place.shell));
  const fixed = words.length > 0 && words.every((word) => !/[$`*?{]/.test(word));
  const counts = words.some((word) => /^(?:\d+|\{\d+\.\.\d+\}|\$\(seq [\d ]+\))$/.test(word));
  if (fixed && !counts && words.length <= MOST_ROUNDS) {
    const before = builder.steps.length;
    const items = words.map((word) => {
      place.shell.variables.set(node.name.value, word);
      return list(node.body.commands, place, builder);
    });
    const leaves = builder.steps.slice(before).some(({ name }) => name === 'break' || name === 'continue');
    if (!leaves) return { type: 'list', items };
    builder.steps.length = before;
  }
  place.shell.variables.delete(node.name.value);
  const body = list(node.body.commands, { ...place, repeated: true }, builder);
  return { type: 'loop', body, atLeastOnce: fixed || counts };
}

function read(node: PipelineNode | AndOr | CompoundList, outer: Place, builder: Builder): Flow {
  if (outer.depth > DEEPEST || builder.steps.length >= MOST_STEPS || --builder.budget < 0) {
    builder.partial = true;
    return NOTHING;
  }
  if (node.type === 'Command') return readSimple(node, outer, builder);
  const place = { ...outer, depth: outer.depth + 1 };
  const body = (of: CompoundList, at: Place = place): Flow => list(of.commands, at, builder);
  switch (node.type) {
    case 'Pipeline':
      return pipe(node, place, builder);
    case 'AndOr':
      return {
        type: 'chain',
        items: node.commands.map((item) => read(item, place, builder)),
        operators: node.operators,
      };
    case 'CompoundList':
      return body(node);
    case 'BraceGroup':
      return body(node.body);
    case 'Subshell':
      return { type: 'subshell', body: body(node.body, inSubshell(place)) };
    case 'Redirected': {
      const { out, err, writes } = redirect(node.redirects, place);
      const before = builder.steps.length;
      const flow = read(node.command, { ...place, out, err }, builder);
      builder.steps[before]?.writes.push(...writes);
      return flow;
    }
    case 'If': {
      const branches = [node, ...node.elif].map((branch) => ({ test: body(branch.clause), then: body(branch.then) }));
      const last = node.else && body(node.else);
      return branches.reduceRight<Flow | undefined>(
        (otherwise, branch) => ({ type: 'if', ...branch, otherwise, powershell: place.powershell }),
        last,
      )!;
    }
    case 'Case':
      return { type: 'case', items: node.items.map((item) => body(item.body)) };
    case 'For':
      return forLoop(node, place, builder);
    case 'While': {
      const inside = { ...place, repeated: true };
      builder.retries ||= node.kind === 'until' || node.clause.commands[0]?.command.type === 'Pipeline';
      return {
        type: 'loop',
        test: body(node.clause, inside),
        until: node.kind === 'until',
        body: body(node.body, inside),
      };
    }
    case 'ArithmeticFor':
    case 'Select':
      return { type: 'loop', body: body(node.body, { ...place, repeated: true }) };
    case 'Function':
      builder.functions.set(node.name.value, node);
      return addStep(builder, place, [':']);
    case 'TestCommand': {
      const flow = addStep(builder, place, ['[[']);
      flow.step.control = controlOfTest(node.expression, builder.assigned);
      return flow;
    }
    default:
      return addStep(builder, place, ['((']);
  }
}

function tooNested(source: string): boolean {
  const count = (opening: RegExp): number => source.match(opening)?.length ?? 0;
  return (
    source.length > MOST_SUBSTITUTIONS &&
    (count(/[$<>]\(/g) > MOST_SUBSTITUTIONS || count(/\$\{/g) > MOST_SUBSTITUTIONS * 5)
  );
}

export interface ParseOptions {
  cwd?: string;
  root?: string;
  dialect?: 'bash' | 'powershell';
  /** Folders, as typed, that `cd` was seen not to find. */
  missing?: readonly string[];
}

/** Never throws: what cannot be parsed, or is over a limit, gives a partial plan. */
export function parseCommand(
  command: string,
  { cwd = '.', root = cwd, dialect, missing = [] }: ParseOptions = {},
): Plan {
  const builder: Builder = {
    steps: [],
    partial: false,
    retries: false,
    missing,
    budget: MOST_STEPS * 10,
    assigned: { names: new Set(), statuses: new Set(), stages: new Set() },
    functions: new Map<string, Definition>(),
    read: (node, place) => read(node, place, builder),
    readScript(script, place) {
      builder.partial ||= Boolean(script.errors?.length);
      return list(script.commands, place, builder);
    },
    readSource(source, inDialect, place) {
      if (source.length <= LONGEST_COMMAND && !tooNested(source)) {
        // cmd's paths are rewritten as PowerShell's are, but its pipes end as those of bash do.
        const bash = inDialect === 'bash' ? source : fromPowerShell(source);
        builder.partial ||= inDialect === 'powershell' && isLeftOpen(source);
        return builder.readScript(parse(bash), { ...place, powershell: inDialect === 'powershell' });
      }
      builder.partial = true;
      return NOTHING;
    },
  };
  const shell = {
    cwd,
    root,
    previous: cwd,
    pushed: [],
    variables: new Map<string, string>(),
    exported: [],
    args: undefined,
  };
  const place = {
    shell,
    out: TERMINAL,
    err: TERMINAL_ERRORS,
    fed: false,
    background: false,
    repeated: false,
    wrappers: [],
    powershell: false,
    depth: 0,
  };
  try {
    const flow = builder.readSource(command, dialect ?? (looksLikePowerShell(command) ? 'powershell' : 'bash'), place);
    return {
      flow,
      steps: builder.steps,
      cwd: shell.cwd,
      partial: builder.partial,
      retries: builder.retries || builder.steps.some(({ name }) => name === 'break'),
    };
  } catch {
    // The parser recurses, and hostile nesting can exhaust the stack.
    return { flow: NOTHING, steps: [], cwd, partial: true, retries: false };
  }
}
