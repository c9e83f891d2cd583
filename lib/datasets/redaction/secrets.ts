import type { Finder } from './span';

/** A colour code and an escaped line break end in a letter, and yet a word starts after them. */
const AFTER_ESCAPE = String.raw`(?<=\\[nrt]|\[[\d;]{0,12}m)`;
export const WORD_START = `(?:(?<![A-Za-z0-9])|${AFTER_ESCAPE})`;

/** The public openings of vendors' keys. A stand-in keeps them, so that a reader still sees what kind it was. */
export const KEY_OPENING = [
  'sk-(?:ant-[a-z]{3,5}\\d\\d-|proj-|svcacct-|admin-|or-v1-)?',
  '[sr]k_(?:live|test)_',
  'gh[pousr]_',
  'github_pat_',
  'xox[abeoprs]-',
  '(?:glpat|xai|pplx|pypi|tvly|xapp)-',
  '(?:npm|hf|gsk|whsec|lin_api|dop_v1|shpat|sbp)_',
  'AIza|AKIA|ASIA|ya29\\.',
].join('|');

interface Extras extends Pick<Finder, 'keep'> {
  flags?: string;
  clue?: string;
}

const finder = (rule: string, source: string, { flags = '', clue, keep }: Extras = {}): Finder => ({
  rule,
  pattern: new RegExp(source, `gd${flags}`),
  clue: clue === undefined ? undefined : new RegExp(clue, flags),
  keep,
});

const hasDigit = (value: string): boolean => /\d/.test(value);
const looksRandom = (value: string): boolean =>
  /[A-Za-z0-9]{12}/.test(value) && /\d|[a-z][A-Z].{0,9}[a-z][A-Z]/.test(value);
const isReference = (value: string): boolean => /^(?:[$<%{[(*…]|\.{0,2}\/[\w.-]+\/[a-z]|~\/|https?:)/.test(value);

/** `name:password` in Base64, as npm and Docker keep it. */
const isLogin = (value: string): boolean => /^[ -~]+:[ -~]/.test(atob(/^(?:[^=]{4}){0,50}/.exec(value)![0]));

/** Agents name their own runs so, and those are no secret. */
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const PASSWORD =
  'pass(?:word|wd|phrase)|(?=[_-]?pass)(?<=db|sql|pg|postgres|mongo|redis|smtp|mail|ftp|ssh|admin|root|user)[_-]?pass|[_-]pwd';
const KEY = 'secret|token|credentials?|(?:api|access|secret|private|auth|signing|encryption|account|master)[_-]?key';
const QUOTE = String.raw`\\?["'\x60]`;
const BARE = String.raw`[^\s"'\x60\\,;&|<>(){}[\]]`;

const TYPED_ARRAY = /^(?:Big)?(?:Uint|Int|Float)\d\d?(?:Clamped)?Array$/;
/** Such as `getIDTokenMock`: letters alone, in two to eight words. */
const CAMEL_CASE = /^[A-Z]?[a-z]{2,15}(?:(?:ID|Id|URL|API|JWT)?[A-Z][a-z]{2,15}){1,7}$/;
/** Random letters can fall into such words by chance, but hardly into one of these. */
const NAMES_A_SECRET = /(?:^(?:key|token|secret)|Key|Token|Secret|Credential)s?(?![a-z])/;
/** A line of settings ends with its value, and a line of code goes on. */
const CODE_GOES_ON = /^(?:[,;)}]| [=|])/;

/** A variable or a type, as in `signingKey: readerPrivateKey,`. A connection string has no space around its sign. */
function isIdentifier(value: string, { groups, index, input, 0: whole }: RegExpExecArray): boolean {
  if (groups!.quote) return false;
  const end = index + whole.length;
  const inCode = groups!.sign!.includes(' ') && CODE_GOES_ON.test(input.slice(end, end + 2));
  return TYPED_ARRAY.test(value) || (inCode && CAMEL_CASE.test(value) && NAMES_A_SECRET.test(value));
}

/** Source code is full of `token = next` and `password: string`. A value must look like data, not like a name. */
function isCode(value: string, match: RegExpExecArray): boolean {
  const { name = '', sign = '', quote, after } = match.groups!;
  if (isReference(value) || after || /^(?:true|false|null|none|undefined|string|password)$/i.test(value)) return true;
  const password = /pass|pwd/i.test(name);
  const variable = sign === '=' && name === name.toUpperCase();
  if (!quote && !variable && /^[a-z_]\w*\.[a-z_][\w.]*$/i.test(value)) return true;
  if (password) return !(quote || name === name.toUpperCase() || hasDigit(value));
  if (isIdentifier(value, match)) return true;
  return value.length < 8 || !((hasDigit(value) && /[a-z]/i.test(value)) || looksRandom(value) || variable);
}

/**
 * What secretlint's preset does not look for. Every repeat is bounded or starts at a fixed opening. A look ahead at that
 * opening spares the look behind at every other character, which takes three times as long.
 */
export const SECRET_FINDERS: readonly Finder[] = [
  finder('vendor key', `(?=${KEY_OPENING})${WORD_START}(?:${KEY_OPENING})[\\w-]{12,400}`, {
    clue: `(?:${KEY_OPENING})[\\w-]{12}`,
    keep: (value) => !looksRandom(value),
  }),
  finder('JSON web token', String.raw`(?=eyJ)(?:(?<![\w-])|${AFTER_ESCAPE})eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+)?`, {
    clue: 'eyJ',
  }),
  finder('private key', String.raw`PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){0,8}(?<value>[A-Za-z0-9+/=\s\\]{40,})`),
  finder(
    'authorization header',
    String.raw`\b(?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) (?<value>[\w.~+/=-]{8,})`,
    { flags: 'i', keep: (value) => !/\d|=$/.test(value) && !looksRandom(value) },
  ),
  finder(
    'encoded login',
    String.raw`(?:_auth {0,2}= {0,2}["']?|"auth\\?": ?\\?")(?<value>[A-Za-z0-9+/]{12,8000}={0,2})`,
    { keep: (value) => !isLogin(value) },
  ),
  finder('password in a URL', String.raw`://[^\s:/@"']{0,100}:(?<value>[^\s/"']{1,200})@[\w[]`, { keep: isReference }),
  finder(
    'password flag',
    String.raw`(?:--password |\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,64}:|\bmysql(?:dump)? [^\n]{0,200}?(?<= )-p)["']?(?<value>(?!-)${BARE}{4,200})`,
    { clue: '--password |curl |mysql', keep: isReference },
  ),
  finder(
    'named secret',
    String.raw`(?:(?:_KEY|SECRET|TOKEN|PASSWORD)[A-Z0-9_]{0,30}|[Ss]ession_?(?:[Ii][Dd])?|SESSID|[.\s]sid|[?&](?:key|sig|X-Amz-Signature))=["']?(?<value>[\w+/%.=-]{16,400})`,
    { keep: (value) => isReference(value) || !looksRandom(value) || UUID.test(value) },
  ),
  finder('password in prose', String.raw`pass(?:word|phrase) is ["'\x60]?(?<value>${BARE}{5,100}[\w!#$%*])`, {
    flags: 'i',
    keep: (value) => !hasDigit(value),
  }),
  finder(
    'named secret',
    `(?<name>${PASSWORD}|${KEY})(?:${QUOTE})?(?<sign> {0,4}(?::=|=>|=|:) {0,4})(?<quote>${QUOTE})?` +
      String.raw`(?<value>(?<=["'\x60])[^\s"'\x60\\]{4,400}(?=${QUOTE})|(?<!["'\x60])(?!=)${BARE}{4,400})(?<after>[([])?`,
    { flags: 'i', clue: `(?:pass(?:word|wd|phrase)?|pwd|${KEY})(?:${QUOTE})? {0,4}[:=]`, keep: isCode },
  ),
];
