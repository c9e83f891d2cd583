import type { TranscriptEvent } from '../model/event';
import { isObject } from '../model/json';
import type { TranscriptInfo } from '../model/transcript';
import { bundleFiles } from './bundle';
import { sortCompanions } from './companions';
import type { Archive } from './containers/archive';
import { openFile, type Opened, type Packing } from './containers/open';
import type { InputFile, Skipped } from './format';
import { reportingBytes } from './input';
import { isNamedAsOther } from './paths';
import { readText } from './read-text';
import { faultOf, unreadable, type Refusal } from './refusal';
import { Delivery, type OpenSink } from './run/delivery';
import { DocumentRuns } from './run/documents';
import { joinSubagents } from './subagents';
import { partedFromCopies } from './trials';
import { firstValue, jsonValues, SHORTENING } from './text/values';

export interface ReadOptions {
  /** Aborting makes the read throw the signal's reason. */
  signal?: AbortSignal;
  /** Called with each further number of bytes read. The calls add up to the sizes of the bundle's files. */
  onBytes?(count: number): void;
  /** Reads one run alone, by its `path` and `ordinal`. */
  only?: { path: string; ordinal: number };
  /**
   * Whether a file only came along in a folder or an archive. Such a file is skipped if it is a manual or a program that
   * quotes a transcript. By default, every file is taken to have been chosen.
   */
  cameAlong?(path: string): boolean;
}

export interface Transcript {
  info: TranscriptInfo;
  events: TranscriptEvent[];
}

/** A bundle with its first file opened, which is an archive only if that is an Inspect log. */
interface Unpacked {
  files: readonly InputFile[];
  opened: Opened;
  log?: Extract<Archive, { kind: 'inspect' }>;
}

interface Walk {
  skipped: Skipped[];
  /** Whether the caller reads each file once, before it asks for the next. */
  mayStream: boolean;
  only?: string;
}

async function* unpack(files: readonly InputFile[], walk: Walk, packing?: Packing): AsyncIterable<Unpacked> {
  const [file] = files;
  if (!file || (walk.only !== undefined && !files.some(({ path }) => `${walk.only}/`.startsWith(`${path}/`)))) return;
  const { path } = file;
  let opened: Opened | undefined;
  // What the caller throws does not come back in here: a generator is only told to return.
  try {
    opened = await openFile(file, packing);
    if (!opened.archive) return yield { files, opened };
    const { openArchive } = await import('./containers/archive');
    const archive = await openArchive(opened, files.slice(1), walk.mayStream);
    if (archive.kind === 'inspect') return yield { files, opened, log: archive };
    if (archive.kind === 'refused') return void walk.skipped.push({ path, ...archive.refusal });
    let bundles = 0;
    for await (const bundle of archive.bundles) {
      bundles++;
      yield* unpack(bundle, walk, opened.packing);
    }
    if (bundles === 0) walk.skipped.push({ path, cause: 'empty', message: 'The archive holds no files.' });
  } catch (error) {
    walk.skipped.push({ path, ...unreadable({ message: faultOf(error) }) });
  } finally {
    await opened?.close();
  }
}

/**
 * Opens archives, and yields the bundles inside them. Any other bundle, and an Inspect log, yields itself.
 * Archives that are damaged, past a limit or Doubletake's own are added to `skipped`.
 */
export async function* unpackBundle(files: readonly InputFile[], skipped: Skipped[]): AsyncIterable<InputFile[]> {
  for await (const bundle of unpack(files, { skipped, mayStream: false })) yield [...bundle.files];
}

/** Each sample is a member of its own, so a large log is read one sample at a time. */
async function readLog({ files, log }: Unpacked, delivery: Delivery, options: ReadOptions): Promise<Refusal> {
  const header = await firstValue(log!.header.chunks()).catch(() => undefined);
  const runs = new DocumentRuns(files[0]!.path, delivery);
  for (const sample of log!.samples) {
    options.signal?.throwIfAborted();
    if (delivery.satisfied) break;
    const values = jsonValues(sample.chunks(), SHORTENING)[Symbol.asyncIterator]();
    const first = await values.next().catch((error: unknown) => ({ value: { problem: faultOf(error) } }));
    await values.return?.();
    const { value, problem } = (first.value ?? { problem: 'It is empty.' }) as { value?: unknown; problem?: string };
    const document = value && { version: 2, eval: isObject(header) ? header.eval : {}, samples: [value] };
    await runs.read({ line: 0, value: document, problem: problem && `${sample.path}: ${problem}` });
  }
  await runs.end();
  return runs.loose[0] ? unreadable(runs.loose[0]) : { cause: 'empty', message: 'This Inspect log holds no messages.' };
}

async function readInto(files: readonly InputFile[], open: OpenSink, options: ReadOptions, walk: Walk): Promise<void> {
  const { signal, only } = options;
  for await (const bundle of unpack(files, walk)) {
    signal?.throwIfAborted();
    const { path } = bundle.files[0]!;
    const { own, copies } = partedFromCopies(bundle.files);
    const companions = sortCompanions(own.slice(1));
    const delivery = new Delivery(open, only && (only.path === path ? only.ordinal : -1));
    const doubtful = isNamedAsOther(path) && Boolean(options.cameAlong?.(path));
    const refusal = bundle.log
      ? await readLog(bundle, delivery, options)
      : await readText(bundle.opened, { path, companions, delivery, signal, doubtful });
    if (delivery.delivered === 0 && !delivery.satisfied) walk.skipped.push({ path, ...refusal });
    if (only?.path === path) return;
    // Bundling goes by names. What turns out not to belong to the first file is read by itself.
    const spare = delivery.delivered === 0 ? companions.spare : [];
    for (const file of [...companions.subagents, ...companions.documents, ...spare]) {
      await readInto([file], open, options, walk);
    }
    if (delivery.delivered > 0 || copies.length === 0) continue;
    for (const next of bundleFiles([...copies, ...companions.results])) await readInto(next, open, options, walk);
  }
}

/**
 * Streams each transcript of a bundle into a sink of its own, and returns the files that gave none.
 * No content of a file makes it throw. An abort does, and so does a sink that throws.
 */
export async function readBundle(
  files: readonly InputFile[],
  open: OpenSink,
  options: ReadOptions = {},
): Promise<Skipped[]> {
  const { onBytes } = options;
  const reporting = onBytes && files.map((file) => reportingBytes(file, onBytes));
  const walk: Walk = { skipped: [], mayStream: true, only: options.only?.path };
  await readInto(reporting ?? files, open, options, walk);
  options.signal?.throwIfAborted();
  for (const file of reporting ?? []) file.settle();
  return walk.skipped;
}

/** Reads any files into memory. For large ones, use `readBundle`, which streams. */
export async function readTranscripts(
  files: readonly InputFile[],
  options?: ReadOptions,
): Promise<{ transcripts: Transcript[]; skipped: Skipped[] }> {
  const transcripts: Transcript[] = [];
  const skipped: Skipped[][] = [];
  const open: OpenSink = () => {
    const events: TranscriptEvent[] = [];
    return { event: (event) => void events.push(event), close: (info) => void transcripts.push({ info, events }) };
  };
  for (const bundle of await joinSubagents(bundleFiles(files), (file) => file)) {
    skipped.push(await readBundle(bundle, open, options));
  }
  return { transcripts, skipped: skipped.flat() };
}
