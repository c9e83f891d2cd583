import type { Action, EventOf } from '../../model/event';
import { decoded, fields } from '../common/fields';
import { filesystem, serena } from './editors';
import type { Ending } from './server';
import { zed } from './zed';

const SERVERS = { zed, serena, filesystem };
const NAMES = Object.keys(SERVERS) as (keyof typeof SERVERS)[];

/** What is kept of a call until its answer comes. */
export interface Served {
  server: keyof typeof SERVERS;
  kind: Action['kind'];
  jobId?: string;
}

/** What a call does that its format's reader did not know, if it went to one of these servers. */
export function servedCall(
  { tool, action: given }: Pick<EventOf<'call'>, 'tool' | 'action'>,
  project?: string,
): { action: Action; served: Served } | undefined {
  if (given.kind !== 'other') return undefined;
  for (const server of NAMES) {
    const own = SERVERS[server].tools.exec(tool)?.[1];
    const action = own && SERVERS[server].action(own, fields(decoded(given.input)), project);
    if (action && action.kind !== 'other')
      return {
        action,
        served: { server, kind: action.kind, jobId: action.kind === 'poll' ? action.jobId : undefined },
      };
  }
  return undefined;
}

export function servedEnding({ server, kind, jobId }: Served, { status, output }: Ending): Partial<Ending> {
  if (status === 'ok') return SERVERS[server].ending(output, kind, jobId);
  // A fault of the server itself says nothing of how a command went.
  return status === 'error' && kind === 'shell' ? { status: 'interrupted' } : {};
}
