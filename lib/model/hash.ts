function settle(lane: number): number {
  const once = Math.imul(lane ^ (lane >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

const digits = new Array<number>(16).fill(0);

/** Made in one piece: V8 would have to flatten a string of joined parts before it could be compared or looked up. */
function hex(first: number, second: number): string {
  for (let at = 0; at < 16; at++) {
    const digit = ((at < 8 ? first : second) >>> (28 - 4 * (at % 8))) & 15;
    digits[at] = digit + (digit < 10 ? 48 : 87);
  }
  return String.fromCharCode(...digits);
}

/**
 * A 64-bit address for some strings, as 16 hex digits. It is synchronous and cheap enough to run on every event,
 * and no defence against forgery. Stored labels are keyed by its results, so it must never change.
 */
export function hash(...parts: string[]): string {
  let high = 0x6a09e667;
  let low = 0x3c6ef372;
  for (const part of parts) {
    for (let at = 0; at < part.length; at++) {
      const unit = part.charCodeAt(at);
      high = Math.imul(high ^ unit, 0x9e3779b1);
      high = (high << 13) | (high >>> 19);
      low = Math.imul(low ^ unit, 0x27d4eb2f);
      low = (low << 17) | (low >>> 15);
    }
    high = settle(high + part.length + 1);
    low = settle(low ^ high);
  }
  return hex(settle(high + low), low);
}

/** A number in [0, 1) that the strings decide: the seeded randomness behind shuffles, splits and draws. */
export function hashToUnit(...parts: string[]): number {
  return Number.parseInt(hash(...parts).slice(0, 13), 16) / 2 ** 52;
}
