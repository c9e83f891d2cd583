// Keeps what an agent wrote as fixtures, without its makers' prompts, this machine's paths or most of the bulk.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fields, string, type Fields } from '../../../lib/formats/common/fields';
import { ROOT, withPlainPaths } from '../paths';
import { folder, home, name, write } from '../stage';

const SETUP =
  /^(?:tools|toolsAdded|sections|skills|shape|slash_commands|systemPrompt|base_instructions|addedLines|extension_data|inputState|rendered\w*)$/;
const ACCOUNTS =
  /^(?:usage|usageMetadata|usage_metadata|resources|tokens|stats|toolTelemetry|modelUsage|promptTokenDetails)$/;
/** Kinds of record that come by the dozen. The first of each is kept, so that a reader still meets it. */
const CHATTER =
  /^(?:api-request|token_|model\.)|(?:delta|update|usage|usage_record|telemetry|snapshot|_changed|partial_result|shell_output|turn_start|turn_end|message_start)$/;

const FLOOD = /(one more row(?:\r?\n|\\+n))\1{3,}/g;
const OF_THE_SCRIPT =
  /one more row|three at five|cart\.js|test_\w+\.sh|^Background shell|^(?:task|agent)_id: |^<notification /;

export function shortened(key: string, value: unknown): unknown {
  if (SETUP.test(key) || ACCOUNTS.test(key)) return undefined;
  if (fields(value).visibility === 'llm_only') return { ...fields(value), content: [] };
  if (key === 'agent' && 'extensionId' in fields(value)) return { id: fields(value).id };
  if (fields(value).type === 'available_commands') return { type: 'available_commands' };
  // Grok Build gives an output twice, the second time as a list of bytes.
  if (key === 'output' && Array.isArray(value) && typeof value[0] === 'number') return [];
  if (typeof value !== 'string') return value;
  const text = value.replace(FLOOD, '$1$1$1');
  const instructs = /^(?:<\w+>)?You are /.test(text);
  if (!instructs && text.length < (OF_THE_SCRIPT.test(text) ? 3000 : 300)) return text;
  // How it starts tells a reader what it is, and a line with the folder may be its only word of that.
  const [first, ...rest] = text.split('\n');
  return [instructs ? '' : first!.slice(0, 40), ...rest.filter((line) => line.includes('/home/dev/shop'))].join('\n');
}

function withoutChatter(records: Fields[]): Fields[] {
  const seen = new Set<string>();
  return records.filter(({ type, subtype, event, payload, attachment, status }) => {
    if (type === 'tool_call_update' && (status === 'completed' || status === 'failed')) return true;
    const kind = string(subtype, fields(event ?? payload ?? attachment).type, type) ?? '';
    const repeats = (CHATTER.test(kind) || (attachment && kind !== 'queued_command')) && seen.has(kind);
    seen.add(kind);
    return !repeats;
  });
}

export function fixtureOf(path: string): string {
  const text = withPlainPaths(readFileSync(path, 'utf8'), folder);
  // At a Ctrl-C, Goose prints some words before its next record.
  const parsed = (line: string): Fields => fields(JSON.parse(line.slice(line.indexOf('{'))));
  const records = path.endsWith('.json') ? [JSON.parse(text)] : withoutChatter(text.trim().split('\n').map(parsed));
  return records.map((record) => `${JSON.stringify(record, shortened)}\n`).join('');
}

export const target = join(ROOT, 'fixtures/agents', name);

export function record(printed: string | undefined, saved?: { folder: string; names: RegExp }, into = target): void {
  rmSync(into, { recursive: true, force: true });
  if (printed) write(into, { 'printed.jsonl': fixtureOf(printed) });
  if (!saved) return;
  const from = join(home, saved.folder);
  for (const path of readdirSync(from, { recursive: true, encoding: 'utf8' })) {
    if (!saved.names.test(path)) continue;
    write(join(into, 'saved'), { [withPlainPaths(path, folder)]: fixtureOf(join(from, path)) });
  }
}
