import { groupBy } from '../../model/lists';
import type { RedactionKind, RedactionOptions, Replacement } from '../redaction';
import { sourceOf } from '../writers/row';
import type { Built, Change } from './build';
import type { LeftOut } from './plan';

/** What an export holds, for showing before it is saved. */
export interface ExportReport {
  examples: number;
  /** By split, then by verdict. */
  counts: [split: string, verdicts: Record<string, number>][];
  modelLabelled: number;
  clipped: number;
  leftOut: LeftOut;
  changes: Change[];
  /** Secrets first. `count` is the number of examples that hold it. */
  replacements: Replacement[];
}

const KINDS: RedactionKind[] = ['secret', 'pattern', 'email', 'home'];

export function reportOn(built: readonly Built[], leftOut: LeftOut): ExportReport {
  const examples = built.map(({ example }) => example);
  const replaced = groupBy(
    built.flatMap((own) => own.replacements),
    ({ original }) => original,
  );
  return {
    examples: examples.length,
    counts: [...groupBy(examples, ({ split }) => split)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([split, own]) => [
        split,
        Object.fromEntries(
          [...groupBy(own, ({ verdict }) => verdict)].map(([verdict, { length }]) => [verdict, length]),
        ),
      ]),
    modelLabelled: examples.filter((example) => sourceOf(example) === 'model').length,
    clipped: examples.filter(({ input }) => input.clipped).length,
    leftOut,
    changes: built.flatMap(({ change }) => change ?? []).sort((a, b) => (a.id < b.id ? -1 : 1)),
    replacements: [...replaced.values()]
      .map((alike) => ({ ...alike[0]!, count: alike.length }))
      .sort(
        (a, b) =>
          KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.count - a.count || (a.original < b.original ? -1 : 1),
      ),
  };
}

export function redactionInWords(options: RedactionOptions | undefined): string[] {
  if (!options) return [];
  const { secrets = true, emails = true, homes = true, patterns = [] } = options;
  return [
    secrets && 'keys and tokens',
    emails && 'e-mail addresses',
    homes && 'home folders',
    patterns.length > 0 && "matches of the exporter's own patterns",
  ].filter((words) => words !== false);
}
