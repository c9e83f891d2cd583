import { LIMITS } from '../limits';
import { asUtf8 } from './decode';
import { JsonSplitter, type JsonValue, type SplitOptions } from './splitter';

/** Take values with `next` until it runs dry, then `fill`. One await a chunk costs far less than one a value. */
export interface ValueCursor {
  next(): JsonValue | undefined;
  /** False once the source has ended. */
  fill(): Promise<boolean>;
  close(): Promise<unknown>;
}

/** For transcripts, whose long text is cut anyway. Doubletake's own files are read whole. */
export const SHORTENING: SplitOptions = { longestString: LIMITS.stringBytes };

export function openValues(chunks: AsyncIterable<Uint8Array>, options?: SplitOptions): ValueCursor {
  const source = asUtf8(chunks)[Symbol.asyncIterator]();
  const splitter = new JsonSplitter(options);
  let ended = false;
  return {
    next: () => splitter.next(),
    async fill() {
      if (ended) return false;
      const chunk = await source.next();
      ended = chunk.done ?? false;
      if (ended) splitter.end();
      else splitter.push(chunk.value);
      return true;
    },
    async close() {
      splitter.close();
      return source.return?.();
    },
  };
}

/**
 * The JSON objects of a file, however it was saved. A top-level array gives its items. A value that cannot be read
 * comes with a `problem`; lines of text ahead of the first value are passed over.
 */
export async function* jsonValues(chunks: AsyncIterable<Uint8Array>, options?: SplitOptions): AsyncIterable<JsonValue> {
  const cursor = openValues(chunks, options);
  let begun = false;
  try {
    while (await cursor.fill()) {
      for (let item = cursor.next(); item; item = cursor.next()) {
        begun ||= !item.text;
        if (begun) yield item;
      }
    }
  } finally {
    await cursor.close();
  }
}

/** As `jsonValues`, for text that is already in memory. */
export function jsonValuesOf(text: string): JsonValue[] {
  const splitter = new JsonSplitter();
  splitter.push(new TextEncoder().encode(text));
  splitter.end();
  const values: JsonValue[] = [];
  for (let item = splitter.next(); item; item = splitter.next()) if (values.length || !item.text) values.push(item);
  splitter.close();
  return values;
}

/** The first value of a file, or undefined if it has no whole one. */
export async function firstValue(chunks: AsyncIterable<Uint8Array>): Promise<unknown> {
  for await (const { value, problem } of jsonValues(chunks)) return problem ? undefined : value;
  return undefined;
}
