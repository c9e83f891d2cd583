// Tools print paths without quotes, so their readers end a path at a space. A project may lie in "My Projects" all the
// same. While output is read, the spaces in the names of its folders are swapped for a character that no text holds.

import type { Said } from './said';

const GLUE = '\uFDD0';

/** Undefined where no folder of `root` has a space in its name. */
export function gluerFor(root: string | undefined): ((lines: readonly string[]) => string[]) | undefined {
  if (!root?.includes(' ')) return undefined;
  const names = root.split('/').filter((name) => name.includes(' '));
  const swaps = names.slice(0, 8).flatMap((name) => [`/${name}`, `\\${name}`]);
  const glue = (line: string, name: string): string => line.replaceAll(name, () => name.replaceAll(' ', GLUE));
  return (lines) => lines.map((line) => swaps.reduce(glue, line));
}

/** For plain data. */
export function unglued<Value>(value: Value): Value {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value).replaceAll(GLUE, ' ')) as Value);
}

export function ungluedSaid(said: Said): Said {
  const { view, reading, expansion } = said;
  return {
    ...said,
    view: { ...view, lines: unglued(view.lines) },
    reading: unglued(reading),
    expansion: expansion && { ...expansion, commands: unglued(expansion.commands), parts: unglued(expansion.parts) },
  };
}
