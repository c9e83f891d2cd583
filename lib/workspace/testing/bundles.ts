/** A file of one run in the project `/shop`, as an import hands it to a worker. */
export function bundle(id: string, at: string, events: object[]) {
  const document = {
    schema: 'doubletake.transcript/1',
    id,
    cwd: '/shop',
    events: events.map((event) => ({ at, ...event })),
  };
  const blob = new Blob([JSON.stringify(document)]);
  return { files: [{ path: `${id}.json`, blob }], size: blob.size };
}
