import { deleteDB, openDB } from 'idb';
import { inChromium } from './chromium';
import { exclusively } from './locks';

const TRIAL = 'doubletake-trial';

/** Stores a file of our own, deletes the file, and sees whether storage still has its bytes. */
async function outlastsItsFile(): Promise<boolean> {
  const folder = await navigator.storage.getDirectory();
  const database = await openDB(TRIAL, 1, { upgrade: (fresh) => void fresh.createObjectStore('files') });
  try {
    const handle = await folder.getFileHandle(TRIAL, { create: true });
    const writer = await handle.createWritable();
    await writer.write(TRIAL);
    await writer.close();
    await database.put('files', new Blob([await handle.getFile()]), 0);
    await folder.removeEntry(TRIAL);
    return (await ((await database.get('files', 0)) as Blob).text()) === TRIAL;
  } finally {
    database.close();
    await Promise.allSettled([deleteDB(TRIAL), folder.removeEntry(TRIAL)]);
  }
}

let answer: Promise<boolean> | undefined;

/**
 * Whether storage can be given a mere pointer to a file on disk, and will copy the file itself. Chromium does, unless
 * the window is private. Other browsers are not asked, since only Chromium is known to refuse a file that has changed.
 */
export function storageCopiesFiles(): Promise<boolean> {
  return (answer ??= inChromium() ? exclusively('trial', outlastsItsFile).catch(() => false) : Promise.resolve(false));
}
