import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * V8's defaults suit a program that runs for hours. A scan runs a thousand small functions for some seconds, and each
 * thread compiles them for itself, which by default takes a quarter of its time. Call this before a thread starts.
 */
export function tuneV8(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  // Another version complains of a flag that it lacks.
  if (process.versions.v8.startsWith('11.3.')) {
    // Six times as patient before it optimises a function.
    setFlagsFromString('--interrupt-budget=400000');
    setFlagsFromString('--no-turbo-inline-array-builtins');
    // Nearly every function ends up in the quick compiler, so it may as well start there.
    setFlagsFromString('--always-sparkplug');
  }
  // Events come in more than the four shapes that V8 keeps track of, and so do strings.
  if (Number.parseInt(process.versions.v8) <= 13) setFlagsFromString('--max-valid-polymorphic-map-count=12');
  // Left alone, V8 lets a heap grow to four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=40');
}

/** V8 collects only as a thread allocates, so one that goes on to wait for workers would hold its garbage throughout. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}
