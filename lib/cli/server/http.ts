import type { IncomingMessage, ServerResponse } from 'node:http';
import { grouped } from '../../model/text';

/** Thrown by a route to answer with this status and message. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function sendJson(response: ServerResponse, value: unknown, status: number = 200): void {
  const body = JSON.stringify(value);
  response.writeHead(status, {
    'Content-Type': 'application/json; charset=utf-8',
    'Content-Length': Buffer.byteLength(body),
    'Cache-Control': 'no-store',
  });
  response.end(body);
}

export function allowMethods(request: IncomingMessage, ...methods: string[]): void {
  if (methods.includes(request.method ?? '')) return;
  throw new HttpError(405, `Use ${methods.join(' or ')}.`, { Allow: methods.join(', ') });
}

/** The whole body, as text. It reads a body that is too large to its end, so that the client can hear the refusal. */
export async function readBody(request: IncomingMessage, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= limit) chunks.push(chunk);
  }
  if (size > limit) throw new HttpError(413, `The body is over the limit of ${grouped(limit)} bytes.`);
  return new TextDecoder().decode(Buffer.concat(chunks));
}
