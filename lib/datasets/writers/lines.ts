import { blobSink } from '../../model/blob-sink';
import { normalised } from '../eval-set/read';
import type { Example } from '../eval-set/schema';
import type { Member } from '../zip';

/** Some readers end a line at these, even inside a string. */
function jsonLine(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replace(/[\u0085\u2028\u2029]/g, escape)}\n`;
}

/** Only a line or two of a set are held as text. */
export async function jsonLines(examples: readonly Example[], shape: (example: Example) => object): Promise<Blob> {
  const { writable, blob } = blobSink();
  const [file, encoder] = [writable.getWriter(), new TextEncoder()];
  for (const example of examples) await file.write(encoder.encode(jsonLine(shape(normalised(example)))));
  await file.close();
  return blob;
}

/** One file for each split, named by `pathOf`. */
export async function linesBySplit(
  splits: Iterable<[name: string, Example[]]>,
  pathOf: (name: string) => string,
  shape: (example: Example) => object,
): Promise<Member[]> {
  const members: Member[] = [];
  for (const [name, own] of splits) members.push({ path: pathOf(name), blob: await jsonLines(own, shape) });
  return members;
}
