import { fields, name, objects, type Fields } from '../common/fields';

interface Lane {
  messages: Fields[];
  next: number;
  read(message: Fields): void;
}

export const createdAt = (message: Fields): number => Number(fields(fields(message.info).time).created) || 0;

/** Places the messages of a run's subagents among its own. One may be called again, or work in the background. */
export class Subagents {
  private readonly lanes = new Map<string, Lane>();
  /** When each message was made, and by whom. The earliest is last. */
  private readonly due: { id: string; time: number }[];

  constructor(runs: Fields[], readerOf: (id: string) => Lane['read']) {
    for (const { info, messages } of runs) {
      const id = name(fields(info).id);
      if (id) this.lanes.set(id, { messages: objects(messages), next: 0, read: readerOf(id) });
    }
    this.due = [...this.lanes]
      .flatMap(([id, { messages }]) => messages.map((message) => ({ id, time: createdAt(message) })))
      .sort((a, b) => b.time - a.time);
  }

  /** Reads what one of them had done by then. */
  readUntil(id: string, time: number): void {
    const lane = this.lanes.get(id);
    while (lane && lane.next < lane.messages.length && createdAt(lane.messages[lane.next]!) <= time)
      lane.read(lane.messages[lane.next++]!);
  }

  /** Reads what any had done before then, and no result has reported. */
  catchUp(time: number): void {
    while ((this.due.at(-1)?.time ?? time) < time) {
      const { id, time: made } = this.due.pop()!;
      this.readUntil(id, made);
    }
  }
}
