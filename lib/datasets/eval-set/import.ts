import type { InputFile } from '../../formats/format';
import { indexLabels, settle } from '../../labels';
import { targetId } from '../../model/target';
import { readSet, type ReadLine } from './read';
import { exampleFireRow, exampleLabels, targetOf } from './rows';
import type { Example } from './schema';

/** A workspace goes by labels, so it would quietly give another verdict than such a line does. */
function labelsDisagree(example: Example): boolean {
  if (!example.labels.length) return false;
  const labels = indexLabels(exampleLabels(example)).get(targetId(targetOf(example)));
  return settle(labels, exampleFireRow(example)?.claim ?? null, true).verdict !== example.verdict;
}

/** As `readSet`, for the examples that a workspace can hold. That asks more of a line than scoring it does. */
export async function* importSet(file: InputFile): AsyncIterable<ReadLine> {
  const lineOfTarget = new Map<string, number>();
  function checked(line: number, example: Example): ReadLine {
    const target = targetId(targetOf(example));
    const first = lineOfTarget.get(target);
    if (first !== undefined) return { line, problem: `It has the moment, mechanism and subject of line ${first}.` };
    if (labelsDisagree(example)) return { line, problem: `Its labels do not come to its verdict, ${example.verdict}.` };
    lineOfTarget.set(target, line);
    return { line, example };
  }
  for await (const read of readSet(file)) yield read.problem === undefined ? checked(read.line, read.example) : read;
}
