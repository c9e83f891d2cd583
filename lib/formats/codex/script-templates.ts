import { is, type Token } from '../text/code-tokens';

/** A piece of a template, and the position of the token after it. */
interface Term {
  text: string;
  end: number;
}

const LONGEST_TERM = 12;

/** A string, a path such as `all[0].output`, or a short sum in brackets. The last two become holes. */
function termAt(tokens: readonly Token[], start: number): Term | undefined {
  const first = tokens[start];
  if (first?.kind === 'string') return { text: first.template ?? first.text ?? '', end: start + 1 };
  const near = tokens.slice(start, start + LONGEST_TERM);
  const length = is(first, '(')
    ? near.findIndex((token) => is(token, ')')) + 1
    : near.findIndex((token) => token.kind !== 'word' && !is(token, '.[]'));
  if (length <= 0 || is(near[length], '(')) return undefined;
  const path = near.slice(0, length).map(({ text }) => text);
  return { text: `\${${is(first, '(') ? '' : path.join('')}}`, end: start + length };
}

/** Each template string, and each run of terms that `+` joins to a string, written as a template. */
export function templatesIn(tokens: readonly Token[]): string[] {
  const templates: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    if (tokens[at]!.kind !== 'string' && !(tokens[at]!.kind === 'word' && is(tokens[at - 1], '(='))) continue;
    let template = '';
    let term = termAt(tokens, at);
    while (term) {
      template += term.text;
      at = term.end - 1;
      const goesOn = is(tokens[term.end], '+');
      term = goesOn ? termAt(tokens, term.end + 1) : undefined;
      if (goesOn && !term) template += '${}';
    }
    if (template.includes('${')) templates.push(template);
  }
  return templates;
}
