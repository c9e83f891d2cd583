import type { BatchSink, HiddenTests, TranscriptHead, TranscriptSink } from '../../model/transcript';
import { headOf, infoOf } from './state';
import type { Writer } from './writer';

export type OpenSink = (head: TranscriptHead) => TranscriptSink | BatchSink;

/** Hands the runs of one file to the caller. A run with no events is no transcript, and takes no ordinal. */
export class Delivery {
  /** The ordinal of the run under way. */
  ordinal = 0;
  delivered = 0;
  hiddenTests?: HiddenTests;
  private sink?: ReturnType<OpenSink>;

  constructor(
    private readonly open: OpenSink,
    private readonly only?: number,
  ) {}

  /** The one run that was asked for is past. */
  get satisfied(): boolean {
    return this.only !== undefined && this.ordinal > this.only;
  }

  get isOpen(): boolean {
    return this.sink !== undefined;
  }

  flush(writer: Writer): void {
    const { events } = writer;
    if (events.length === 0) return;
    writer.events = [];
    if (this.only !== undefined && this.only !== this.ordinal) return;
    this.sink ??= this.open(headOf(writer.state));
    if ('events' in this.sink) this.sink.events(events);
    else for (const event of events) this.sink.event(event);
  }

  async close(writer: Writer): Promise<void> {
    if (writer.state.events === 0) return;
    this.flush(writer);
    const { sink } = this;
    const info = infoOf(writer.state);
    info.ordinal = this.ordinal++;
    info.hiddenTests ??= this.hiddenTests;
    this.delivered++;
    this.sink = undefined;
    await sink?.close(info);
  }
}
