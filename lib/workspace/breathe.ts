/** Lets the page take input and draw. Unlike a timer, a message is not slowed down in a hidden tab. */
export function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
}

const SLICE_MS = 15;

/** For a long loop on the page: await the result after each item. It breathes once a slice of time is used up. */
export function pacer(signal?: AbortSignal): () => Promise<void> | undefined {
  let began = performance.now();
  async function pause(): Promise<void> {
    await breathe();
    signal?.throwIfAborted();
    began = performance.now();
  }
  return () => (performance.now() - began < SLICE_MS ? undefined : pause());
}
