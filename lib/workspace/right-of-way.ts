/** Longer than most cards take to read, or each key press would find the workers back on every core. */
const IDLE_MS = 60_000;

let claimedUntil = -Infinity;

/**
 * For a screen that someone steps through: until it is released or left idle, work in the background gives way to the
 * page. With a worker on every core, a key press waits several times as long as it takes.
 */
export function claimRightOfWay(): () => void {
  claimedUntil = performance.now() + IDLE_MS;
  return () => void (claimedUntil = -Infinity);
}

export function pageHasRightOfWay(): boolean {
  return performance.now() < claimedUntil;
}
