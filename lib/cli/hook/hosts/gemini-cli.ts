import { fields, string } from '../../../formats/common/fields';
import { GEMINI_LINES } from '../../../formats/gemini/saved';
import type { Host } from './host';

export const GEMINI_CLI_HOST: Host = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  format: GEMINI_LINES,
  events: new Map([
    ['BeforeAgent', 'prompt'],
    ['BeforeTool', 'before-tool'],
    ['AfterTool', 'after-tool'],
    ['AfterAgent', 'stop'],
  ]),
  namesCalls: false,
  remarksBeforeTool: false,
  records(occasion, input, callId) {
    if (occasion === 'prompt') return [{ type: 'user', content: input.prompt }];
    const call = { id: callId, name: input.tool_name, args: input.tool_input };
    if (occasion === 'before-tool') return [{ type: 'gemini', toolCalls: [call] }];
    const { llmContent, error } = fields(input.tool_response);
    const response = error ? { error: string(llmContent, fields(error).message) } : { output: llmContent };
    return [{ type: 'gemini', toolCalls: [{ ...call, result: [{ functionResponse: { response } }] }] }];
  },
  denial: (reason) => ({ decision: 'deny', reason }),
};
