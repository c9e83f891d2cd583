import type { Skipped } from '@/lib/formats';
import { messageOf } from '@/lib/model/text';
import type { Listed, PathedFile } from '@/lib/workspace';

/** A dropped project would bring hundreds of thousands of files, and none of them a transcript. */
const NEVER_ENTERED = new Set(['node_modules', '.git']);
/**
 * Each question to the browser is a round trip, so several go together. No more follow until all are answered, because
 * Chromium takes the answers that are waiting in one task, and opens each file in it.
 */
const AT_ONCE = 8;

interface Folder {
  entry: FileSystemEntry;
  reader: FileSystemDirectoryReader;
}

const opened = (entry: FileSystemEntry): Folder => ({
  entry,
  reader: (entry as FileSystemDirectoryEntry).createReader(),
});

async function inRounds<Item>(items: Item[], ask: (item: Item) => Promise<void>, signal: AbortSignal): Promise<void> {
  while (items.length) {
    signal.throwIfAborted();
    await Promise.all(items.splice(-AT_ONCE).map(ask));
  }
}

async function filesUnder(
  top: FileSystemEntry,
  signal: AbortSignal,
  skip: (file: Skipped) => void,
): Promise<PathedFile[]> {
  const folders = [opened(top)];
  const entries: FileSystemFileEntry[] = [];
  const found: PathedFile[] = [];

  /** An entry that has gone or is locked costs only itself. */
  async function ask<Answer>(
    { fullPath }: FileSystemEntry,
    what: string,
    question: (resolve: (answer: Answer) => void, reject: ErrorCallback) => void,
  ): Promise<Answer | undefined> {
    try {
      return await new Promise(question);
    } catch (error) {
      const message = `The browser could not ${what}. ${messageOf(error)}`;
      skip({ path: fullPath.slice(1), cause: 'unreadable', message });
      return undefined;
    }
  }

  async function list(folder: Folder): Promise<void> {
    const some = await ask<FileSystemEntry[]>(folder.entry, 'list this folder', (resolve, reject) =>
      folder.reader.readEntries(resolve, reject),
    );
    if (!some?.length) return;
    // Each call gives a hundred entries at most.
    folders.push(folder);
    for (const entry of some.filter(({ name }) => !NEVER_ENTERED.has(name))) {
      if (entry.isFile) entries.push(entry as FileSystemFileEntry);
      else if (entry.isDirectory) folders.push(opened(entry));
    }
  }

  async function open(entry: FileSystemFileEntry): Promise<void> {
    const blob = await ask<File>(entry, 'open it', (resolve, reject) => entry.file(resolve, reject));
    if (blob) found.push({ path: entry.fullPath.slice(1), blob });
  }

  await inRounds(folders, list, signal);
  await inRounds(entries, open, signal);
  return found;
}

/** Call it during the event, after which the browser empties the transfer. The folders are listed later. */
export function droppedFiles(transfer: DataTransfer): Listed {
  const items = [...transfer.items]
    .filter(({ kind }) => kind === 'file')
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return async (signal, skip) => {
    let found: PathedFile[] = [];
    for (const { entry, file } of items) {
      if (entry?.isDirectory) found = found.concat(await filesUnder(entry, signal, skip));
      else if (file) found.push({ path: file.name, blob: file });
    }
    return found.sort((a, b) => (a.path < b.path ? -1 : 1));
  };
}

export function pickedFiles(files: FileList): PathedFile[] {
  return [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, blob: file }))
    .filter(({ path }) => !path.split('/').some((name) => NEVER_ENTERED.has(name)));
}
