// Under a host such as Conductor or Zed, the versions that copy a subagent's messages into its parent's file may write
// all of a turn's copies as the next turn starts. Read there, its checks would follow the parent's later work.

import { fields, messageParts, string, type Fields } from '../common/fields';
import type { RecordOrder } from '../format';
import { LIMITS } from '../limits';
import type { JsonValue } from '../text/splitter';
import { isAtLeast } from './version';

interface Copy {
  item: JsonValue;
  /** How many of the other held records precede it at the least, and how many did in the file. */
  least: number;
  most: number;
}

const timeIn = ({ value }: JsonValue): string => string(fields(value).timestamp) ?? '';
const isMessage = ({ value }: JsonValue): boolean => ['user', 'assistant'].includes(fields(value).type as string);

/** About its length as text. The bytes read so far would not do, as they depend on how the file is cut into chunks. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce<number>((size, part) => size + 16 + sizeOf(part), 0);
}

const delegates = ({ name }: Fields): boolean => name === 'Task' || name === 'Agent';
const makesCopies = ({ version }: Fields): boolean => isAtLeast(version, 2, 1, 0) && !isAtLeast(version, 2, 1, 92);

function delegationsIn(record: Fields): Fields[] {
  const blocks = messageParts(record);
  return blocks.some(delegates) && makesCopies(record) ? blocks.filter(delegates) : [];
}

/** Holds records back from a call to a subagent until its copies have come, and puts those in by their times. */
export class LateCopies implements RecordOrder {
  private others: JsonValue[] = [];
  private copies: Copy[] = [];
  /** For each call, the held records up to its own. */
  private readonly calls = new Map<unknown, number>();
  private size = 0;

  take(items: readonly JsonValue[]): JsonValue[] {
    const ready: JsonValue[] = [];
    for (const item of items) {
      const record = fields(item.value);
      const answers = record.type === 'assistant';
      if ((answers && this.copies.length > 0) || this.size > LIMITS.heldCharacters)
        for (const held of this.rest()) ready.push(held);
      if (answers) for (const { id } of delegationsIn(record)) this.calls.set(id, this.others.length + 1);
      if (this.calls.size === 0) ready.push(item);
      else this.hold(item, record);
    }
    return ready;
  }

  private hold(item: JsonValue, record: Fields): void {
    this.size += 100 + sizeOf(record);
    const least = fields(record.data).type === 'agent_progress' ? this.calls.get(record.parentToolUseID) : undefined;
    if (least === undefined) this.others.push(item);
    else this.copies.push({ item, least, most: this.others.length });
  }

  rest(): JsonValue[] {
    const { others, copies } = this;
    const merged: JsonValue[] = [];
    let next = 0;
    for (const { item, least, most } of copies) {
      const precedes = (other: JsonValue): boolean => !isMessage(other) || timeIn(other) < timeIn(item);
      while (next < most && (next < least || precedes(others[next]!))) merged.push(others[next++]!);
      merged.push(item);
    }
    this.others = [];
    this.copies = [];
    this.calls.clear();
    this.size = 0;
    return merged.concat(others.slice(next));
  }
}
