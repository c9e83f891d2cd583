import type { Dialogue } from '../common/dialogue';
import type { Known } from '../common/endings';

/**
 * Reads a result as a person is shown it, which is what the streams of Gemini CLI and Qwen Code hold. For a command that
 * is its output alone, and how it ended only where it printed nothing.
 */
export function readDisplay(id: string | undefined, text: string, known: Known, talk: Dialogue): void {
  if (talk.state.open.get(id ?? '')?.kind !== 'shell') return talk.result(id, text, known);
  const code = /^Command exited with code: (\d+)$/.exec(text)?.[1];
  if (code) return talk.result(id, '', { exitCode: Number(code) });
  const stopped = /^Command (?:cancelled by user|terminated by signal)/.test(text);
  talk.result(id, text, stopped ? { status: 'interrupted' } : known);
}
