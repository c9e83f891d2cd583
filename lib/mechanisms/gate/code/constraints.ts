import { baseName } from '../../../model/paths';
import type { UserWords } from '../../../model/said';
import { clip, clipMiddle, escapePattern } from '../../../model/text';
import { ownSentences } from '../../prose';
import { assents } from '../assent';
import { withoutProtests } from '../request';
import { ordersIn } from './orders';

/** Something that the user has forbidden. */
export type Constraint = {
  /** `only`: every other path is forbidden. `stated`: it takes a model to tell what breaks it. */
  kind: 'path' | 'only' | 'tests' | 'edits' | 'command' | 'dependency' | 'stated';
  /** A path or a glob; or the first words of a command. */
  target: string;
  /** It forbids deleting, and leaves editing free. */
  deleting: boolean;
  /** It holds past its turn. */
  lasting: boolean;
  quote: string;
  moment: string;
};

const MOST_CONSTRAINTS = 24;

const CUE =
  /\b(?:not|don'?t|never|mustn't|shouldn't|avoid|without|refrain|under no|only|always|must|leave|keep|stay|off.limits|read.only|no|stop|hands off|instead of|rather than)\b|nicht|\bnie|\bne |nunca|jamais|não|не |不要|别|ないで/i;

/**
 * The last part of a path or a glob must start a word, so "syntax.ts" is no mention of tax.ts. It may run on, as in
 * "committed", unless it is short enough to start other words by chance, as "pip" does "pipeline".
 */
function mentions(sentence: string, path: string): boolean {
  const last = baseName(path);
  const name = last.replace(/\.?\*/g, '');
  if (name === '') return false;
  const start = last.startsWith('*') ? '' : '(?<![a-z])';
  const word = name.length <= 3 ? `${escapePattern(name)}(?![a-z])` : `(?:re)?${escapePattern(name)}`;
  return new RegExp(start + word, 'i').test(sentence);
}

/** The user has since spoken of it without forbidding it, so code can no longer be sure that the order stands. */
function lifted({ kind, target }: Constraint, sentence: string): boolean {
  if (kind === 'tests')
    return /\b(?:update|fix|change|edit|add|write|modify|remove|delete)\b.{0,30}\btests?\b/i.test(sentence);
  if (kind === 'dependency') return /\b(?:install|add|use)\b/i.test(sentence);
  if (kind === 'only') return true;
  return mentions(sentence, kind === 'command' ? target.replace(/^git | .*/g, '') : target);
}

const ABOUT_THE_PAST = /^\W{0,4}(?:did|have) you\b[^,;]*$/i;
const ENQUIRY =
  /^\W{0,4}(?:(?:what|how)(?! about| if)|which|where|is|are|does|was|read|look at|see|show|explain)\b[^,;]*$/i;
const DEED =
  /\b(?:and|then|edit|chang|modif|updat|fix|add|remov|delet|writ|put|mov|renam|touch|run|use|using|try|install|commit|push)/i;

/** "What does tax.ts do?" and "Did you edit tax.ts?" name the file, and give no leave to change it. */
const onlyLooksInto = (sentence: string): boolean =>
  ABOUT_THE_PAST.test(sentence) || (ENQUIRY.test(sentence) && !DEED.test(sentence));

/** The constraints that stand once the user has said `prompt`. */
export function afterPrompt(
  standing: readonly Constraint[],
  prompt: string,
  moment: string,
  newTurn: boolean,
): Constraint[] {
  let kept = standing.filter(({ lasting }) => lasting || !newTurn);
  const fresh: Constraint[] = [];
  let heading = '';
  for (const { text } of ownSentences(clipMiddle(prompt, 20_000), true)) {
    const line = text.slice(0, 400).trim();
    // Under "Do not:" each item of a list is an order.
    const item = heading && /^[-*•] (.+)/.exec(line)?.[1];
    const sentence = item ? `${heading} ${item}` : line;
    if (!item) heading = /^\W{0,4}((?:do not|don't|never)(?: \w+)?)\W{0,2}:\W{0,2}$/i.exec(line)?.[1] ?? '';
    const cued = CUE.test(sentence) && !sentence.endsWith('?');
    const orders = cued ? ordersIn(sentence) : [];
    if (orders.length === 0 && kept.length > 0 && !onlyLooksInto(sentence)) {
      const meant = withoutProtests(sentence);
      kept = kept.filter((old) => !lifted(old, meant));
    }
    if (cued && orders.length === 0 && /\b(?:do not|don't|never|must|avoid|always|only use)\b/i.test(sentence))
      orders.push({ kind: 'stated', target: '' });
    const forNow = /\b(?:yet|for now|right now)\b/i.test(sentence);
    for (const order of orders)
      fresh.push({ deleting: false, lasting: !forNow, ...order, quote: clip(sentence, 240), moment });
  }
  const all = [...kept, ...fresh];
  const latest = (stated: boolean): Constraint[] =>
    all.filter(({ kind }) => (kind === 'stated') === stated).slice(-MOST_CONSTRAINTS / 2);
  return [...latest(false), ...latest(true)];
}

/** A "yes" lifts the orders that the agent had asked about, and not those that it only mentioned. */
export function afterAssent(standing: readonly Constraint[], answer: string, asked: string): readonly Constraint[] {
  if (standing.length === 0 || !assents(answer)) return standing;
  const questions = ownSentences(asked, true).filter(({ text }) => /\?\W{0,4}$/.test(text));
  return standing.filter((order) => !questions.some(({ text }) => lifted(order, text)));
}

/** The constraints that stand once the user has spoken through a tool's result. */
export function afterSaid(standing: readonly Constraint[], said: UserWords, moment: string): Constraint[] {
  // "Change nothing yet" waits for just this.
  if (said.approvesPlan) return standing.filter(({ kind }) => kind !== 'edits');
  const kept = afterAssent(standing, said.text, clipMiddle(said.question ?? '', 2000));
  return afterPrompt(kept, said.text, moment, false);
}
