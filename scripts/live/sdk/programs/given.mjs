// What scenario.ts gives each program. A program takes the prompts in turn, and saves the run as its SDK's users would.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const [url, out, ...prompts] = process.argv.slice(2);
export const apiKey = 'not-a-key';

export const save = (name, value) => writeFileSync(join(out, `${name}.json`), JSON.stringify(value));
