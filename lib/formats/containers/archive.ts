import { bundleFiles } from '../bundle';
import { ownSchemaOf } from '../detect';
import type { InputFile } from '../format';
import { inputFromChunks } from '../input';
import { MB, Unreadable } from '../limits';
import { isMacLitter, isSavedOutput, plainPath } from '../paths';
import { ownFile, type Refusal } from '../refusal';
import { joinSubagents } from '../subagents';
import { firstValue } from '../text/values';
import { checkMembers, TooMuchExpansion } from './expansion';
import { openFile, type Opened } from './open';
import { tarMembers } from './tar';
import { zipMembers } from './zip';

export type Archive =
  | { kind: 'files'; bundles: AsyncIterable<InputFile[]> | Iterable<InputFile[]> }
  | { kind: 'inspect'; header: InputFile; samples: InputFile[] }
  | { kind: 'refused'; refusal: Refusal };

/** A tar member this large is read as it streams by, if nothing else in its bundle is still to come. */
const STREAM_FROM = 32 * MB;

/** Names are only ever labels: nothing is written to a disk. */
const pathWithin = (archive: InputFile, name: string): string => `${archive.path}/${name.replace(/^(?:\.?\/)+/, '')}`;

async function hold(path: string, size: number, source: AsyncIterable<Uint8Array>): Promise<InputFile> {
  const chunks: Uint8Array[] = [];
  let damage: unknown;
  try {
    for await (const chunk of source) chunks.push(new Uint8Array(chunk));
  } catch (error) {
    damage = error;
  }
  return inputFromChunks(path, size, async function* () {
    yield* chunks;
    if (damage) throw damage;
  });
}

/** Reads the archive twice, first for its names, so that only the bundles under way are held in memory. */
async function* tarBundles({ plain, chunks }: Opened, mayStream: boolean): AsyncIterable<InputFile[]> {
  const listed: { path: string; index: number; file?: InputFile; uses: number }[] = [];
  let damage: unknown;
  try {
    for await (const { name } of tarMembers(chunks)) {
      checkMembers(listed.push({ path: pathWithin(plain, name), index: listed.length, uses: 0 }));
    }
  } catch (error) {
    if (error instanceof TooMuchExpansion || !(error instanceof Unreadable)) throw error;
    checkMembers(listed.length);
    damage = error;
  }
  const completedBy = listed.map((): (typeof listed)[] => []);
  for (const bundle of bundleFiles(listed.filter(({ path }) => !isMacLitter(path) && !isSavedOutput(path)))) {
    for (const member of bundle) member.uses++;
    completedBy[bundle.reduce((last, { index }) => Math.max(last, index), 0)]!.push(bundle);
  }

  let index = 0;
  for await (const { size, chunks: source } of listed.length ? tarMembers(plain.chunks()) : []) {
    const member = listed[index]!;
    const bundles = completedBy[index]!;
    const streams = mayStream && size > STREAM_FROM && bundles[0]?.[0] === member && member.path.endsWith('.jsonl');
    if (streams) member.file = inputFromChunks(member.path, size, source);
    else if (member.uses > 0) member.file = await hold(member.path, size, source());
    for (const bundle of bundles) {
      yield bundle.map(({ file }) => file!);
      for (const used of bundle) if (--used.uses === 0) used.file = undefined;
    }
    if (++index === listed.length) break;
  }
  if (damage) throw damage;
}

async function openDatabase({ plain, packing }: Opened, companions: readonly InputFile[]): Promise<Archive> {
  const { databaseMembers } = await import('./database');
  const log = companions.find(({ path }) => plainPath(path).endsWith('-wal'));
  // Inside an archive, the log's bytes are already counted.
  if (log && packing.depth === 1) packing.total.packed += log.size;
  const opened = log && (await openFile(log, packing));
  await opened?.close();
  const members = await databaseMembers(plain, opened?.plain, packing.total);
  if (!Array.isArray(members)) return { kind: 'refused', refusal: members };
  return { kind: 'files', bundles: members.map((member) => [member]) };
}

export async function openArchive(
  opened: Opened,
  companions: readonly InputFile[],
  mayStream: boolean,
): Promise<Archive> {
  if (opened.archive === 'tar') return { kind: 'files', bundles: tarBundles(opened, mayStream) };
  await opened.close();
  if (opened.archive === 'sqlite') return openDatabase(opened, companions);
  const members = (await zipMembers(opened.plain, opened.packing.total)).filter(({ path }) => !isMacLitter(path));
  if (members[0]?.path === 'doubletake.json') {
    const manifest = await firstValue(members[0].chunks());
    const schema = ownSchemaOf(manifest);
    if (schema) return { kind: 'refused', refusal: ownFile(schema) };
  }
  const named = (name: string): InputFile | undefined => members.find(({ path }) => path === name);
  const header = named('_journal/start.json') ?? named('header.json');
  const samples = members.filter(({ path }) => path.startsWith('samples/') && path.endsWith('.json'));
  if (header && (samples.length > 0 || header.path !== 'header.json')) return { kind: 'inspect', header, samples };
  const files = members.map((member) => ({ ...member, path: pathWithin(opened.plain, member.path) }));
  return { kind: 'files', bundles: await joinSubagents(bundleFiles(files), (file) => file) };
}
