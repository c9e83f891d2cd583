import { readSettings } from '../../datasets/settings';
import { decodeText } from '../../formats/text/decode';
import { hash } from '../../model/hash';
import { canonicalJson } from '../../model/json';
import { logSchemas } from '../../model/logs';
import type { JobOptions } from '../api';
import { restore } from '../backup';
import { openHookLog } from '../hook-log';
import { append } from '../logs';
import { openSetFile, type Opened } from '../sets/open';
import { saveSettings } from '../settings';
import { useWorkspace } from '../state';
import type { OwnFile } from './messages';

async function openSettings({ path, blob }: OwnFile): Promise<string> {
  const settings = readSettings(new Uint8Array(await blob.arrayBuffer()), path);
  const { reviewer, model } = useWorkspace.getState().settings;
  // A colleague's file must not sign this user's labels, nor choose where their key is sent.
  await saveSettings({ ...settings, reviewer, model });
  return 'These settings are now in use. Your reviewer name and model connection are unchanged.';
}

async function openAbResult({ blob, schema }: OwnFile): Promise<string> {
  if (schema !== 'doubletake.ab/1') throw new Error(`It is ${schema}, which is newer than this Doubletake. Update it.`);
  const document: unknown = JSON.parse(decodeText(new Uint8Array(await blob.arrayBuffer())));
  await append('abResults', [logSchemas.abResults.parse({ id: hash(canonicalJson(document)), document })]);
  return 'This A/B result is now in Results.';
}

/** Opens one of Doubletake's own files. An error's message is fit to show. */
export async function openOwnFile(file: OwnFile, options: Required<JobOptions>): Promise<Opened> {
  switch (file.schema.split('/')[0]) {
    case 'doubletake.backup':
      return { message: await restore(file.blob, options) };
    case 'doubletake.settings':
      return { message: await openSettings(file) };
    case 'doubletake.ab':
      return { message: await openAbResult(file) };
    case 'doubletake.hook-log':
      return { message: await openHookLog(file) };
    default:
      return openSetFile(file, options);
  }
}
