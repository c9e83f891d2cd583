import { responses, type Call } from '../dialects';
import { KEY, lastMatch, type Agent, type Tools } from './agent';

/** `call` says how the model reaches a tool. */
function toolsBy(call: (tool: string, args: Call['args']) => Call): Tools {
  const run = (cmd: string, wait = 30_000): Call => call('exec_command', { cmd, login: false, yield_time_ms: wait });
  const patch = (body: string): Call => call('apply_patch', `*** Begin Patch\n${body}\n*** End Patch`);
  return {
    shell: (command) => run(command),
    read: (path) => run(`cat ${path}`),
    write: (path, text) => patch(`*** Add File: ${path}\n+${text}`),
    edit: (path, before, after) => patch(`*** Update File: ${path}\n@@\n-${before}\n+${after}`),
    background: {
      start: (command) => run(command, 300),
      wait(request) {
        const session_id = Number(lastMatch(request, /session(?: ID |_id\\":)(\d+)/g));
        return call('write_stdin', { session_id, chars: '', yield_time_ms: 8000 });
      },
    },
  };
}

function codexWith(model: string, tools: Tools): Agent {
  return {
    dialect: responses,
    tools,
    // There is nobody to trust a hook in /hooks. The only commands are the script's, so no sandbox is asked for.
    args: (prompt, again) => [
      ...['exec', '--json', '--skip-git-repo-check', '--dangerously-bypass-hook-trust'],
      ...(again ? ['resume', '--last'] : []),
      prompt,
    ],
    env: () => ({ SCRIPTED_KEY: KEY }),
    files: (url, hooks) => ({
      '.codex/hooks.json': `{ "hooks": ${hooks} }`,
      '.codex/config.toml': [
        `model = "${model}"`,
        'model_provider = "scripted"',
        'sandbox_mode = "danger-full-access"',
        'check_for_update_on_startup = false',
        'analytics.enabled = false',
        'features.plugins = false',
        `model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY", wire_api = "responses" }`,
      ].join('\n'),
    }),
    saved: { folder: '.codex/sessions', names: /\.jsonl$/ },
  };
}

const direct = (tool: string, args: Call['args']): Call => ({ tool, args });
const script = (source: string): Call => direct('exec', source);
const written = (tool: string, args: Call['args']): Call =>
  script(`text(await tools.${tool}(${JSON.stringify(args)}))`);
const workedOut = (tool: string, args: Call['args']): Call =>
  script(`for (const args of [${JSON.stringify(args)}]) text(await tools.${tool}(args))`);

// The model's name decides whether Codex offers its tools directly or through scripts.
export const codex = codexWith('gpt-5.5', toolsBy(direct));
export const codexScripts = codexWith('gpt-6.2-sol', toolsBy(written));
export const codexLoops = codexWith('gpt-6.2-sol', toolsBy(workedOut));
