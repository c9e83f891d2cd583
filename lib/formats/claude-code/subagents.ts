import { fields, string, timeOf, type Fields } from '../common/fields';
import type { SubagentCue, SubagentRules } from '../format';
import { blocksOf, wordsIn } from './messages';
import { answerOf, inTag, subagentIn } from './results';
import { settleStop, type ClaudeState } from './state';
import { notifiedTasks } from './user-text';

/** Claude Code's own errands, which do no work on the task: summaries, suggestions, side questions. */
const ERRAND = /^a(?:compact|prompt_suggestion|side_question)-/;

function cueOf({ workflows }: ClaudeState, task = ''): SubagentCue {
  const folder = workflows.get(task);
  return folder ? { folder } : { id: task };
}

function cuesIn(state: ClaudeState, block: Fields, record: Fields): SubagentCue[] {
  if (block.type === 'text') {
    return notifiedTasks(string(block.text) ?? '').map((task) => cueOf(state, inTag(task, 'task-id')));
  }
  const call = state.calls.get(block.tool_use_id as string);
  if (call?.kind === 'poll') return [cueOf(state, call.subject)];
  if (call?.kind !== 'delegate') return [];
  return [{ id: subagentIn(answerOf(block, record.toolUseResult)), brief: call.subject }];
}

export const CLAUDE_CODE_SUBAGENTS: SubagentRules<ClaudeState> = {
  due(state, record, run) {
    const content = record.type === 'user' ? fields(record.message).content : fields(record.attachment).prompt;
    if (content === undefined) return undefined;
    const cues = blocksOf(content).flatMap((block) => cuesIn(state, block, record));
    if (cues.length === 0) return undefined;
    settleStop(state, run, true);
    return cues.map((cue) => ({ ...cue, until: timeOf(record.timestamp) }));
  },
  found(state, { id, brief }) {
    if (brief !== undefined) state.sidechains.set(brief, id);
  },
  origin(record) {
    if (record.type !== 'user' && record.type !== 'assistant') return undefined;
    const brief = wordsIn(blocksOf(fields(record.message).content));
    const errand = ERRAND.test(string(record.agentId) ?? '') || brief === 'Warmup' || record.type === 'assistant';
    return { parentId: string(record.sessionId), brief: errand ? undefined : brief };
  },
  timeOf: (record) => timeOf(record.timestamp),
  setFiles(state, { ids, folders }, own) {
    state.subagentFiles = ids;
    state.subagentFolders = folders;
    if (own) state.isSubagent = true;
  },
};
