import type { Span } from './span';
import { partsOf } from './stand-in';

const HEAD = 8;
/** Values that open alike, such as web tokens, are found by their shape anyway. */
const MOST_ALIKE = 16;

const startOf = (text: string, at: number): number => (text.charCodeAt(at) << 16) | text.charCodeAt(at + 1);

/** Secrets that were recognised in one place, to be replaced wherever else they stand: bare, or cut short by clipping. */
export class KnownSecrets {
  private readonly starts = new Set<number>();
  private readonly byHead = new Map<string, { body: string; standIn: string }[]>();

  add(original: string, standIn: string): void {
    const [opening, body] = partsOf(original);
    // A plain word, such as a password of "postgres", also stands in text that is no secret. A shell's `:-` leaves it a dash.
    if (body.length < HEAD || !/[a-z]/i.test(body) || /^[A-Za-z-][a-z_-]*$|^[A-Z_]*$/.test(body)) return;
    const alike = this.byHead.get(body.slice(0, HEAD)) ?? [];
    if (alike.length >= MOST_ALIKE || alike.some((known) => known.body === body)) return;
    alike.push({ body, standIn: standIn.slice(opening.length) });
    this.byHead.set(body.slice(0, HEAD), alike);
    this.starts.add(startOf(body, 0));
  }

  find(text: string): (Span & { standIn: string })[] {
    const spans = [];
    for (let at = 0; this.starts.size && at + HEAD <= text.length; at++) {
      if (!this.starts.has(startOf(text, at))) continue;
      for (const { body, standIn } of this.byHead.get(text.slice(at, at + HEAD)) ?? []) {
        let length = HEAD;
        while (length < body.length && body[length] === text[at + length]) length++;
        const cut = /^(?:…|\n\[…|$)/.test(text.slice(at + length, at + length + 3));
        if (length < body.length && !cut) continue;
        const span = { kind: 'secret' as const, start: at, end: at + length, rule: 'secret seen elsewhere' };
        spans.push({ ...span, standIn: standIn.slice(0, length) });
        at += length - 1;
        break;
      }
    }
    return spans;
  }
}
