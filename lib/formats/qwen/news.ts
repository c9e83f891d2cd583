// Qwen Code tells the agent of its background commands and subagents in the user's role.

import type { ResultStatus } from '../../model/event';
import { notifiedTasks } from '../claude-code/user-text';
import type { Dialogue } from '../common/dialogue';
import { between, integer, unescapeXml } from '../common/fields';

interface Task {
  id: string;
  /** Absent while it runs. */
  status?: ResultStatus;
  exitCode?: number;
  summary: string;
  output: string;
  truncated: boolean;
}

const STATUSES = new Map<string, ResultStatus>([
  ['completed', 'ok'],
  ['failed', 'error'],
  ['cancelled', 'interrupted'],
]);

export function tasksIn(text: string): Task[] {
  return notifiedTasks(text).map((xml) => {
    const inTag = (tag: string): string => unescapeXml(between(xml, `<${tag}>`, `</${tag}>`) ?? '');
    const tail = between(xml, '<output-tail truncated=', '</output-tail>') ?? '';
    return {
      id: inTag('task-id'),
      status: STATUSES.get(inTag('status')),
      exitCode: integer(inTag('exit-code'), /^exited with code (\d+)$/.exec(inTag('result'))?.[1]),
      summary: [inTag('summary'), inTag('result')].filter(Boolean).join('\n\n'),
      output: unescapeXml(tail.slice(tail.indexOf('>') + 1)),
      truncated: tail.startsWith('"true"'),
    };
  });
}

export function readNews(text: string, talk: Dialogue): void {
  const tasks = tasksIn(text);
  if (tasks.length === 0) talk.notice('task', text);
  for (const { id: jobId, status, exitCode, summary, output, truncated } of tasks) {
    talk.notice('task', summary);
    if (!status) continue;
    talk.job(jobId, { status, exitCode, output, truncated: truncated || undefined });
  }
}
