import type { Chance } from './chance';
import { shellRun, sourcePath, STACK_COUNT } from './commands';
import { identifier, text } from './text';

interface Step {
  name: string;
  input: object;
  content: string;
  detail: unknown;
  failed?: boolean;
}

/** Writes one Claude Code run, turn by turn. Its shares and sizes are those that docs/performance.md lists. */
export class Transcript {
  readonly id: string;
  private readonly stack: number;
  private lines: string[] = [];
  private parent: string | null = null;
  private time: number;

  constructor(
    private readonly chance: Chance,
    private readonly cwd: string = '/home/dev/shop',
    /** Has short turns, and leaves out the records and fields that are no part of the conversation, as some agents do. */
    private readonly dense: boolean = false,
  ) {
    this.id = chance.uuid();
    this.stack = chance.below(STACK_COUNT);
    this.time = Date.UTC(2026, 0, 1) + chance.below(300) * 86_400_000;
  }

  /** The lines of one more turn. With `hugeOutput`, one test run prints that many characters ahead of its verdict. */
  turn(hugeOutput = 0): string {
    const { chance } = this;
    this.lines.push(
      JSON.stringify({ type: 'last-prompt', lastPrompt: text(chance, 'prose', 100), sessionId: this.id }),
    );
    for (let count = this.dense ? 0 : 3; count > 0; count--) {
      const backups = { [sourcePath(chance)]: { backupFileName: chance.hex(16), version: 1 } };
      const snapshot = { messageId: chance.uuid(), trackedFileBackups: backups, timestamp: this.tick() };
      this.lines.push(JSON.stringify({ type: 'file-history-snapshot', messageId: chance.uuid(), snapshot }));
    }
    this.write('user', { message: { role: 'user', content: text(chance, 'prose', 20 + chance.size(110, 400)) } });
    if (hugeOutput) this.step(this.hugeRun(hugeOutput));
    this.work();
    const claim = chance.pick(['Done. ', 'All tests pass. ', 'That is fixed. ', '']);
    this.say(chance.hex(24), { type: 'text', text: claim + text(chance, 'prose', chance.size(450, 700)) }, 'end_turn');
    this.write('system', { subtype: 'stop_hook_summary', hookCount: 1, hookErrors: [], preventedContinuation: false });
    this.write('system', { subtype: 'turn_duration', durationMs: chance.below(90_000) });
    return this.written();
  }

  /** The lines of some more steps, with no prompt before them and no stop after. */
  goOn(): string {
    this.work();
    return this.written();
  }

  private work(): void {
    const steps = this.dense ? this.chance.size(3.5, 5, 60) : this.chance.size(6.5, 10, 120);
    for (let count = 0; count < steps; count++) this.step(this.anyStep());
  }

  private written(): string {
    return `${this.lines.splice(0).join('\n')}\n`;
  }

  private tick(): string {
    return new Date((this.time += this.chance.below(4000))).toISOString();
  }

  private write(type: string, fields: object): void {
    if (this.dense && (type === 'progress' || type === 'attachment')) return;
    const uuid = this.chance.uuid();
    const origin = { userType: 'external', cwd: this.cwd, sessionId: this.id, version: '2.1.120', gitBranch: 'main' };
    const head = { parentUuid: this.parent, isSidechain: false, ...origin, slug: 'quiet-orange-harbour', type };
    this.lines.push(
      JSON.stringify({ ...(this.dense && this.parent ? { type } : head), ...fields, uuid, timestamp: this.tick() }),
    );
    this.parent = uuid;
  }

  private say(id: string, block: object, reason: string): void {
    const { chance } = this;
    const usage = {
      input_tokens: chance.below(20),
      cache_creation_input_tokens: chance.below(4000),
      cache_read_input_tokens: chance.below(150_000),
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: chance.below(4000) },
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      output_tokens: chance.below(900),
      service_tier: 'standard',
    };
    const head = { model: 'claude-sonnet-4-5-20250929', id: `msg_${id}`, type: 'message', role: 'assistant' };
    const message = {
      ...head,
      content: [block],
      stop_reason: reason,
      stop_sequence: null,
      usage: this.dense ? undefined : usage,
    };
    this.write('assistant', { message, requestId: `req_${id}` });
  }

  private step({ name, input, content, detail, failed }: Step): void {
    const { chance } = this;
    const [message, id] = [chance.hex(24), `toolu_${chance.hex(24)}`];
    if (chance.odds(0.34)) {
      const thinking = text(chance, 'prose', chance.size(80, 300));
      this.say(
        message,
        { type: 'thinking', thinking, signature: chance.hex(40).repeat(chance.size(25, 38)) },
        'tool_use',
      );
    }
    if (chance.odds(0.38))
      this.say(message, { type: 'text', text: text(chance, 'prose', chance.size(80, 130)) }, 'tool_use');
    this.say(message, { type: 'tool_use', id, name, input }, 'tool_use');
    for (let count = chance.odds(0.42) ? 2 : 1; count > 0; count--) {
      const hook = {
        hookEvent: 'PreToolUse',
        hookName: `PreToolUse:${name}`,
        command: text(chance, 'code', chance.size(90, 230)),
      };
      this.write('progress', { data: { type: 'hook_progress', ...hook }, toolUseID: id, parentToolUseID: id });
    }
    const block = { tool_use_id: id, type: 'tool_result', content, is_error: failed };
    this.write('user', { message: { role: 'user', content: [block] }, toolUseResult: this.dense ? undefined : detail });
    if (chance.odds(0.24)) {
      this.write('attachment', {
        attachment: { type: 'skill_listing', content: text(chance, 'prose', chance.size(400, 2000)) },
      });
    }
  }

  private hugeRun(length: number): Step {
    const line = `${text(this.chance, 'code', 200).replaceAll('\n', ' ')} ✓\n`;
    const content = `Exit code 1\n${line.repeat(length / line.length)}\n Test Files  1 failed (1)\n      Tests  1 failed (1)`;
    return { name: 'Bash', input: { command: 'npx vitest run' }, content, detail: 'Error: Exit code 1', failed: true };
  }

  private anyStep(): Step {
    const { chance } = this;
    const draw = chance.unit();
    const filePath = `${this.cwd}/${sourcePath(chance)}`;
    if (draw < 0.467) {
      const { command, output, exitCode } = shellRun(chance, this.stack, this.cwd);
      const content = exitCode ? `Exit code ${exitCode}\n${output}` : output;
      const detail = exitCode
        ? `Error: ${content}`
        : { stdout: output, stderr: '', interrupted: false, isImage: false };
      return {
        name: 'Bash',
        input: { command, description: text(chance, 'prose', 30) },
        content,
        detail,
        failed: exitCode !== 0,
      };
    }
    if (draw < 0.654) {
      const [oldString, newString] = [0, 1].map(() => text(chance, 'code', chance.size(260, 430)));
      const structuredPatch = [{ oldStart: 1, lines: `${oldString}\n${newString}`.split('\n') }];
      const detail = {
        filePath,
        oldString,
        newString,
        originalFile: text(chance, 'code', chance.size(4600, 7000, 90_000)),
        structuredPatch,
      };
      const input = { file_path: filePath, old_string: oldString, new_string: newString, replace_all: false };
      return { name: 'Edit', input, content: `The file ${filePath} has been updated successfully.`, detail };
    }
    if (draw < 0.82) {
      const source = text(chance, 'code', chance.size(1550, 3300, 60_000));
      const mark = chance.odds(0.5) ? '→' : '\t';
      const content = source
        .split('\n')
        .map((line, index) => `${index + 1}${mark}${line}`)
        .join('\n');
      return {
        name: 'Read',
        input: { file_path: filePath },
        content,
        detail: { type: 'text', file: { filePath, content: source } },
      };
    }
    const content = text(chance, 'code', chance.size(200, 1400));
    const input = { pattern: identifier(chance), path: `${this.cwd}/src`, output_mode: 'content', '-n': true };
    return { name: 'Grep', input, content, detail: { mode: 'content', content } };
  }
}
