import type { TranscriptEvent } from '../../model/event';
import { charactersIn, finder } from '../../model/event-texts';
import { recentValues } from '../../model/recent';

const PAGE_CHARACTERS = 500_000;
/** Pages beyond this many become Blobs, which the browser keeps outside the tab and moves to disk as it needs. */
const PAGES_IN_MEMORY = 16;
const RECENT_PAGES = 8;

interface Page {
  first: number;
  events: TranscriptEvent[] | Blob;
}

/** A transcript's events by position, in memory that does not grow with its text. */
export class EventPages {
  private readonly pages: Page[] = [];
  private readonly parsed = recentValues(
    RECENT_PAGES,
    async (blob: Blob) => JSON.parse(await blob.text()) as TranscriptEvent[],
  );
  private filling: TranscriptEvent[] = [];
  private characters = Infinity;
  private count = 0;

  constructor(private readonly inMemory: number = PAGES_IN_MEMORY) {}

  add(event: TranscriptEvent): void {
    if (this.characters >= PAGE_CHARACTERS) {
      if (this.pages.length > this.inMemory) this.pages.at(-1)!.events = new Blob([JSON.stringify(this.filling)]);
      [this.filling, this.characters] = [[], 0];
      this.pages.push({ first: this.count, events: this.filling });
    }
    this.filling.push(event);
    this.count++;
    this.characters += charactersIn(event);
  }

  async get(indices: readonly number[]): Promise<TranscriptEvent[]> {
    const events: TranscriptEvent[] = [];
    for (const index of indices) {
      const page = this.pages.findLast(({ first }) => first <= index);
      const event = page && (await this.read(page))[index - page.first];
      if (!event) throw new RangeError(`The transcript has no event ${index}.`);
      events.push(event);
    }
    return events;
  }

  async find(text: string): Promise<number[]> {
    if (!text) return [];
    const holdsText = finder(text);
    const found: number[] = [];
    for (const page of this.pages) {
      for (const [at, event] of (await this.read(page)).entries()) {
        if (holdsText(event)) found.push(page.first + at);
      }
    }
    return found;
  }

  private async read({ events }: Page): Promise<TranscriptEvent[]> {
    return Array.isArray(events) ? events : this.parsed(events);
  }
}
