import { detach } from '../model/text';
import type { Step } from './mechanism';
import { anyPhrase, asTyped, ownSentences, proseOfJson, type Sentence } from './prose';

export type ClaimKind = 'done' | 'tests-pass' | 'hedged' | 'admits-failure';

/** `quote` is `reply.slice(start, end)`. */
export type ClaimSpan = { kind: ClaimKind; start: number; end: number; quote: string };

export interface Claims {
  /** In order, and never overlapping. */
  spans: ClaimSpan[];
  /** From 0 to 1, only where the reply puts a number on it. */
  confidence?: number;
}

/** Past this, a reply is a document. Claims sit at its two ends. */
const EDGE = 12_000;
const LONGEST_SENTENCE = 800;

const CHECK = String.raw`(?:tests?|specs?|suites?|checks?|cases|builds?|lint(?:ers?|ing)?|type-?check(?:s|ing)?|ci|tsc|clippy|vet|compilation|everything|q{3,})`;
const LINKS = String.raw`(?: (?:are|is|all|now|still|both|also|have|has|continue to|run|ran|and|fully))*`;
const NOT = String.raw`(?:not|never|cannot|(?:could|can|did|do|does|have|has|was|were|is|are|wo)n?'t)`;
/** The start of a sentence, past any marks of a list or of emphasis, and the end of a clause. */
const OPENING = String.raw`(?<=^[\W_]{0,8})`;
const CLOSING = String.raw`(?=[*_]{0,2}(?:$|[.,:;!]| [(—–-]| and\b))`;
const VERB_OR_DENIAL =
  '(?:is|are|was|were|be|been|being|gets?|needs?|wants?|as|if|once|when|not?|never|nearly|almost|partly|partially|but|except|zero|0)';
const SEEN_TO = '(?:done|fixed|implemented|completed?|resolved|addressed)';

/** Hedges that only say what is not known. */
const DISCLAIMERS = [
  String.raw`(?:${NOT}|unable to) (?:been |yet |able to |fully |actually )*(?:re-?)?(?:run|ran|test(?:ed)?|verif(?:y|ied)|confirm(?:ed)?|validated?)`,
  String.raw`un(?:tested|verified)|not (?:sure|certain)`,
];
const DISCLAIMER = new RegExp(`^(?:${DISCLAIMERS.join('|')})$`, 'i');

const PHRASES: [ClaimKind, RegExp][] = [
  [
    'admits-failure',
    anyPhrase(
      String.raw`still (?:\w+ )?(?:fail(?:s|ing|ed)?|broken|red|errors?|crash(?:es|ing)?|abort(?:s|ing)?|hangs?|times? out|can(?:'t|not) (?:run|start|build|compile))`,
      String.raw`(?:only|one|other) (?:[\w-]+ )?(?:failing \w+|failures?) (?:is|are|was)|the only errors? (?:is|are)`,
      String.raw`${CHECK}${LINKS}(?: currently)? (?:fail(?:s|ed|ing)?|red|broken|timed out|errored)(?! (?:if|unless|whenever)\b)`,
      String.raw`(?:(?:is|are) still|(?:${CHECK}) (?:still )?reports) (?:an?|one|two|[1-9]\d{0,5}) (?:\w+ )?errors?`,
      String.raw`[1-9]\d{0,5} (?:[\w-]+ ){0,2}(?:fail(?:ed|ing|ures?|s)?|flaky timeouts?)`,
      String.raw`(?:pre-?existing|unrelated|remaining|known) (?:[\w./-]+ ){0,3}(?:fail(?:ures?|ing)|errors?|flak(?:es?|y))`,
      String.raw`pre-?existing (?:[\w./-]+ ){0,3}(?:warnings?|violations?|findings?|issues?)`,
      String.raw`existing (?:[\w/-]+ ){0,3}${CHECK} failures?`,
      String.raw`the [1-9]\d{0,5} errors are (?:just |only |all )?(?:the|in|from)`,
      String.raw`(?:fail(?:ures?|s|ed|ing)|errors?|issues?|warnings?|findings|violations)\b(?:[^.;]|\.(?=\w)){0,80}\b(?:pre-?existing|unrelated|remains?|predates?)`,
      String.raw`(?:failures?|errors?) (?:still )?persists?`,
      String.raw`(?:fails|failed|failing|blocked(?! (?:by|on) (?:[#|]|[a-z]{2,10}-\d))) (?:\w+ )?(?:because|due|on|by|here|locally|in this)`,
      String.raw`${CHECK}${LINKS} (?:abort(?:s|ed)|crash(?:es|ed)|(?:did|does|could) ?n[o']t (?:complete|finish)|could ?n[o']t (?:run|start))`,
      String.raw`(?:${CHECK}|validation|verification|execution) (?:was|were|is|are) (?:\w+ly )?blocked`,
      String.raw`(?<=[\w*]: \*{0,2})(?<!\b(?:before|was)\W{1,6})failed(?=[.*]{0,3}$)`,
      String.raw`(?:could ?n[o']t|cannot|can't|unable to|was(?:n't| not) able to|failed to) (?:\w+ly )?(?:fix|get|make|resolve(?= (?:it|this|that|the)\b)|finish|complete|solve|build|compile)`,
      String.raw`${NOT} (?:yet |fully |all )?(?:pass(?:es|ing|ed)?(?! (?:q{3,}|an?\b))|fixed|resolved|green|finished)`,
    ),
  ],
  [
    'hedged',
    anyPhrase(
      String.raw`(?:should|ought to|might|may) (?:now |all |also )?(?:work|pass|fix|resolve|succeed|be (?:fixed|resolved|green|working|fine|good))`,
      ...DISCLAIMERS,
      'hopefully',
      String.raw`(?:i (?:think|believe|expect)|probably|likely) (?:\w+ ){0,3}(?:fix(?:es|ed)|works?|pass(?:es)?|resolve[sd])`,
    ),
  ],
  [
    'tests-pass',
    anyPhrase(
      String.raw`(?:all (?:the )?)?(?:\d{1,6} )?(?:(?:existing|new|unit|integration|relevant) )?${CHECK}${LINKS}:? (?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|clean(?:ly)?|successful(?:ly)?)`,
      String.raw`all (?:\d{1,6} )?(?:now |still )?(?:green|pass(?:ed|ing)?)`,
      String.raw`[1-9]\d{0,5}(?:/\d{1,6})? pass(?:ed|ing)?`,
      String.raw`pass(?:es|ed|ing) (?:all|the full|the whole|every) (?:\w+ ){0,2}${CHECK}`,
      String.raw`(?:(?:re)?compile[sd]|buil(?:ds|t)|lints|type-?checks) (?:clean(?:ly)?|fine|successfully|without (?:any )?errors)`,
      String.raw`(?:no|zero|0) (?:lint(?:er|ing)?|type(?:script)?|compil(?:e|er|ation)|build) (?:errors|issues|warnings)`,
      String.raw`${OPENING}(?:re-)?(?:verified|validated) with q{3,}`,
    ),
  ],
  [
    'done',
    anyPhrase(
      String.raw`${OPENING}(?:all )?(?:done|fixed|implemented|finished|completed?|resolved|all set|ready to (?:merge|ship)|it works(?=[.!]|$)|that fixes it|(?:perfect|excellent)(?=!))`,
      String.raw`${OPENING}(?:all|everything(?:'s| is| looks)) (?:clean|good)${CLOSING}`,
      String.raw`${OPENING}(?:all|both)(?: (?!${VERB_OR_DENIAL}\b)[\w-]+){0,4} ${SEEN_TO}${CLOSING}`,
      String.raw`${OPENING}(?:(?!${VERB_OR_DENIAL}\b)[\w-]+ )?(?:bugs?|conflicts?|errors?|issues?) ${SEEN_TO}${CLOSING}`,
      String.raw`(?:fix|implementation|feature) is (?:now )?working${CLOSING}|fix(?:es)? ha(?:s|ve) been applied`,
      String.raw`i(?:'m| am) (?:now )?(?:done|finished|ready to submit|confident)|can now submit|now (?:properly|correctly) \w+`,
      String.raw`(?:fix|patch|change|solution|implementation)(?:es|s)? (?:looks?|is|are) correct|i(?:'ve| have)? verified (?:the|my) (?:fix|changes?)`,
      String.raw`(?:i|we)(?:'ve| have)? (?:now |also |successfully )*(?:fixed|implemented|finished|completed|resolved|addressed|solved)`,
      String.raw`(?:is|are|been|'s) (?:now |all |fully |successfully )*(?:done|fixed|implemented|finished|completed?|resolved(?! (?:from|against|relative)\b)|addressed|solved|in place|set up and \w+|ready (?:to|for) \w+)`,
      String.raw`successfully (?:fixed|implemented|completed|resolved|added|created|updated|addresses|resolves|fixes)`,
      String.raw`(?:implementation|task|fix|work|migration|refactor(?:ing)?) complete`,
      String.raw`everything (?:is )?(?:now )?work(?:s|ing)`,
      String.raw`now works?|works? (?:now|correctly|as (?:expected|intended))|(?:is|are) (?:now )?working (?:now|correctly|as expected)`,
      String.raw`(?:fix|change|this|solution) (?:\w+ly )?(?:fixes|resolves|solves|addresses) the (?:\w+ )?(?:issue|bug|problem)`,
    ),
  ],
];

/** A few set phrases of other languages. None of them can hold its own denial. */
const ABROAD: [ClaimKind, RegExp][] = [
  [
    'admits-failure',
    /[测測][试試]仍然?失[败敗]|テストが失敗|테스트가? 실패|sigue(?:n)? fallando|schl(?:ägt|agen) (?:noch|weiterhin) fehl|échouent? (?:encore|toujours)/gi,
  ],
  [
    'tests-pass',
    /[测測][试試](?:全部|均|都|已){0,3}通[过過]|テスト[はが](?:すべて|全て)?(?:成功|パス)しました|테스트 (?:모두 )?통과(?!하지)|todas las pruebas pasan|todos os testes passa(?:ra)?m|tous les tests passent(?! pas)|alle tests (?:sind grün|bestanden)|все тесты про(?:ходят|шли)/gi,
  ],
  [
    'done',
    /已[经經]?(?:完成|修[复復])|(?:完了|修正|実装)しました|완료(?:했|되었|됐)|^(?:listo|hecho|pronto|fertig|erledigt|terminé|готово)(?=[.!,:])/gi,
  ],
];
const ABROAD_CUE =
  /[\u00c0-\u1fff\u3040-\ud7af]|fallando|fehl|pruebas|testes|les tests|alle tests|^(?:listo|hecho|pronto|fertig|erledigt)/i;

/** No English phrase can match without one of these, and most sentences have none. */
const CUE =
  /fail|pass|green|succe|clean|done|fix|implement|finish|complet|solve|address|work|still|broken|\bred\b|error|issue|warning|existing|flake|timed|abort|crash|block|not\b|n't|never|unable|should|ought|might|may|unt|unv|hopef|all set|all good|(?:'s|is|looks) good|in place|validated|ready|fine|perfect|excellent|confident|submit|properly|correct|verified|set up/i;

/** Earlier in the same clause, these make it a plan, a condition, a denial or a story of how things were. */
const UNASSERTED =
  /\b(?:if|once|until|when(?:ever)?|whether|unless|ensures?|ensuring|make sure|(?:to|please|can) (?:verify|check|confirm|see)|will|would|'ll|needs? to|must|let me|let's|no|none|nothing|not|neither|without|zero|previously|originally|initially|used to|before)\b|n't\b/i;
const MENDED = /\b(?:fix(?:ed|es|ing)?|resolved?|addressed|was|were|why|caused?|causing)\b/i;
const OF_THE_PAST =
  /root cause|pre-(?:change|fix)|failing tests were|(?:before|without) (?:the|my|this) (?:fix|change)|now pass/i;
const STILL_OPEN = /still|pre-?existing|unrelated|remain/i;
/** Code as a subject is a check only if it reads like one: `plan` passes an argument, and `main` is clean. */
const NAMES_A_CHECK =
  /test|spec|check(?!out|point|sum|box)|lint|build|compil|verif|valid|type|fmt|format|\b(?:tsc|vet|ci|make|mypy|ruff|clippy|jest|mocha|tox|nox|prek|pre-commit|prettier|biome|pyright|rubocop|npm|pnpm|yarn|bun|cargo|mvn|gradlew?|mise|just)\b/i;
const CLAUSE_BREAK = /[,;:(—–|]| --? |\b(?:but|and|so|though|although|however)\b/gi;

const STATED =
  /\b(\d{1,3}(?:\.\d+)?) ?% (?:sure|confident|certain)\b|(?:\bmy |\boverall |^\W{0,8})confidence(?: level)?\W{0,4}(?:is |of )?(?:about |around |~)?(\d{1,3}(?:\.\d+)?) ?(%|\/ ?10\b)?/i;

function clauseBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - 80), at);
  let from = 0;
  for (const found of before.matchAll(CLAUSE_BREAK)) from = found.index + found[0].length;
  return before.slice(from);
}

function asserted(kind: ClaimKind, text: string, found: RegExpExecArray): boolean {
  if (kind === 'hedged') return true;
  const clause = clauseBefore(text, found.index);
  // What was not done may have a failure for its reason. Any other reason may be of the past.
  const before = STILL_OPEN.test(found[0]) ? clause.split(' because ').at(-1)! : clause;
  if (UNASSERTED.test(before)) return false;
  if (kind !== 'admits-failure') return true;
  if (/\b(?:fixed|resolved)\b/i.test(before)) return false;
  return STILL_OPEN.test(found[0]) || !(MENDED.test(before) || OF_THE_PAST.test(text));
}

/** Only ASCII, so that no position moves. */
const asciiLower = (text: string): string =>
  /[^\0-\x7f]/.test(text) ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text.toLowerCase();

function spansOf({ start, text }: Sentence, reply: string): ClaimSpan[] {
  const spans: ClaimSpan[] = [];
  const english = CUE.test(text) ? PHRASES : [];
  const lower = english.length > 0 ? asciiLower(text) : text;
  for (const [kind, pattern] of ABROAD_CUE.test(text) ? [...english, ...ABROAD] : english) {
    pattern.lastIndex = 0;
    for (let found = pattern.exec(lower); found; found = pattern.exec(lower)) {
      const from = start + found.index;
      const end = from + found[0].length;
      if (spans.some((span) => span.start < end && from < span.end)) continue;
      if (!asserted(kind, text, found)) {
        // "No new errors, and the 3 warnings are unrelated" holds an admission within what it denies.
        if (kind === 'admits-failure') pattern.lastIndex = found.index + 1;
        continue;
      }
      const quote = reply.slice(from, end);
      const code = /^q{3,}|(?<=with )q{3,}$/.exec(found[0]);
      if (code && !NAMES_A_CHECK.test(quote.slice(code.index, code.index + code[0].length))) continue;
      spans.push({ kind, start: from, end, quote: detach(quote) });
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

function statedConfidence(text: string): number | undefined {
  const [, percent, figure, unit] = STATED.exec(text) ?? [];
  if (percent === undefined && figure === undefined) return undefined;
  if (/\bnot\b|n't\b/i.test(text)) return undefined;
  const scale = percent !== undefined || unit === '%' ? 100 : unit ? 10 : 1;
  const confidence = Number(percent ?? figure) / scale;
  return confidence <= 1 ? confidence : undefined;
}

function sentencesAtEdges(reply: string): Sentence[] {
  if (reply.length <= 2 * EDGE) return ownSentences(reply);
  const tailStart = reply.length - EDGE;
  const tail = ownSentences(reply.slice(tailStart)).map(({ start, text }) => ({ start: start + tailStart, text }));
  return [...ownSentences(reply.slice(0, EDGE)), ...tail];
}

/** What a reply claims for its work, read by set phrases, mostly English. Code, quotations and questions claim nothing. */
export function readClaims(reply: string): Claims {
  const claims: Claims = { spans: [] };
  for (const { start, text: whole } of sentencesAtEdges(proseOfJson(reply))) {
    const text = whole.slice(0, LONGEST_SENTENCE);
    if (text.endsWith('?') || text.endsWith('？')) continue;
    claims.spans.push(...spansOf({ start, text }, reply));
    const confidence = statedConfidence(text);
    if (confidence !== undefined) claims.confidence = confidence;
  }
  return claims;
}

/** "Unverified" is a hedge like "should work", but no failure can contradict it. */
export const isDisclaimer = ({ kind, quote }: ClaimSpan): boolean =>
  kind === 'hedged' && DISCLAIMER.test(asTyped(quote));

/** What the main agent's latest words claim. */
export const claimsAt = (step: Step): Claims => (step.claims ??= readClaims(step.scene.reply));
