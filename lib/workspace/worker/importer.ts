import { inputFromBlob, unpackBundle } from '../../formats';
import { HEAD_BYTES, keepsLog } from '../../formats/containers/sniff';
import type { InputFile, Skipped } from '../../formats/format';
import { messageOf } from '../../model/text';
import type { PathedFile } from '../api';
import { BACKUP_SCHEMA, looksLikeBackup } from '../backup/layout';
import type { Bundle, Step } from '../importing/messages';
import type { ReplayInputs } from '../inputs';
import { canRead, fetched, REPORT_BYTES, sizeOf } from '../sources';
import { library } from '../storage/library';
import type { Arrival } from './admit';
import { readArrival, store, type Trying } from './arrivals';
import { withSnapshots, type SnapshotOf } from './snapshots';

/** An archive's members are stored this many bytes at a time, so that they show while the rest is unpacked. */
const STORE_BYTES = 8_000_000;
/** How much transcripts shrink in an archive, and in what compresses nothing. It only paces the progress bar. */
const usualRatio = (path: string): number => (/\.(?:db|tar)$/.test(path) ? 1 : 6);

async function gathered(member: InputFile): Promise<PathedFile> {
  return { path: member.path, blob: await member.blob() };
}

/** Only a short cut: `readBundle` opens an archive under any name, but it is then stored whole. */
const looksPlain = ({ path }: { path: string }): boolean => /\.jsonl?$/.test(path);

const CHANGED = 'It changed or moved while it was being read. Import it again.';

const NO_LOG = 'It was not given. If it lies beside the database, it holds the newest work: import their folder.';

/** A page cannot look beside a file that was chosen by itself. */
async function mayLackLog([first, ...others]: readonly PathedFile[]): Promise<boolean> {
  if (!first || others.length > 0 || first.path.includes('/')) return false;
  return keepsLog(new Uint8Array(await first.blob.slice(0, HEAD_BYTES).arrayBuffer()));
}

/** Whether reading the same bytes again would only give the same. */
const isSettled = (skipped: readonly Skipped[]): boolean =>
  skipped.every(({ cause, schema }) => cause !== 'unreadable' && !schema);

/** Reads one batch of bundles, and stores them in as few transactions as it can. */
class Importer {
  private step: Step = { bytes: 0, admitted: [], skipped: [], own: [] };
  private waiting: Arrival[] = [];
  private waitingBytes = 0;
  private readonly storedIds: string[] = [];
  private readonly skips: Skipped[] = [];

  constructor(
    private readonly inputs: ReplayInputs,
    private readonly onStep: (step: Step) => Promise<void>,
  ) {}

  async read({ files: incoming, size, fingerprint }: Bundle, snapshotOf: SnapshotOf): Promise<void> {
    let unreported = size;
    const onBytes = (count: number): void => {
      this.step.bytes += Math.min(count, unreported);
      unreported -= Math.min(count, unreported);
      if (this.step.bytes > REPORT_BYTES) void this.report();
    };
    const files = await this.trying(incoming, () => Promise.all(incoming.map(fetched)));
    const [main] = files ?? [];
    if (!files || !main) return onBytes(size);
    if (looksPlain(main)) await this.readSource(files, onBytes, fingerprint, snapshotOf);
    else if (await this.trying(files, () => looksLikeBackup(main)))
      this.step.own.push({ ...main, schema: BACKUP_SCHEMA });
    else await this.unpack(files, onBytes, fingerprint);
    onBytes(size);
  }

  async store(): Promise<void> {
    const arrivals = this.waiting;
    [this.waiting, this.waitingBytes] = [[], 0];
    const admitted = arrivals.length ? await store(arrivals, this.inputs, this.trying) : [];
    this.step.admitted = this.step.admitted.concat(admitted);
    for (const { id } of admitted) this.storedIds.push(id);
    await this.report();
  }

  private async unpack(files: PathedFile[], onBytes: (count: number) => void, fingerprint?: string): Promise<void> {
    const inputs = files.map(({ path, blob }) => inputFromBlob(path, blob));
    const ratio = usualRatio(files[0]!.path);
    const refused: Skipped[] = [];
    let start: { ids: number; skips: number } | undefined;
    for await (const members of unpackBundle(inputs, refused)) {
      if (members[0] === inputs[0]) return this.readSource(files, onBytes, fingerprint);
      if (!start || this.waitingBytes > STORE_BYTES) await this.store();
      start ??= { ids: this.storedIds.length, skips: this.skips.length };
      const unpacked = await this.trying(files, () => Promise.all(members.map(gathered)), members[0]!.path);
      if (unpacked) await this.readSource(unpacked, (count) => onBytes(count / ratio));
    }
    await this.skipUnlessChanged(refused, files);
    if (!start) return;
    if (await mayLackLog(files).catch(() => false)) this.refuse(`${files[0]!.path}-wal`, NO_LOG);
    await this.store();
    const seen = { transcriptIds: this.storedIds.slice(start.ids), skipped: this.skips.slice(start.skips) };
    if (fingerprint && isSettled(seen.skipped)) await (await library()).put('seen', seen, fingerprint);
  }

  private async readSource(
    files: PathedFile[],
    onBytes: (count: number) => void,
    fingerprint?: string,
    snapshotOf?: SnapshotOf,
  ): Promise<void> {
    const arrival = await this.trying(files, () => readArrival(files, this.inputs, onBytes, snapshotOf));
    if (!arrival || !(await this.skipUnlessChanged(arrival.skipped, files))) return;
    this.waiting.push({ ...arrival, fingerprint: isSettled(arrival.skipped) ? fingerprint : undefined });
    this.waitingBytes += sizeOf(files);
  }

  /** False where the files changed while they were read. The user is then told that, in place of what was skipped. */
  private async skipUnlessChanged(skipped: readonly Skipped[], files: readonly PathedFile[]): Promise<boolean> {
    const unchanged = isSettled(skipped) || (await canRead(files));
    if (unchanged) this.skip(skipped, files);
    else this.refuse(files[0]!.path, CHANGED);
    return unchanged;
  }

  private refuse(path: string, message: string): void {
    this.skip([{ path, cause: 'unreadable', message }], []);
  }

  private skip(skipped: readonly Skipped[], files: readonly PathedFile[]): void {
    for (const item of skipped) {
      this.skips.push(item);
      const file = item.schema ? files.find(({ path }) => path === item.path) : undefined;
      if (file) this.step.own.push({ ...file, schema: item.schema! });
      else this.step.skipped.push(item);
    }
  }

  /** A failure here costs this file only. A failure of storage, which would repeat, ends the import. */
  private readonly trying: Trying = async (files, work, path = files[0]!.path) => {
    try {
      return await work();
    } catch (error) {
      // The error does not tell: a stream of a file that has changed fails as if the network had.
      const unchanged = await canRead(files.filter((file) => 'blob' in file));
      this.refuse(path, unchanged ? messageOf(error) : CHANGED);
      return undefined;
    }
  };

  private report(): Promise<void> {
    const { step } = this;
    this.step = { bytes: 0, admitted: [], skipped: [], own: [] };
    return this.onStep(step);
  }
}

export async function importBundles(
  bundles: Bundle[],
  inputs: ReplayInputs,
  onStep: (step: Step) => Promise<void>,
): Promise<void> {
  const plain = bundles.flatMap(({ files }) => (looksPlain(files[0]!) ? files : []));
  const local = plain.filter((file) => 'blob' in file);
  const importer = new Importer(inputs, onStep);
  await withSnapshots(local, async (snapshotOf) => {
    for (const bundle of bundles) await importer.read(bundle, snapshotOf);
    await importer.store();
  });
}
