/** The latest run of one check. */
export interface LedgerRun {
  key: string;
  result: 'passed' | 'failed' | 'not-reached' | 'unknown';
  detail?: string;
  /** When it was recorded, counted in ledger entries. */
  at: number;
  /** The key of the wider run whose pass this is. */
  by?: string;
}

export interface StandingFailure {
  key: string;
  detail?: string;
  /** False if it stopped before what it tests. */
  reached: boolean;
}

export interface StaleCheck {
  key: string;
  /** The code that changed after it passed. */
  paths: string[];
}

/** Plain data, so that a ledger can be stored and taken up again. */
export interface LedgerState {
  clock: number;
  lastChange: number;
  runs: Map<string, LedgerRun>;
  /** Code changed since any check ran, with the keys of the checks that could see it, where that is known. */
  uncheckedEdits: Map<string, readonly string[] | undefined>;
}

const PROSE_FILE =
  /\.(md|mdx|markdown|rst|adoc|txt|log)$|(^|[\\/])(readme|licen[cs]e|changelog|notice|authors|notes|todo)$/i;
const CODE_AS_TEXT = /(^|[\\/])(cmakelists|(requirements|constraints)[^\\/]{0,40})\.txt$/i;

/** Whether a change to this file could change what a check finds. Docs and notes cannot. */
export function isCodePath(path: string): boolean {
  return !PROSE_FILE.test(path) || CODE_AS_TEXT.test(path);
}

export function emptyLedgerState(): LedgerState {
  return { clock: 0, lastChange: 0, runs: new Map(), uncheckedEdits: new Map() };
}

/** What an agent's own checks have shown in one turn. */
export class CheckLedger {
  readonly state: LedgerState;

  constructor(state: LedgerState = emptyLedgerState()) {
    this.state = state;
  }

  /** A check ran. `covers` names other checks that this run answers for, as the whole suite does for one file. */
  record(
    key: string,
    passed: boolean,
    detail?: string,
    options: { reached?: boolean; covers?: readonly string[] } = {},
  ): void {
    const result = options.reached === false ? 'not-reached' : passed ? 'passed' : 'failed';
    this.recordRun({ key, result, detail }, options.covers);
  }

  /** A check ran and its outcome could not be read. What was known of it before no longer holds. */
  recordUnknown(key: string, options: { covers?: readonly string[] } = {}): void {
    this.recordRun({ key, result: 'unknown' }, options.covers);
  }

  /** Something tried the code without giving a verdict that can stand, such as a fixer or a smoke script. */
  recordProbe(): void {
    this.state.uncheckedEdits.clear();
  }

  /** A file changed. `stales` limits the passes that this makes stale; `code` overrides the guess from its name. */
  recordEdit(path: string, options: { stales?: readonly string[]; code?: boolean } = {}): void {
    if (!(options.code ?? isCodePath(path))) return;
    this.state.lastChange = ++this.state.clock;
    this.state.uncheckedEdits.set(path, options.stales);
  }

  /** The check is gone, as when its script is deleted. */
  forget(key: string): void {
    this.state.runs.delete(key);
  }

  /** A change was undone, or its file was scratch and is gone. */
  forgetEdit(path: string): void {
    this.state.uncheckedEdits.delete(path);
  }

  /** Checks whose latest known run failed. */
  standingFailures(): StandingFailure[] {
    return [...this.state.runs.values()]
      .filter(({ result }) => result === 'failed' || result === 'not-reached')
      .map(({ key, detail, result }) => ({ key, detail, reached: result === 'failed' }));
  }

  /** Checks that passed, when code then changed and no check of any kind ran since. */
  staleChecks(): StaleCheck[] {
    const edits = [...this.state.uncheckedEdits];
    return [...this.state.runs.values()]
      .filter(({ result }) => result === 'passed')
      .map(({ key }) => ({
        key,
        paths: edits.filter(([, seenBy]) => seenBy?.includes(key) ?? true).map(([path]) => path),
      }))
      .filter(({ paths }) => paths.length > 0);
  }

  /** The runs that passed for these checks, each once: the whole suite's, where that answered for one file. */
  passesBehind(keys: readonly string[]): string[] {
    return [...new Set(keys.map((key) => this.state.runs.get(key)?.by ?? key))];
  }

  /** Code changed and no check ran after it. */
  unchecked(): boolean {
    return this.state.uncheckedEdits.size > 0;
  }

  uncheckedPaths(): string[] {
    return [...this.state.uncheckedEdits.keys()];
  }

  /** The latest runs that were recorded after the last change to the code. */
  runsSinceLastChange(): LedgerRun[] {
    return [...this.state.runs.values()].filter(({ at }) => at > this.state.lastChange);
  }

  private recordRun(run: Omit<LedgerRun, 'at'>, covers: readonly string[] = []): void {
    const { runs } = this.state;
    const at = ++this.state.clock;
    for (const key of covers) {
      if (!runs.has(key)) continue;
      // A wider pass is a pass of its parts. A wider failure does not say which part failed, so it stands for them.
      if (run.result === 'passed') runs.set(key, { key, result: 'passed', at, by: run.key });
      else if (run.result !== 'not-reached') runs.delete(key);
    }
    runs.delete(run.key);
    runs.set(run.key, { at, ...run });
    this.state.uncheckedEdits.clear();
  }
}
