import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Recording {
  /** The id of its reader: the file's name up to the first dot, which a variant's name may follow. */
  file: string;
  /** What was planted. */
  truth: string;
  /** The output need not show it. */
  quiet: boolean;
  exitCode: number;
  argv: string[];
  lines: string[];
}

/** The runs that fixtures/tools/record/recorder.sh wrote into a folder. */
export function readRecordings(folder: string): Recording[] {
  const files = readdirSync(folder).filter((name) => name.endsWith('.txt'));
  return files.flatMap((name) =>
    readFileSync(join(folder, name), 'utf8')
      .split(/^@@@ /m)
      .slice(1)
      .map((block) => {
        const [head = '', ...lines] = block.replace(/\n$/, '').split('\n');
        const [truth = '', exit = '', ...argv] = head.split(' ');
        const file = name.slice(0, name.indexOf('.'));
        return {
          file,
          truth: truth.replace('?', ''),
          quiet: truth.endsWith('?'),
          exitCode: Number(exit.slice('exit='.length)),
          argv,
          lines,
        };
      }),
  );
}
