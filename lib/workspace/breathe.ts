/** Lets the page take input and draw. Unlike a timer, a message is not slowed down in a hidden tab. */
export function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
}
