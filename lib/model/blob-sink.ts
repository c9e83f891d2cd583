/** A Response gathers what is written into a Blob outside the tab's own memory. `blob` settles once `writable` closes. */
export function blobSink(): { writable: WritableStream<Uint8Array>; blob: Promise<Blob> } {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  return { writable, blob: new Response(readable).blob() };
}
