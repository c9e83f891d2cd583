import { z } from 'zod';
import { inputFromBlob } from '../../formats/input';
import { MB } from '../../formats/limits';
import { blobSink } from '../../model/blob-sink';
import { inRuns } from '../../model/lists';
import type { LogName } from '../../model/logs';
import { pagesOfLog } from '../storage/journal';
import type { WaitingEntries } from '../storage/waiting';

// A log as a backup holds it, with a line for each entry. It can be longer than the longest string that a browser allows.

const lineSchema = z.object({ id: z.string(), entry: z.unknown() });

export async function writeLog(log: LogName): Promise<{ blob: Blob; count: number }> {
  const { writable, blob } = blobSink();
  const [file, encoder] = [writable.getWriter(), new TextEncoder()];
  let count = 0;
  for await (const { keys, values } of pagesOfLog(log)) {
    const lines = values.map((entry, at) => `${JSON.stringify({ id: keys[at]![1], entry })}\n`);
    for (const run of inRuns(lines, ({ length }) => length, MB)) await file.write(encoder.encode(run.join('')));
    count += lines.length;
  }
  await file.close();
  return { blob: await blob, count };
}

async function* linesOf(blob: Blob): AsyncIterable<string[]> {
  const decoder = new TextDecoder();
  let unended = '';
  for await (const chunk of inputFromBlob('', blob).chunks()) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unended + lines[0];
    unended = lines.pop()!;
    yield lines;
  }
  yield [unended];
}

/** Gives how many entries it added, and throws at a line that is none. */
export async function readLogInto(waiting: WaitingEntries, log: string, blob: Blob): Promise<number> {
  let count = 0;
  for await (const lines of linesOf(blob)) {
    for (const line of lines.filter(Boolean)) {
      waiting.add({ log, ...lineSchema.parse(JSON.parse(line)) }, line.length);
      count++;
    }
  }
  return count;
}
