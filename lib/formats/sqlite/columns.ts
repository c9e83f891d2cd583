/** A comment, quoted text, a word or a sign. What is left open runs to the end, so nothing is read twice. */
const TOKEN = /--[^\n]*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|[^\s(),'"`[/-]+|[(),]/g;
const COMMENT = /^(?:--|\/\*)/;
const CONSTRAINT = /^(?:constraint|primary|unique|check|foreign)$/;

/** The names in a `CREATE TABLE` statement, in lower case and in the order that a row holds their values. */
export function columnsIn(statement: string): string[] {
  const definitions: string[][] = [[]];
  let depth = 0;
  for (const [token] of statement.toLowerCase().matchAll(TOKEN)) {
    if (token === '(' || token === ')') depth += token === '(' ? 1 : -1;
    else if (depth !== 1 || COMMENT.test(token)) continue;
    else if (token === ',') definitions.push([]);
    else definitions.at(-1)!.push(token);
  }
  const isComputed = (words: string[]): boolean => words.includes('as') && !words.includes('stored');
  return definitions
    .filter((words) => words.length > 0 && !CONSTRAINT.test(words[0]!) && !isComputed(words))
    .map(([name]) => name!.replace(/^['"`[]|['"`\]]$/g, ''));
}
