import { plainChunks } from '../../formats/containers/open';
import type { InputFile } from '../../formats/format';
import { jsonValues } from '../../formats/text/values';
import { shouldFire } from '../../labels/standing';
import { clip } from '../../model/text';
import { describeIssues, wrongSchema } from '../problems';
import { EVAL_SCHEMA } from './names';
import { exampleSchema, type Example } from './schema';

export type ReadLine = { line: number } & ({ example: Example; problem?: undefined } | { problem: string });

function hasHalfAPair(value: unknown): boolean {
  if (typeof value === 'string') return !value.isWellFormed();
  return typeof value === 'object' && value !== null && Object.values(value).some(hasHalfAPair);
}

/** Half a surrogate pair is legal in JSON, and breaks most programs that read the set later. */
function wellFormed(value: unknown): unknown {
  if (!hasHalfAPair(value)) return value;
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
    typeof item === 'string' ? item.toWellFormed() : item,
  );
}

/** An example as it would be after being written and read: its fields in one order, with their defaults. */
export function normalised(example: Example): Example {
  return exampleSchema.parse(wellFormed(example));
}

function check(value: unknown, seen: Map<string, number>): Example | string {
  const wrong = wrongSchema(value, EVAL_SCHEMA);
  if (wrong) return `This is no example: ${wrong}.`;
  const { data, error } = exampleSchema.safeParse(wellFormed(value));
  if (error) return `${describeIssues(error)}.`;
  if (data.shouldFire !== shouldFire(data.verdict)) {
    return `shouldFire is ${data.shouldFire}, which contradicts the verdict ${data.verdict}.`;
  }
  const first = seen.get(data.id);
  return first === undefined ? data : `The id ${clip(data.id, 60)} is also on line ${first}.`;
}

/** Each example of a set, however it was saved or compressed. A bad line gives a problem and costs no other line. */
export async function* readSet(file: InputFile): AsyncIterable<ReadLine> {
  const seen = new Map<string, number>();
  for await (const { line, value, problem } of jsonValues(plainChunks(file))) {
    const example = problem ?? check(value, seen);
    if (typeof example === 'string') yield { line, problem: example };
    else {
      seen.set(example.id, line);
      yield { line, example };
    }
  }
}
