import { isObject } from '../../model/json';
import { groupBy } from '../../model/lists';
import { compareText } from '../../model/text';
import { fields } from '../common/fields';
import { plainChunks } from '../containers/open';
import type { InputFile, RecordFormat, SubagentCue, SubagentFiles } from '../format';
import { folderOf, nameOf, subagentIdOf } from '../paths';
import { faultOf } from '../refusal';
import { originOf, type Origin } from '../subagents';
import type { JsonValue } from '../text/splitter';
import { openValues, SHORTENING } from '../text/values';
import { startRunState, type RunState } from './state';
import { Writer } from './writer';

interface SubagentProgress {
  reader: unknown;
  /** Records up to this line have been read. */
  line: number;
  finished: boolean;
}

/** A run that is being read record by record. It is plain data, so the hook can save it and resume. */
export interface RecordProgress {
  run: RunState;
  reader: unknown;
  subagents: Map<string, SubagentProgress>;
  /** The latest record was cut off or broken. */
  broken: boolean;
}

/** Feeds a file's records to its reader, and each subagent's records in their place among them. */
export class RecordRun {
  readonly writer: Writer;
  readonly progress: RecordProgress;
  private readonly files = new Map<string, InputFile>();
  private readonly byFolder: Map<string, string[]>;
  private readonly listed: SubagentFiles;
  private readonly origins = new Map<string, Origin>();
  private readonly reading = new Set<string>();

  /** `flush` is called when a subagent's events may have piled up in the writer. */
  constructor(
    private readonly format: RecordFormat,
    place: { path: string; companions: readonly InputFile[]; resumed?: RecordProgress },
    private readonly flush: () => void,
  ) {
    for (const file of format.subagents ? place.companions : []) {
      const id = subagentIdOf(file.path);
      if (id) this.files.set(id, file);
    }
    const ids = [...this.files.keys()];
    this.byFolder = groupBy(ids, (id) => nameOf(folderOf(this.files.get(id)!.path).slice(0, -1)));
    this.listed = { ids, folders: [...this.byFolder.keys()] };
    this.progress = place.resumed ?? {
      run: startRunState(format, place.path),
      reader: format.start(),
      subagents: new Map(),
      broken: false,
    };
    format.subagents?.setFiles?.(this.progress.reader, this.listed);
    this.writer = new Writer(this.progress.run);
  }

  /** Returns a promise only when a subagent's file must be read first: an await for every record is slow. */
  read(item: JsonValue): Promise<void> | undefined {
    if (!item.text) this.progress.broken = item.problem !== undefined;
    return this.readIn(this.progress.reader, item, {});
  }

  /** The files of subagents that no record called for. */
  unread(): InputFile[] {
    return [...this.files].filter(([id]) => !this.progress.subagents.has(id)).map(([, file]) => file);
  }

  /** Reads what is left of these subagents: work that was still going on when the parent's file ended. */
  async readRest(files: readonly InputFile[]): Promise<void> {
    for (const id of [...this.progress.subagents.keys(), ...files.map(({ path }) => subagentIdOf(path)!)]) {
      if (!this.progress.subagents.get(id)?.finished) await this.readSubagent(id);
    }
  }

  end(): void {
    this.writer.source = {};
    try {
      this.format.finish?.(this.progress.reader, this.writer, !this.progress.broken);
    } catch (error) {
      this.writer.problem(`The end of the run could not be read. ${faultOf(error)}`);
    }
    this.writer.end(!this.progress.broken);
  }

  private readIn(reader: unknown, item: JsonValue, from: Writer['source']): Promise<void> | undefined {
    const { value } = item;
    const asks = this.files.size > 0 && isObject(value) && !item.problem;
    const cues = asks ? this.format.subagents?.due(reader, value, this.writer) : undefined;
    if (!cues) return void this.apply(reader, item, from);
    return this.follow(reader, cues).then(() => this.apply(reader, item, from));
  }

  private apply(reader: unknown, { line, value, problem }: JsonValue, from: Writer['source']): void {
    const { writer } = this;
    writer.source = { line, path: from.path, agent: from.agent };
    if (problem) return writer.problem(problem);
    if (!isObject(value)) return writer.unknown('(not an object)');
    try {
      this.format.read(reader, value, writer);
    } catch (error) {
      writer.problem(`This record could not be read. ${faultOf(error)}`);
    }
  }

  private async follow(reader: unknown, cues: readonly SubagentCue[]): Promise<void> {
    for (const cue of cues) {
      if (cue.folder !== undefined) {
        for (const id of await this.inFolder(cue.folder)) await this.readSubagent(id, cue.until);
        continue;
      }
      const id = cue.id ?? (await this.briefed(cue.brief));
      if (id === undefined) continue;
      if (!cue.id) this.format.subagents!.found?.(reader, { ...cue, id });
      await this.readSubagent(id, cue.until);
    }
  }

  private async readOrigins(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      if (!this.origins.has(id)) this.origins.set(id, await originOf(this.files.get(id)!, this.format.subagents!));
    }
  }

  private async inFolder(folder: string): Promise<string[]> {
    const ids = (this.byFolder.get(folder) ?? []).filter((id) => !this.progress.subagents.get(id)?.finished);
    await this.readOrigins(ids);
    const start = (id: string): string => this.origins.get(id)!.at ?? '';
    return ids.sort((a, b) => compareText(start(a), start(b)));
  }

  private async briefed(brief: string | undefined): Promise<string | undefined> {
    const { ids } = this.listed;
    await this.readOrigins(ids);
    return ids.find((id) => brief && this.origins.get(id)!.brief === brief && !this.progress.subagents.has(id));
  }

  private async readSubagent(agent: string, until?: string): Promise<void> {
    const file = this.files.get(agent);
    const rules = this.format.subagents;
    if (!file || !rules || this.reading.has(agent)) return;
    const progress = this.progress.subagents.get(agent) ?? { reader: this.format.start(), line: 0, finished: false };
    this.progress.subagents.set(agent, progress);
    rules.setFiles?.(progress.reader, this.listed, agent);
    const from = { path: file.path, agent };
    const done = progress.line;
    const cursor = openValues(plainChunks(file), SHORTENING);
    this.reading.add(agent);
    progress.finished = false;
    try {
      for (;;) {
        const more = await cursor.fill().catch((error: unknown) => {
          this.writer.source = from;
          this.writer.problem(faultOf(error));
        });
        if (!more) break;
        for (let item = cursor.next(); item; item = cursor.next()) {
          if (item.line <= done || (item.text && progress.line === 0)) continue;
          // A half-written line is left for later: the subagent may still be at work.
          if (until && (item.cut || (rules.timeOf(fields(item.value)) ?? '') > until)) return;
          const waiting = this.readIn(progress.reader, item, from);
          if (waiting) await waiting;
          progress.line = item.line;
          this.flush();
        }
      }
      progress.finished = true;
    } finally {
      this.reading.delete(agent);
      await cursor.close();
    }
  }
}
