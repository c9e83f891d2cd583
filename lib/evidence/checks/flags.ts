// Tools word a flag that they do not know in a dozen ways, but each names the flag.

import type { Step } from '../shell/plan';

const COMPLAINT =
  /\b(?:unknown|unrecogni[sz]ed|unexpected|invalid|illegal|bad|no such) (?:command-line )?(?:option|argument|flag|switch)|flag provided but not defined|is not expected in this context/i;
const GOES_ON = /\b(?:warn(?:ing)?|ignor(?:ed|ing))\b/i;

/** Some parsers drop the dashes of a flag, or turn its name into camel case. */
const bare = (word: string): string => word.split('=')[0]!.replaceAll('-', '').toLowerCase();

/** Whether a line says that a program would not start because of a flag that this step gave it. */
export function rejectsFlag({ argv }: Step, line: string): boolean {
  // The exception: tsc hands this flag to the projects that it builds, and then blames them for it.
  if (line.includes(' error TS6310: '))
    return argv.includes('--noEmit') && argv.some((arg) => /^(?:-b|--build)$/.test(arg));
  if (!COMPLAINT.test(line) || GOES_ON.test(line)) return false;
  const named = line.match(/(?<=['"`‘])[\w-]+|(?<![\w-])-[\w-]+/g)?.map(bare) ?? [];
  return argv.some((arg) => /^--?\w/.test(arg) && named.includes(bare(arg)));
}
