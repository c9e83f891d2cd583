import type { Ranges } from '../format';
import { viewOf } from '../input';
import { Unreadable } from '../limits';
import { inBlocks } from './blocks';
import { pagesInLog } from './log';

/** The first page starts with this many bytes about the file. */
export const FILE_HEADER = 100;

export interface Pages {
  /** How much of each page holds data. */
  usable: number;
  encoding: string;
  /** The first is 1. */
  read(number: number): Promise<Uint8Array>;
}

export class Damaged extends Unreadable {
  constructor() {
    super('The database is damaged or cut off. If a file beside it ends in "-wal", give that too.');
  }
}

const ENCODINGS = ['utf-8', 'utf-8', 'utf-16le', 'utf-16be'];

export async function pagesOf(database: Ranges, wal: Ranges | undefined): Promise<Pages> {
  const [main, log] = [inBlocks(database), wal && inBlocks(wal)];
  if (main.size < FILE_HEADER) throw new Damaged();
  const stated = viewOf(await main.read(0, FILE_HEADER)).getUint16(16);
  const size = stated === 1 ? 65536 : stated;
  if (size < 512 || !Number.isInteger(Math.log2(size))) throw new Damaged();
  const newer = log && (await pagesInLog(log, size));

  async function read(number: number): Promise<Uint8Array> {
    if (number < 1) throw new Damaged();
    const logged = newer?.get(number);
    const page = await (logged === undefined ? main.read((number - 1) * size, size) : log!.read(logged, size));
    if (page.length < size) throw new Damaged();
    return page;
  }

  const header = viewOf(await read(1));
  return { usable: size - header.getUint8(20), encoding: ENCODINGS[header.getUint32(56)] ?? 'utf-8', read };
}
