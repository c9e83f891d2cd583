import type { CheckKind } from '../../model/words';
import { programName } from './arguments';
import { READERS } from './readers';
import { anyOf, visible } from './rules';
import type { Recognised, Sighting, ToolReader } from './tool';

export { readGeneral, readWords } from './general';
export { READERS };

const BY_PROGRAM = new Map<string, ToolReader[]>();
for (const reader of READERS) {
  for (const program of reader.programs) BY_PROGRAM.set(program, [...(BY_PROGRAM.get(program) ?? []), reader]);
}

/** The tool that a program's arguments run as a check. `argv` is out of its wrappers; a script may still have its `python`. */
export function recogniseTool(argv: readonly string[]): Recognised | undefined {
  const program = programName(argv[0] ?? '');
  if (program === 'python' && /\.py$|bin\/(?:doc)?test$/.test(argv[1] ?? '')) return recogniseTool(argv.slice(1));
  // rustup's `cargo +nightly test`.
  const args = program === 'cargo' && argv[1]?.startsWith('+') ? argv.toSpliced(1, 1) : argv;
  for (const reader of BY_PROGRAM.get(program) ?? []) {
    const invocation = reader.recognise(args);
    if (invocation) return { reader, invocation };
  }
  return undefined;
}

const CAUSES = new Map(READERS.map(({ id, cause }) => [id, cause]));

/** The shape of the lines in which the reader of this id finds why a run failed, if it has one. */
export const causeOf = (id: string | undefined): RegExp | undefined => CAUSES.get(id ?? '');

const BRANCHES = 10;
/** V8 does not optimise a longer pattern, which then runs several times slower. */
const LONGEST_PATTERN = 20 * 1024;

/** Adds to `seen` those of some readers whose signature a line bears. One test rules out a whole group of them. */
type Sieve = (line: string, seen: Set<ToolReader>) => void;

function sieveOf(readers: readonly ToolReader[]): Sieve {
  const pattern = anyOf(readers.map(({ signature }) => signature!));
  const size = Math.ceil(readers.length / BRANCHES);
  const groups: Sieve[] = [];
  return (line, seen) => {
    if (!pattern.test(line)) return;
    if (readers.length === 1) return void seen.add(readers[0]!);
    for (let at = 0; at * size < readers.length; at++)
      (groups[at] ??= sieveOf(readers.slice(at * size, (at + 1) * size)))(line, seen);
  };
}

function sievesOf(readers: readonly ToolReader[]): Sieve[] {
  const length = readers.reduce((sum, { signature }) => sum + signature!.source.length, 0);
  if (length < LONGEST_PATTERN) return [sieveOf(readers)];
  const half = readers.length >> 1;
  return [...sievesOf(readers.slice(0, half)), ...sievesOf(readers.slice(half))];
}

let sieves: Sieve[] | undefined;

function readersSeenIn(lines: readonly string[]): Set<ToolReader> {
  sieves ??= sievesOf(READERS.filter(({ signature }) => signature));
  const seen = new Set<ToolReader>();
  for (const raw of lines) {
    const line = visible(raw);
    if (line !== '') for (const sieve of sieves) sieve(line, seen);
  }
  return seen;
}

/** Two readers that rest on the same line saw one run, such as a compiler's errors inside a test run. */
function isPartOf({ reading: inner }: Sighting, { reading: outer }: Sighting): boolean {
  if (inner.verdict !== outer.verdict || !inner.lines.some((line) => outer.lines.includes(line))) return false;
  return inner.lines.length < outer.lines.length || (inner.basis === 'diagnostics' && outer.basis === 'summary');
}

/** Another tool's diagnostics above a test run's green summary were printed by its tests. */
function isLogOf({ reader, reading }: Sighting, run: Sighting): boolean {
  if (reader.kind === 'test' || reading.basis !== 'diagnostics') return false;
  return (
    run.reader.kind === 'test' && run.reading.verdict === 'passed' && reading.lines.at(-1)! < run.reading.lines.at(-1)!
  );
}

/**
 * Every tool whose unmistakable lines are in some output, in order of appearance: for scripts that hide their command.
 * Given the `kind` that the script is for, another kind's pass is left out: a clean build says nothing of the tests.
 */
export function readAnyOutput(lines: readonly string[], kind?: CheckKind): Sighting[] {
  const sightings = [...readersSeenIn(lines)].flatMap((reader) => {
    const reading = reader.read(lines);
    return reading ? [{ reader, reading }] : [];
  });
  const speaksForKind = ({ reader, reading }: Sighting): boolean =>
    !kind ||
    kind === 'other' ||
    reading.verdict === 'failed' ||
    reader.kind === kind ||
    (kind === 'lint' && reader.kind === 'typecheck');
  return sightings.filter(
    (sighting) =>
      speaksForKind(sighting) &&
      !sightings.some((other) => isPartOf(sighting, other) || (kind === 'test' && isLogOf(sighting, other))),
  );
}
