import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { fields, objects, type Fields } from '../../lib/formats/common/fields';
import type { Dialect, Part } from './dialects';

/** One message of the model. A function is given the request, as where a poll needs a job's id. */
export type Move = Part | Part[] | ((request: string) => Part | Part[]);

export interface Model {
  url: string;
  /** The request before each move. */
  heard: string[];
  close(): void;
}

function stream(response: ServerResponse, events: Fields[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events)
    response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  response.end();
}

/** An agent's errands, such as a title, offer no tools, or a single one that the script does not call. */
function isErrand({ tools, input }: Fields, moves: Move[]): boolean {
  if (objects(tools).length > 1 || objects(input).some(({ type }) => type === 'additional_tools')) return false;
  // Gemini's API lists all its functions in one entry.
  const offered = JSON.stringify(objects(tools));
  return !moves.flat().some((part) => 'tool' in part && offered.includes(`"${part.tool}"`));
}

/** Makes the moves in order, whatever it is told, and turns down any request after the last. */
export async function startModel(dialect: Dialect, moves: Move[]): Promise<Model> {
  const heard: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (!body.startsWith('{') || /count_?tokens/i.test(request.url!)) return void response.writeHead(404).end('{}');
    const asked = fields(JSON.parse(body));
    if (isErrand(asked, moves)) return stream(response, dialect([{ reply: '{}' }], 0, asked));
    const move = moves[heard.push(body) - 1];
    if (!move) return void response.writeHead(400).end('{ "error": { "message": "The script is over." } }');
    stream(response, dialect([typeof move === 'function' ? move(body) : move].flat(), heard.length, asked));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = (): void => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, heard, close };
}
