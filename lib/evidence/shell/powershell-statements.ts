// One statement that bash cannot hold would hide all that follow it. So such a script is taken a statement at a time.

/** What a statement does that we cannot read. It may print anything, end in any way, or end the script. */
const UNREAD = '$STATEMENT';
const DEEPEST = 4;
const MOST_STATEMENTS = 200;
const KEYWORD = /^(?:if|else|elseif|for|foreach|while|do|switch|try|catch|finally|function)(?![\w-])/i;

/** A quoted text, a comment, an escaped character, a pipe that goes on in the next line, or a mark that divides. */
const TOKEN = /'[^']*'?|"(?:[^"`]|`[^])*"?|(?<![^\s;])#.*|`\r?[^]|(?:\||&&)[ \r]{0,8}\n|[@$]?[({]|[)};\n]/g;

interface Statement {
  text: string;
  /** The text with a variable in place of each bracketed part. */
  outline: string;
  /** What its script blocks hold. */
  blocks: string[];
}

/** Undefined if a bracket or a quote is left open. */
export function statementsOf(code: string): Statement[] | undefined {
  const statements: Statement[] = [];
  let [start, outlined, depth, opening] = [0, 0, 0, ''];
  let [outline, blocks] = ['', [] as string[]];
  for (const { 0: token, index } of `${code}\n`.matchAll(TOKEN)) {
    if (/^[@$]?[({]$/.test(token)) {
      if (depth++ > 0) continue;
      outline += `${code.slice(outlined, index)}$VALUE`;
      [opening, outlined] = [token, index + token.length];
    } else if (token === ')' || token === '}') {
      if (depth === 0 || --depth > 0) continue;
      if (opening === '{') blocks.push(code.slice(outlined, index));
      outlined = index + 1;
    } else if (depth === 0 && (token === ';' || token === '\n')) {
      const text = code.slice(start, index).trim();
      if (text) statements.push({ text, outline: (outline + code.slice(outlined, index)).trim(), blocks });
      [start, outlined, outline, blocks] = [index + 1, index + 1, '', []];
    }
  }
  return code.slice(start).trim() === '' ? statements : undefined;
}

/**
 * `asBash` gives undefined for what bash cannot parse. Each block of such a statement becomes a loop that runs any
 * number of times, which is true of a branch, a handler and a loop alike. Undefined if the script is broken, or too long.
 */
export function byStatement(code: string, asBash: (code: string) => string | undefined): string | undefined {
  let left = MOST_STATEMENTS;
  let broken = false;
  function script(source: string, depth: number): string {
    const statements = statementsOf(source);
    broken ||= !statements;
    const lines = (statements ?? []).flatMap(({ text, outline, blocks }) => {
      if (--left < 0) return [];
      const whole = asBash(text);
      if (whole !== undefined) return whole;
      const head = KEYWORD.test(text) ? undefined : asBash(outline);
      const inner = depth < DEEPEST ? blocks : [];
      const loops = inner.map((block) => `while ${UNREAD}; do\n${script(block, depth + 1)}\n:\ndone`);
      return [head ?? '', ...loops, `${UNREAD} || exit 1`, UNREAD];
    });
    return lines.join('\n');
  }
  const bash = script(code, 0);
  return broken || left < 0 ? undefined : bash;
}
