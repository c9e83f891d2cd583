import { wrap, type Remote } from 'comlink';
import { pageHasRightOfWay } from './right-of-way';
import type { Engine } from './worker/engine.worker';

export class WorkerDied extends Error {
  override name = 'WorkerDied';
  constructor() {
    super('A background worker stopped. Reload the page, then try again.');
  }
}

export interface EngineWorker {
  /** Rejects with `WorkerDied` if the worker goes first. */
  call<Result>(job: (engine: Remote<Engine>) => Promise<Result>): Promise<Result>;
  stop(reason?: unknown): void;
  stopped: boolean;
  jobs: number;
}

const halts = new Set<() => void>();
let halted = false;

/**
 * For a page that is about to reload: ends all of its workers. Their jobs, and any that are given later, never
 * settle, so no task goes on, tries again or reports a failure.
 */
export function haltWorkers(): void {
  halted = true;
  for (const halt of halts) halt();
}

export function startWorker(): EngineWorker {
  const thread = new Worker(new URL('./worker/engine.worker.ts', import.meta.url), { type: 'module' });
  const engine = wrap<Engine>(thread);
  const waiting = new Set<(reason: unknown) => void>();
  function halt(): void {
    waiting.clear();
    worker.stop();
  }
  halts.add(halt);
  const worker: EngineWorker = {
    stopped: false,
    jobs: 0,
    call(job) {
      if (halted) return new Promise(() => {});
      if (worker.stopped) return Promise.reject(new WorkerDied());
      worker.jobs++;
      return new Promise((resolve, reject) => {
        waiting.add(reject);
        job(engine)
          .finally(() => {
            worker.jobs--;
            waiting.delete(reject);
          })
          .then(resolve, reject);
      });
    },
    stop(reason = new WorkerDied()) {
      worker.stopped = true;
      halts.delete(halt);
      thread.terminate();
      for (const reject of waiting) reject(reason);
    },
  };
  thread.addEventListener('error', () => worker.stop());
  // No event says that a worker has gone, but the lock that it held for life then comes free.
  void engine.holdLock().then(async (lock: string | undefined) => {
    if (lock) await navigator.locks.request(lock, () => worker.stop());
  });
  return worker;
}

/** A worker that lives until `signal` aborts. Jobs under way then reject with its reason. */
export function workerUntil(signal: AbortSignal): EngineWorker {
  signal.throwIfAborted();
  const worker = startWorker();
  signal.addEventListener('abort', () => worker.stop(signal.reason));
  return worker;
}

/** One job in a worker of its own, whose memory goes as soon as the job ends. */
export async function inOwnWorker<Result>(
  job: (engine: Remote<Engine>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const ended = new AbortController();
  try {
    return await workerUntil(signal ? AbortSignal.any([signal, ended.signal]) : ended.signal).call(job);
  } finally {
    ended.abort();
  }
}

/** One job can parse while the other waits for the disk. */
const JOBS_A_WORKER = 2;
/** Each worker has a heap of its own, so the tab's memory grows with their number. */
const MOST_WORKERS = 4;

/** How many workers a task may keep busy now. */
function room(): number {
  const cores = navigator.hardwareConcurrency || 2;
  return Math.min(pageHasRightOfWay() ? Math.max(1, cores - 1) : cores, MOST_WORKERS);
}

/** A worker is several times slower until its code is compiled, so one that has finished waits this long for more. */
const REST_MS = 2000;
const resting = new Map<EngineWorker, ReturnType<typeof setTimeout>>();

function rest(worker: EngineWorker): void {
  resting.set(
    worker,
    setTimeout(() => resting.delete(worker) && worker.stop(), REST_MS),
  );
}

function wakeOrStart(): EngineWorker {
  for (const [worker, timer] of resting) {
    clearTimeout(timer);
    resting.delete(worker);
    if (!worker.stopped) return worker;
  }
  return startWorker();
}

/** Workers for one task. They start as needed, and their memory goes soon after it ends. */
export class Pool {
  private workers: EngineWorker[] = [];

  private constructor(private readonly signal: AbortSignal) {}

  /** Aborting ends the workers at once, wherever they are, and rejects with the signal's reason. */
  static async run<Result>(task: (pool: Pool) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const ended = new AbortController();
    const either = signal ? AbortSignal.any([signal, ended.signal]) : ended.signal;
    const pool = new Pool(either);
    either.addEventListener('abort', () => pool.workers.forEach((worker) => worker.stop(either.reason)));
    try {
      const result = await task(pool);
      pool.workers.splice(0).forEach(rest);
      return result;
    } finally {
      ended.abort();
    }
  }

  async call<Result>(job: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    this.workers = this.workers.filter((worker) => !worker.stopped);
    const size = room();
    let [chosen] = this.workers.slice(0, size).sort((a, b) => a.jobs - b.jobs);
    if (!chosen || (chosen.jobs > 0 && this.workers.length < size)) this.workers.push((chosen = wakeOrStart()));
    return chosen.call(job);
  }

  /** Ends the workers now, where what follows needs their memory more than their compiled code. */
  dismiss(): void {
    for (const worker of this.workers.splice(0)) worker.stop();
  }

  /** For a job that is safe to repeat: if its worker dies, a fresh one gets a second try. */
  callTwice<Result>(job: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
    return this.call(job).catch((error: unknown) =>
      error instanceof WorkerDied ? this.call(job) : Promise.reject(error),
    );
  }

  /** Takes the items in order, as many at a time as keep the workers busy. */
  async each<Item>(items: readonly Item[], handle: (item: Item) => Promise<void>): Promise<void> {
    const running = new Set<Promise<unknown>>();
    for (const item of items) {
      while (running.size >= room() * JOBS_A_WORKER) await Promise.race(running);
      const handled: Promise<unknown> = handle(item).then(() => running.delete(handled));
      running.add(handled);
    }
    await Promise.all(running);
  }
}
