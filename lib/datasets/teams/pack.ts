import { z } from 'zod';
import { zipMembers } from '../../formats/containers/zip';
import type { InputFile } from '../../formats/format';
import { decodeText } from '../../formats/text/decode';
import { hash } from '../../model/hash';
import type { Logs } from '../../model/logs';
import { correctionSchema, drawSchema, storedAnswerSchema } from '../../model/records';
import { settingsSchema } from '../../model/settings';
import { clip } from '../../model/text';
import { sharedSettings } from '../eval-set/needs';
import { parseDocument } from '../problems';
import { zipOf, type Member } from '../zip';
import { QUEUE_SCHEMA, type PackQueue } from './queue';

const PACK_SCHEMA = 'doubletake.pack/1';
const MANIFEST = 'doubletake.json';

/** It has no place for labels, so a pack cannot carry a verdict. */
const manifestSchema = z.object({
  schema: z.literal(PACK_SCHEMA),
  name: z.string(),
  from: z.string(),
  at: z.string(),
  fireIds: z.array(z.string()),
  transcriptIds: z.array(z.string()),
  settings: settingsSchema,
  corrections: z.array(correctionSchema),
  answers: z.array(storedAnswerSchema),
  draws: z.array(drawSchema),
  /** Each transcript's file with its companions, by their names. Member `files/2/0` is `sources[2][0]`. */
  sources: z.array(z.array(z.string())),
});

export type PackContents = Omit<z.infer<typeof manifestSchema>, 'schema' | 'sources'>;

const memberName = (source: number, file: number): string => `files/${source}/${file}`;

/** The files go in as they are: moments hash their text, so redacted copies would not take the same labels. */
export function writePack(
  contents: PackContents,
  sources: readonly Member[][],
  onShare?: (share: number) => void,
): Promise<Blob> {
  const manifest = manifestSchema.parse({
    ...contents,
    schema: PACK_SCHEMA,
    settings: sharedSettings(contents.settings),
    sources: sources.map((files) => files.map(({ path }) => path)),
  });
  const members = [
    { path: MANIFEST, blob: new Blob([JSON.stringify(manifest)]) },
    ...sources.flatMap((files, source) => files.map(({ blob }, file) => ({ path: memberName(source, file), blob }))),
  ];
  return zipOf(members, (done) => onShare?.(done / members.length));
}

export interface Pack {
  queue: { id: string; document: PackQueue };
  logs: Pick<Logs, 'corrections' | 'answers' | 'draws'>;
  files: Member[];
}

/** The whole pack, or an error that says what is wrong with it. */
export async function readPack(file: InputFile, onShare?: (share: number) => void): Promise<Pack> {
  const listed = await zipMembers(file, { packed: file.size, expanded: 0 });
  const members = new Map(listed.map((member) => [member.path, member]));
  async function blobOf(name: string, shown = name): Promise<Blob> {
    const member = members.get(name);
    const blob = await member?.blob();
    if (blob?.size !== member?.size || !blob)
      throw new Error(`This review pack is damaged: ${clip(shown, 200)} is missing or cut off.`);
    return blob;
  }
  const text = decodeText(new Uint8Array(await (await blobOf(MANIFEST)).arrayBuffer()));
  const { schema, sources, corrections, answers, draws, ...about } = parseDocument(
    text,
    PACK_SCHEMA,
    manifestSchema,
    'a review pack',
  );

  const files: Member[] = [];
  for (const [source, paths] of sources.entries()) {
    // A folder for each source keeps apart two that were dropped under one name.
    for (const [at, path] of paths.entries()) {
      files.push({ path: `pack/${source + 1}/${path}`, blob: await blobOf(memberName(source, at), path) });
    }
    onShare?.((source + 1) / sources.length);
  }
  const document: PackQueue = { schema: QUEUE_SCHEMA, ...about, drawIds: draws.map(({ id }) => id) };
  return {
    queue: { id: hash(schema, about.from, about.at, about.name, ...about.fireIds), document },
    logs: { corrections, answers, draws },
    files,
  };
}
