import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

/** Text from the run in `folder`, with nothing of this machine in its paths. */
export function withPlainPaths(text: string, folder: string): string {
  return text
    .replaceAll(`${folder}/home`, '/home/dev')
    .replaceAll(folder.slice(1), 'home/dev')
    .replaceAll(encodeURIComponent(folder), encodeURIComponent('/home/dev'))
    .replaceAll(folder.slice(1).replaceAll('/', '-'), 'home-dev')
    .replaceAll(dirname(process.execPath), '/usr/bin')
    .replaceAll(ROOT, '/opt/doubletake');
}
