import { releaseProxy, type Remote } from 'comlink';
import { inOwnWorker, workerUntil } from '../pool';
import type { Engine } from '../worker/engine.worker';
import type { setJobs } from './jobs';

export type Jobs = Remote<typeof setJobs>;
export type RunJob = <Result>(job: (jobs: Jobs) => Promise<Result>) => Promise<Result>;

export async function withJobs<Result>(engine: Remote<Engine>, job: (jobs: Jobs) => Promise<Result>): Promise<Result> {
  const jobs = await engine.sets();
  // Holding it until the end matters: comlink closes the channel of a proxy that is collected, even mid-call.
  return job(jobs).finally(() => jobs[releaseProxy]());
}

/** For jobs that share a worker, until `signal` aborts. */
export function startJobs(signal: AbortSignal): RunJob {
  const worker = workerUntil(signal);
  return (job) => worker.call((engine) => withJobs(engine, job));
}

export function runJob<Result>(job: (jobs: Jobs) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return inOwnWorker((engine) => withJobs(engine, job), signal);
}
