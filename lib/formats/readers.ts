import { ATIF_FORMAT } from './atif';
import { CLAUDE_CODE_FORMATS } from './claude-code';
import { CLINE_FORMATS } from './cline';
import { CODEX_FORMATS } from './codex';
import { COPILOT_FORMAT } from './copilot';
import { CRUSH_FORMAT } from './crush';
import { CURSOR_FORMATS } from './cursor';
import { DOUBLETAKE_FORMATS } from './doubletake';
import { DROID_FORMATS } from './droid';
import type { Format } from './format';
import { GEMINI_FORMATS } from './gemini';
import { GOOSE_FORMATS } from './goose';
import { GROK_FORMATS } from './grok';
import { INSPECT_FORMAT } from './inspect';
import { KIMI_FORMAT } from './kimi';
import { MESSAGE_FORMATS } from './messages';
import { MINI_SWE_AGENT_FORMAT } from './mini-swe-agent';
import { OPENCODE_FORMATS } from './opencode';
import { OPENHANDS_FORMATS } from './openhands';
import { PI_FORMAT } from './pi';
import { QWEN_FORMATS } from './qwen';
import { SWE_AGENT_FORMAT } from './swe-agent';
import { VSCODE_FORMATS } from './vscode';

/** Every format that Doubletake reads. The first to recognise a file takes it, so the most specific come first. */
export const FORMATS: Format[] = [
  ...DOUBLETAKE_FORMATS,
  ...QWEN_FORMATS,
  ...DROID_FORMATS,
  ...CURSOR_FORMATS,
  KIMI_FORMAT,
  ...GROK_FORMATS,
  ...GOOSE_FORMATS,
  CRUSH_FORMAT,
  ...CLAUDE_CODE_FORMATS,
  ...CODEX_FORMATS,
  ...GEMINI_FORMATS,
  ...OPENCODE_FORMATS,
  PI_FORMAT,
  COPILOT_FORMAT,
  ...VSCODE_FORMATS,
  ...CLINE_FORMATS,
  ATIF_FORMAT,
  SWE_AGENT_FORMAT,
  MINI_SWE_AGENT_FORMAT,
  ...OPENHANDS_FORMATS,
  INSPECT_FORMAT,
  ...MESSAGE_FORMATS,
];
