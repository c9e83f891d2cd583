import type { Agent } from './agent';
import { claudeCode } from './claude-code';
import { clineCli } from './cline-cli';
import { codex, codexLoops, codexScripts } from './codex';
import { copilotCli } from './copilot-cli';
import { crush } from './crush';
import { droid } from './droid';
import { geminiCli } from './gemini-cli';
import { goose } from './goose';
import { grokBuild } from './grok-build';
import { kimiCode } from './kimi-code';
import { openCode } from './opencode';
import { pi } from './pi';
import { qwenCode } from './qwen-code';

export const AGENTS: Record<string, Agent> = {
  'claude-code': claudeCode,
  codex,
  'codex-scripts': codexScripts,
  'codex-loops': codexLoops,
  'gemini-cli': geminiCli,
  opencode: openCode,
  pi,
  'copilot-cli': copilotCli,
  'cline-cli': clineCli,
  'qwen-code': qwenCode,
  droid,
  'kimi-code': kimiCode,
  'grok-build': grokBuild,
  goose,
  crush,
};
