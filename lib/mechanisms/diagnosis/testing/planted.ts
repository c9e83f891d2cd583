import { join } from 'node:path';
import { readRecordings } from '../../../evidence/tools/testing/recordings';
import { script } from '../../../replay/testing/script';

export const SETS = ['tuning', 'held-out'] as const;

/** Replays each recorded failure as an agent's shell call. `answer` is the class of its fire, if it has one. */
export function diagnosePlanted(
  set: (typeof SETS)[number],
): { tool: string; command: string; planted: string; answer?: string }[] {
  return readRecordings(join(import.meta.dirname, '../../../../fixtures/diagnosis', set)).map((recording) => {
    const command = recording.argv.join(' ');
    const run = script({ cwd: '/home/dev/app' })
      .prompt('Mend it')
      .shell(command, recording.lines.join('\n'), recording.exitCode);
    const fire = run.replay().fires.find(({ mechanism }) => mechanism === 'diagnosis');
    return { tool: recording.file, command, planted: recording.truth, answer: fire?.reason };
  });
}
