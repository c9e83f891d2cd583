import { rebuild, type Built } from '../../datasets/eval-set/build';
import { lazilyUnpacked, packBuilt } from '../../datasets/eval-set/packed';
import type { LeftOut, Replanned } from '../../datasets/eval-set/plan';
import { redactionInWords, reportOn, type ExportReport } from '../../datasets/eval-set/report';
import type { RedactionOptions } from '../../datasets/redaction';
import { writeSet, type Written } from '../../datasets/writers';
import type { SetFormat } from '../../datasets/writers/about';
import type { CardFacts } from '../../datasets/writers/hugging-face';
import { compareText } from '../../model/text';
import { storedExample } from '../worker/stored-examples';
import type { Made } from './building';

// One worker holds a set, so that another format costs no second replay.

const held: Built[] = [];
let tooLong = 0;
let facts: CardFacts | undefined;

export function hold(made: readonly Made[]): void {
  for (const one of made) {
    if (one === 'too-long') tooLong++;
    else held.push(lazilyUnpacked(one));
  }
}

export async function holdImported(all: readonly Replanned[], redaction: RedactionOptions | undefined): Promise<void> {
  for (const { id, judgement } of all)
    hold([packBuilt(rebuild({ ...(await storedExample(id)), ...judgement }, redaction))]);
}

/** `expected` is how many were planned. Those that never came have lost their transcript. */
export function closeSet(expected: number, planned: LeftOut, redaction: RedactionOptions | undefined): ExportReport {
  const leftOut = { ...planned, noTranscript: planned.noTranscript + expected - held.length - tooLong, tooLong };
  // They came in the order in which workers ended.
  held.sort((a, b) => compareText(a.example.id, b.example.id));
  const report = reportOn(held, leftOut);
  facts = { leftOut, redacted: redactionInWords(redaction), changed: report.changes.length };
  return report;
}

export function writeHeld(format: SetFormat): Promise<Written> {
  const examples = held.map(({ example }) => example);
  return writeSet(examples, format, facts!);
}
