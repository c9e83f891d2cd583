const MOST_CHARACTERS = 2_000_000;
/** What an entry takes besides its text. */
const ENTRY = 64;

/** A set that forgets everything when it is full. */
export class RecentTexts {
  private readonly texts = new Set<string>();
  private size = 0;

  has(text: string): boolean {
    return this.texts.has(text);
  }

  add(text: string): void {
    if (this.size > MOST_CHARACTERS) {
      this.texts.clear();
      this.size = 0;
    }
    this.texts.add(text);
    this.size += text.length + ENTRY;
  }
}
