import { joined } from '../model/lists';

interface Holder<Row> {
  rows: Row[];
  /** Those of its rows that stand under it. Undefined when that must be worked out again. */
  shown?: Row[];
}

/** The rows of many transcripts. A row that forks share stands once, under the transcript with the lowest id. */
export class SharedRows<Row> {
  private readonly holders = new Map<string, Holder<Row>>();
  /** For each row, the transcripts that hold it: most have one, which needs no array. */
  private readonly heldBy = new Map<string, string | string[]>();

  constructor(private readonly keyOf: (row: Row) => string) {}

  set(id: string, rows: Row[]): void {
    this.delete(id);
    const holder: Holder<Row> = { rows, shown: rows };
    this.holders.set(id, holder);
    for (const row of rows) {
      const key = this.keyOf(row);
      const others = this.heldBy.get(key);
      if (others === undefined) this.heldBy.set(key, id);
      else {
        const ids = [others, id].flat().sort();
        this.heldBy.set(key, ids);
        holder.shown = undefined;
        if (ids[0] === id) this.unsettle(ids[1]!);
      }
    }
  }

  delete(id: string): void {
    for (const row of this.holders.get(id)?.rows ?? []) {
      const key = this.keyOf(row);
      const others = [this.heldBy.get(key) ?? []].flat().filter((other) => other !== id);
      if (others[0] === undefined) this.heldBy.delete(key);
      else {
        this.heldBy.set(key, others);
        this.unsettle(others[0]);
      }
    }
    this.holders.delete(id);
  }

  /** Every row once, transcript by transcript in the order given. */
  list(ids: readonly string[]): Row[] {
    return joined(ids.map((id) => this.shownUnder(id)));
  }

  private shownUnder(id: string): Row[] {
    const holder = this.holders.get(id);
    if (!holder) return [];
    return (holder.shown ??= holder.rows.filter((row) => [this.heldBy.get(this.keyOf(row))].flat()[0] === id));
  }

  private unsettle(id: string): void {
    this.holders.get(id)!.shown = undefined;
  }
}
