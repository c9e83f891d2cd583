// Turns the folder of a live run into fixtures/hook/<host>.*, without the host's own prompts or this machine's paths.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { hostNamed } from '../../../lib/cli/hook/hosts';
import { fields, type Fields } from '../../../lib/formats/common/fields';
import { ROOT, withPlainPaths } from '../paths';

const [name, given] = process.argv.slice(2) as [string, string];
const folder = resolve(given);
const target = join(ROOT, 'fixtures/hook', hostNamed(name).id);

function recordsIn(path: string): Fields[] {
  return withPlainPaths(readFileSync(path, 'utf8'), folder)
    .trim()
    .split('\n')
    .map((line) => fields(JSON.parse(line)));
}

/** Setup is cut down to its type. No line is dropped, so that the counts of lines still hold. */
function bare(record: Fields): Fields {
  const { type, timestamp, sessionId } = record;
  const payload = fields(record.payload);
  const attached = String(fields(record.attachment).type);
  const text = JSON.stringify(payload.content ?? record.content ?? '');
  if (type === 'attachment' && !/^hook_additional/.test(attached))
    return { type, sessionId, attachment: { type: attached } };
  if (/^(?:api-request|atis-|cost-|tools-used|world_state)/.test(String(type))) return { type, timestamp, sessionId };
  if (type === 'system') return { type, timestamp, sessionId, subtype: record.subtype, uuid: record.uuid };
  if (type === 'session_meta' || type === 'turn_context')
    return {
      type,
      timestamp,
      payload: { id: payload.id, cwd: payload.cwd, model: payload.model, cli_version: payload.cli_version },
    };
  if (payload.role === 'developer' || text.includes('<environment_context>'))
    return { type, timestamp, payload: { type: 'message', role: payload.role, content: [] } };
  if (!text.includes('<session_context>')) return record;
  const context = '<session_context>\n- **Workspace Directories:**\n  - /home/dev/shop\n</session_context>';
  return { ...record, content: [{ text: context }] };
}

const HOSTS_OWN_WORDS = new Set(['description', 'hookTextLead', 'rendered']);
const kept = (key: string, value: unknown): unknown => (HOSTS_OWN_WORDS.has(key) ? undefined : value);

const write = (path: string, records: Fields[]): void =>
  writeFileSync(path, records.map((record) => `${JSON.stringify(record, kept)}\n`).join(''));

const [first] = readFileSync(join(folder, 'events.jsonl'), 'utf8').split('\n');
write(`${target}.jsonl`, recordsIn(JSON.parse(first!).input.transcript_path).map(bare));
write(`${target}.events.jsonl`, recordsIn(join(folder, 'events.jsonl')));
