import type { Action, EventOf } from '../../model/event';
import type { Fields } from '../common/fields';

export type Ending = Pick<EventOf<'result'>, 'status' | 'output' | 'exitCode' | 'truncated' | 'jobId'>;

/** Tools that edit files or run commands in any harness that has them: an MCP server's, or an SDK's. */
export interface Toolset {
  /** Matches its tools' names, as any harness prefixes them. The first group is the name that the set gives. */
  tools: RegExp;
  action(tool: string, args: Fields, project?: string): Action | undefined;
  /** What an answer that the harness took for a success really says. `jobId` is the job that was asked about. */
  ending(text: string, kind: Action['kind'], jobId?: string): Partial<Ending>;
  /** The same for an answer that was flagged as an error, where the flag may stand for an exit code. */
  failure?(text: string, kind: Action['kind']): Partial<Ending>;
}
