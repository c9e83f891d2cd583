import { BlobReader, BlobWriter, configure, ZipReader, type FileEntry } from '@zip.js/zip.js';
import { z } from 'zod';
import { isObject } from '../../model/json';
import { holdingSchema } from '../storage/guard';
import { WaitingEntries } from '../storage/waiting';
import { BACKUP_SCHEMA, CONTENTS_MEMBER, HEADER_MEMBER, logMember } from './layout';
import { readLogInto } from './log-lines';

configure({ useWebWorkers: false });

const contentsSchema = z.object({
  settings: z.unknown().optional(),
  /** How many entries each log has. */
  logs: z.record(z.string(), z.number().int()),
  sources: z.array(
    z.object({ paths: z.array(z.string()).min(1), transcripts: z.array(holdingSchema.omit({ sourceId: true })) }),
  ),
});
export type Contents = z.infer<typeof contentsSchema>;

export interface OpenBackup {
  at: string;
  contents: Contents;
  entries: WaitingEntries;
  /** Checks the member against its checksum. */
  member(name: string): Promise<Blob>;
}

class Refusal extends Error {}

/** Runs a step of reading, and turns whatever goes wrong in it into one message that says what to do. */
async function reading<Result>(what: string, step: () => Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`The backup is damaged: ${what}. Copy the file again, or use an earlier backup.`);
  }
}

function checkVersion(header: unknown): void {
  const schema = isObject(header) ? String(header.schema) : '';
  if (schema === BACKUP_SCHEMA) return;
  if (!schema.startsWith('doubletake.backup/')) throw new Refusal('This is not a Doubletake backup.');
  throw new Refusal(`The backup is ${schema}, and this version reads up to ${BACKUP_SCHEMA}. Update Doubletake.`);
}

export async function openBackup(blob: Blob): Promise<OpenBackup> {
  const listed = await reading('it is cut off, or is no backup', () =>
    new ZipReader(new BlobReader(blob)).getEntries(),
  );
  const members = new Map(
    listed.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry] as [string, FileEntry]])),
  );
  const member = (name: string): Promise<Blob> =>
    reading(`${name} is missing or fails its checksum`, () =>
      members.get(name)!.getData(new BlobWriter(), { checkSignature: true }),
    );
  const text = async (name: string): Promise<string> => (await member(name)).text();

  if (!members.has(HEADER_MEMBER) && !members.has(CONTENTS_MEMBER)) checkVersion(undefined);
  const { at } = await reading('its header cannot be read', async () => {
    const header: unknown = JSON.parse(await text(HEADER_MEMBER));
    checkVersion(header);
    return z.object({ at: z.string() }).parse(header);
  });
  const contents = await reading('its list of contents cannot be read', async () =>
    contentsSchema.parse(JSON.parse(await text(CONTENTS_MEMBER))),
  );
  const entries = new WaitingEntries();
  for (const [log, count] of Object.entries(contents.logs)) {
    await reading(`its ${log} are not all there`, async () => {
      if ((await readLogInto(entries, log, await member(logMember(log)))) !== count) throw new RangeError();
    });
  }
  return { at, contents, entries, member };
}
