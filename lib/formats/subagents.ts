import { isObject } from '../model/json';
import { CLAUDE_CODE_SUBAGENTS } from './claude-code/subagents';
import { fields } from './common/fields';
import { plainChunks } from './containers/open';
import type { InputFile, SubagentRules } from './format';
import { folderOf, looseSubagentIdOf, nameOf, plainPath } from './paths';
import { jsonValues } from './text/values';

export interface Origin {
  parentId?: string;
  brief?: string;
  at?: string;
}

const RECORDS_TO_TRY = 8;

/** What a subagent's file says of where it came from. A file that cannot be read says nothing. */
export async function originOf(
  file: InputFile,
  rules: Pick<SubagentRules<unknown>, 'origin' | 'timeOf'>,
): Promise<Origin> {
  let tried = 0;
  try {
    for await (const { value } of jsonValues(plainChunks(file))) {
      const origin = isObject(value) ? rules.origin(value) : undefined;
      if (origin) return { ...origin, at: rules.timeOf(fields(value)) };
      if (++tried === RECORDS_TO_TRY) return {};
    }
  } catch {
    // Reading the file for its events reports the fault.
  }
  return {};
}

/**
 * Joins subagent files that lie loose beside several runs, as older Claude Code keeps them, to their parents. Paths
 * cannot tell which is whose, so it reads the first record of each such file, and of no other.
 */
export async function joinSubagents<T extends { path: string }>(
  bundles: readonly T[][],
  inputOf: (file: T) => InputFile | Promise<InputFile>,
): Promise<T[][]> {
  const joined = bundles.map((bundle) => [...bundle]);
  const byPath = new Map(joined.map((bundle) => [plainPath(bundle[0]!.path), bundle]));
  const byName = new Map(joined.map((bundle) => [plainPath(nameOf(bundle[0]!.path)), bundle]));
  for (const bundle of joined) {
    const file = bundle[0]!;
    if (!looseSubagentIdOf(file.path)) continue;
    const { parentId } = await originOf(await inputOf(file), CLAUDE_CODE_SUBAGENTS);
    const parent = byPath.get(`${folderOf(file.path)}${parentId}.jsonl`) ?? byName.get(`${parentId}.jsonl`);
    if (parent && parent !== bundle) parent.push(...bundle.splice(0));
  }
  return joined.filter((bundle) => bundle.length > 0);
}
