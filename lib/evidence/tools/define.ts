import type { CheckKind } from '../../model/words';
import { flagTable, readArguments, type Arguments, type Flags, type FlagTable } from './arguments';
import { anyOf, outputReader, type Decide, type Output } from './rules';
import type { Invocation, ToolReader } from './tool';

type Traits = Pick<
  ToolReader,
  | 'silentOnSuccess'
  | 'onlyComplaint'
  | 'failureSample'
  | 'endsOnFailure'
  | 'leavesOtherChecks'
  | 'lacksProject'
  | 'onWarnings'
  | 'cause'
>;

export interface ToolSpec extends Output, Traits {
  id: string;
  kind: CheckKind;
  /** Defaults to the id. */
  programs?: string[];
  /** The start of its keys. Defaults to the id, with spaces for dashes if there is a subcommand. */
  name?: string;
  /** The first word must be one of these. '' lets it be left out. */
  subcommands?: string[];
  /** First words that make it no check. */
  otherSubcommands?: string[];
  flags?: Flags;
  /** What the flag lists cannot say. `invocation` has the remaining words as its targets. */
  refine?(invocation: Invocation, args: Arguments, argv: readonly string[]): Invocation | undefined;
}

export function defineTool(spec: ToolSpec): ToolReader {
  const { id, kind, subcommands, silentOnSuccess, onlyComplaint, failureSample, endsOnFailure, leavesOtherChecks } =
    spec;
  const name = spec.name ?? (subcommands && !subcommands.includes('') ? id.replace('-', ' ') : id);
  const ownPatterns = spec.rules.filter((rule) => rule.own).map((rule) => rule.pattern);
  // Built on first use: the hook loads every reader and needs one or two.
  let table: FlagTable | undefined;
  let signature: RegExp | undefined;

  function recognise(argv: readonly string[]): Invocation | undefined {
    const args = readArguments(argv.slice(1), (table ??= flagTable(spec.flags ?? {})));
    if (!args) return undefined;
    const { words, scope, dir, soft, exitsZeroOnFailure, runsNoTests } = args;
    const first = words[0] ?? '';
    const named = subcommands?.includes(first) ?? false;
    if (spec.otherSubcommands?.includes(first) || (subcommands && !named && !subcommands.includes('')))
      return undefined;
    const targets = [...scope.targets, ...words.slice(named ? 1 : 0)];
    const invocation = { name, kind, scope: { ...scope, targets }, dir, soft, exitsZeroOnFailure, runsNoTests };
    return spec.refine ? spec.refine(invocation, args, argv) : invocation;
  }

  return {
    id,
    kind,
    programs: spec.programs ?? [subcommands ? (name.split(' ')[0] ?? id) : id],
    recognise,
    read: outputReader(spec),
    silentOnSuccess,
    onlyComplaint,
    failureSample,
    endsOnFailure,
    leavesOtherChecks,
    lacksProject: spec.lacksProject,
    onWarnings: spec.onWarnings,
    cause: spec.cause,
    get signature() {
      return ownPatterns.length > 0 ? (signature ??= anyOf(ownPatterns)) : undefined;
    },
  };
}

/** A `refine` for tools that are a check only with one of these flags, such as `node --test`. */
export function onlyWith(...flags: string[]): NonNullable<ToolSpec['refine']> {
  return (invocation, { given }) => (flags.some((flag) => given.has(flag)) ? invocation : undefined);
}

/** A `refine` for formatters, which rewrite files unless one of these flags is given. */
export function fixesUnless(...flags: string[]): NonNullable<ToolSpec['refine']> {
  return (invocation, { given }) =>
    flags.some((flag) => given.has(flag)) ? invocation : { ...invocation, soft: true };
}

/** For the lines on which a formatter lists files. Where it rewrites, they are the ones that it mended. */
export const unlessMended: Decide = (_match, { invocation }) => (invocation?.soft ? undefined : 'finding');

/** For runners whose plain arguments select tests by name. */
export function targetsAsFilters(invocation: Invocation, names: readonly string[]): Invocation {
  const { targets, filters, variant } = invocation.scope;
  const scope = {
    targets: targets.filter((target) => !names.includes(target)),
    filters: [...filters, ...names],
    variant,
  };
  return { ...invocation, scope };
}
