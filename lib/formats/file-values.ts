import { grouped } from '../model/text';
import { LIMITS } from './limits';
import { faultOf } from './refusal';
import type { JsonValue } from './text/splitter';
import { openValues, SHORTENING, type ValueCursor } from './text/values';

const GAVE_UP = `Reading stopped at the limit of ${grouped(LIMITS.brokenInARow)} broken lines in a row.`;

/** A transcript file's values. A fault of the stream itself (a cut gzip, a lost disk) comes last, at line 0. */
export class FileValues implements ValueCursor {
  bytes = 0;
  private again: JsonValue[] = [];
  private fault?: string;
  private ended = false;
  private begun = false;
  private brokenInARow = 0;
  private readonly cursor: ValueCursor;

  constructor(
    chunks: AsyncIterable<Uint8Array>,
    private readonly signal?: AbortSignal,
  ) {
    this.cursor = openValues(this.guarded(chunks), SHORTENING);
  }

  private async *guarded(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    try {
      for await (const chunk of chunks) {
        this.bytes += chunk.length;
        yield chunk;
      }
    } catch (error) {
      this.fault = faultOf(error);
    }
  }

  giveAgain(items: readonly JsonValue[]): void {
    this.again = items.toReversed();
    this.begun = true;
  }

  next(): JsonValue | undefined {
    if (this.again.length > 0) return this.again.pop();
    if (this.ended) {
      const problem = this.fault;
      this.fault = undefined;
      return problem === undefined ? undefined : { line: 0, value: undefined, problem };
    }
    const item = this.cursor.next();
    if (!item || !this.begun) return item;
    this.brokenInARow = item.problem ? this.brokenInARow + 1 : 0;
    if (this.brokenInARow < LIMITS.brokenInARow) return item;
    this.ended = true;
    this.fault = GAVE_UP;
    return item;
  }

  /** All that can be had without a `fill`. Parsing them in one go is faster than one between each use. */
  ready(): JsonValue[] {
    const items: JsonValue[] = [];
    for (let item = this.next(); item; item = this.next()) items.push(item);
    return items;
  }

  async fill(): Promise<boolean> {
    this.ended ||= !(await this.cursor.fill());
    this.signal?.throwIfAborted();
    return !this.ended || this.fault !== undefined;
  }

  close(): Promise<unknown> {
    return this.cursor.close();
  }
}
