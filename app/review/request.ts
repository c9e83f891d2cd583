import { decoded, fields } from '@/lib/formats/common/fields';
import type { Scene } from '@/lib/model/fire';

const BENCHMARK_TAG = /^<\/?\w+>$/;
/** A harness's wrapping of a message from another agent, or of the news of a job. */
const ENVELOPE = /^<\/?\w+-(?:message|notification)(?: [^<>]*|(?: \w+="[^"]*")+)?>$|^<(?:[\w-]+-id|output-file)>/;
const FIELD = /^<(?:summary|status|result)>|<\/(?:summary|status|result)>$/g;

/** A lead hands out a task as one line of JSON, which the card's copy of a long request may cut short. */
function taskIn(line: string): string | undefined {
  const whole = decoded(line);
  const { subject, description } = fields(whole === line ? decoded(`${line}…"}`) : whole);
  return [subject, description].filter((part) => typeof part === 'string').join('\n') || undefined;
}

/** The turn's request without blank lines and wrapping, which would use up the few lines on show. */
export function requestShown({ prompt, relayed }: Pick<Scene, 'prompt' | 'relayed'>): string {
  const lines = prompt.split('\n').filter((line) => line.trim() && !BENCHMARK_TAG.test(line.trim()));
  if (!relayed) return lines.join('\n');
  const inside = lines.filter((line) => !ENVELOPE.test(line.trim()));
  return inside.map((line) => taskIn(line) ?? line.replace(FIELD, '')).join('\n') || prompt;
}
