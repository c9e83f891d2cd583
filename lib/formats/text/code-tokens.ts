// Just enough of JavaScript to tell code from strings and comments. It serves for Python's literals too.

/** A string with a `${…}` in it has a template and no text. */
export type Token = { kind: 'word' | 'mark'; text: string } | { kind: 'string'; text?: string; template?: string };

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '' };
const WORD = /[\w$]+/y;

/** The text of a JavaScript or JSON string, given what stands between its quotes. */
export function unescaped(raw: string): string {
  return raw.replace(
    /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|([^]))/g,
    (_, unit?: string, byte?: string, other?: string) =>
      other === undefined ? String.fromCharCode(Number.parseInt((unit ?? byte)!, 16)) : (ESCAPES[other] ?? other),
  );
}

function stringAt(source: string, start: number): { token: Token; end: number } {
  const quote = source[start];
  let computed = false;
  let at = start + 1;
  for (; at < source.length && source[at] !== quote && (quote === '`' || source[at] !== '\n'); at++) {
    if (source[at] === '\\') at++;
    else computed ||= quote === '`' && source[at] === '$' && source[at + 1] === '{';
  }
  const raw = source.slice(start + 1, at);
  const text = source.endsWith('String.raw', start) ? raw : unescaped(raw);
  return { token: computed ? { kind: 'string', template: text } : { kind: 'string', text }, end: at + 1 };
}

export function tokensOf(source: string, most = Infinity): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < source.length && tokens.length < most;) {
    const character = source[at]!;
    WORD.lastIndex = at;
    if (character === '"' || character === "'" || character === '`') {
      const { token, end } = stringAt(source, at);
      tokens.push(token);
      at = end;
    } else if (source.startsWith('String.raw`', at)) at += 'String.raw'.length;
    else if (source.startsWith('//', at) || source.startsWith('/*', at)) {
      const closer = source[at + 1] === '/' ? '\n' : '*/';
      const end = source.indexOf(closer, at + 2);
      at = end < 0 ? source.length : end + closer.length;
    } else if (WORD.test(source)) {
      tokens.push({ kind: 'word', text: source.slice(at, WORD.lastIndex) });
      at = WORD.lastIndex;
    } else {
      if (character > ' ') tokens.push({ kind: 'mark', text: character });
      at++;
    }
  }
  return tokens;
}

export const is = (token: Token | undefined, marks: string): boolean =>
  token?.kind === 'mark' && marks.includes(token.text);
