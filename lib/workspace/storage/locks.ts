/** Runs `work` while no other tab runs work of the same name. Pages served over plain HTTP have no locks. */
export function exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  return navigator.locks ? (navigator.locks.request(`doubletake-${name}`, work) as Promise<Result>) : work();
}

/** Starts the name of the lock that each worker holds for life. */
export const WORKER_LOCK = 'doubletake-worker-';
/** A tab that the browser has frozen cannot end its workers. */
const LONGEST_WAIT_MS = 3000;

/** Waits for the workers of every tab to end. */
export async function workersGone(): Promise<void> {
  const held = (await navigator.locks?.query())?.held ?? [];
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  await Promise.allSettled(
    held.map(({ name }) => name?.startsWith(WORKER_LOCK) && navigator.locks.request(name, { signal }, () => {})),
  );
}

/** A random id. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
