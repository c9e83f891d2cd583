import { rebuild, type Built } from '../../datasets/eval-set/build';
import { lazilyUnpacked, packBuilt } from '../../datasets/eval-set/packed';
import type { LeftOut } from '../../datasets/eval-set/plan';
import { redactionInWords, reportOn, type ExportReport } from '../../datasets/eval-set/report';
import { withEvents } from '../../datasets/eval-set/rows';
import type { Example } from '../../datasets/eval-set/schema';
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

/** They come without their events, as the page holds them. */
export async function holdImported(shown: readonly Example[], redaction: RedactionOptions | undefined): Promise<void> {
  for (const example of shown) {
    const { events } = (await storedExample(example.id)).input;
    hold([packBuilt(rebuild(withEvents(example, events), redaction))]);
  }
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
