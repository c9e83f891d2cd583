import type { InputFile } from '../formats/format';
import { inputFromBlob } from '../formats/input';
import type { PathedFile } from './api';
import { breathe } from './breathe';
import { inChromium } from './storage/chromium';

// Chromium enters a Blob from IndexedDB in its registry a moment after handing it out. When the browser is busy, a slice
// of it can get there first, and the tab is then killed for "Bad blob references". Reading the Blob itself is safe.

/** Unlike a slice, or a Blob made of it, this owes nothing to the original. */
export const copyOf = (blob: Blob): Promise<Blob> => new Response(blob.stream()).blob();

async function* unsliced(blob: Blob): AsyncIterable<Uint8Array> {
  const reader = blob.stream().getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      yield next.value;
      // The next chunk is always ready, so the worker would neither hear the page nor finish a collection.
      await breathe();
    }
  } finally {
    void reader.cancel().catch(() => {});
  }
}

function storedInput({ path, blob }: PathedFile): InputFile {
  const input = inputFromBlob(path, blob);
  if (!inChromium()) return input;
  let copy: Promise<Blob> | undefined;
  return { ...input, chunks: () => unsliced(blob), blob: () => (copy ??= copyOf(blob)) };
}

/** The only way to read files that may have come from storage. */
export const storedInputs = (files: readonly PathedFile[]): InputFile[] => files.map(storedInput);
