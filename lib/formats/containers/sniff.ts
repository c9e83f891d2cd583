export type Container = 'gzip' | 'zstd' | 'zip' | 'tar' | 'sqlite';

/** How many of a file's first bytes these functions want. */
export const HEAD_BYTES = 512;

function has(head: Uint8Array, magic: string, at = 0): boolean {
  for (let index = 0; index < magic.length; index++) if (head[at + index] !== magic.charCodeAt(index)) return false;
  return true;
}

export function containerOf(head: Uint8Array): Container | undefined {
  if (has(head, '\x1f\x8b')) return 'gzip';
  if (has(head, '\x28\xb5\x2f\xfd') || (head[0]! >> 4 === 5 && has(head, '\x2a\x4d\x18', 1))) return 'zstd';
  if (has(head, 'PK\x03\x04') || has(head, 'PK\x05\x06')) return 'zip';
  if (has(head, 'ustar\0', 257) || has(head, 'ustar  \0', 257)) return 'tar';
  return has(head, 'SQLite format 3\0') ? 'sqlite' : undefined;
}

/** Whether it is an SQLite database that keeps a log beside it while it is in use. */
export const keepsLog = (head: Uint8Array): boolean => containerOf(head) === 'sqlite' && head[18] === 2;

const PICTURE = 'This is a picture, not a transcript.';
const unpack = (kind: string): string =>
  `This is ${kind}, which Doubletake cannot open. Unpack it, or use zip or gzip.`;

const FOREIGN: [magic: string, message: string, at?: number][] = [
  ['\x89PNG', PICTURE],
  ['\xff\xd8\xff', PICTURE],
  ['GIF8', PICTURE],
  ['WEBPVP8', PICTURE, 8],
  ['ftypheic', PICTURE, 4],
  ['ftypavif', PICTURE, 4],
  ['<svg', PICTURE],
  ['%PDF-', 'This is a PDF, not a transcript.'],
  ['\x37\x7f\x06', 'This is the log of an SQLite database. Give it together with the database that lies beside it.'],
  ['PAR1', 'This is a Parquet table. Save its rows as JSON Lines.'],
  ['version https://git-lfs', 'This is a Git LFS pointer, not the file itself. Run "git lfs pull".'],
  ['7z\xbc\xaf', unpack('a 7-Zip archive')],
  ['Rar!\x1a', unpack('a RAR archive')],
  ['\xfd7zXZ', unpack('an xz file')],
  ['1AY&SY', unpack('a bzip2 file'), 4],
];

/** What to tell the user of a file whose first bytes show that it is something else. */
export function foreignMessage(head: Uint8Array): string | undefined {
  return FOREIGN.find(([magic, , at]) => has(head, magic, at))?.[1];
}

/** For a file in which no transcript was found. */
export function looksBinary(head: Uint8Array): boolean {
  const sample = head.subarray(0, HEAD_BYTES);
  return sample.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length * 20 > sample.length;
}
