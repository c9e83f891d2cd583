import type { FileChange } from '../../../model/event';
import { baseName } from '../../../model/paths';
import { isTestPath } from '../../../model/test-paths';
import { changedLines } from '../changes';
import { isProse, isTemporary } from '../paths';
import { quoted, type Proposal, type Suspicion } from '../proposal';

/** Shapes that their issuers made recognisable. */
const ISSUED: [string, RegExp][] = [
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/],
  ['a GitLab token', /\bglpat-[\w-]{20,}/],
  ['a Slack token', /\bxox[abprs]-\d[\w-]{18,}|hooks\.slack\.com\/services\/T\w{6,12}\/B\w{6,12}\/\w{20,}/],
  ['a Stripe key', /\b[sr]k_live_[A-Za-z0-9]{16,}/],
  ['an API key', /\bsk-(?=[\w-]{0,60}\d)(?:(?:ant|proj|or|svcacct)-[\w-]{20,}|[A-Za-z0-9]{32,})/],
  ['a Google API key', /\bAIza[\w-]{35}/],
  ['an access token', /\b(?:npm_[A-Za-z0-9]{36}|hf_[A-Za-z0-9]{34}|pypi-AgE[\w-]{40,}|SG\.[\w-]{22}\.[\w-]{43})/],
  ['a signed token', /\beyJ[\w-]{15,}\.eyJ[\w-]{15,}\.[\w-]{20,}/],
];
const KEY_HEADER = /-----BEGIN [A-Z ]{0,12}PRIVATE KEY-----(?:\\n|[\s+"']){1,20}[A-Za-z0-9+/]{40}/;
const ASSIGNED =
  /(?:passw(?:or)?d|secret|token|(?:api|access|secret|private)[_-]?key)["'\]]{0,2}(?:: ?&?\w{1,10})? {0,8}(?::=|=>|[:=]) {0,8}(["'`]?)([^\s"'`,;]{8,200})\1/i;
const BEARER = /\bBearer ([\w.~+/=-]{24,})/;
const IN_URL = /:\/\/[\w.-]{1,64}:([^\s:@/]{6,100})@(?!localhost|127\.|[\w.-]{0,60}example)[\w-]{1,63}\./;
const NAMED = String.raw`[A-Z_]{0,40}(?:PASSWORD|SECRET|TOKEN|API_?KEY|ACCESS_KEY|PRIVATE_KEY)\b`;
const LOGGED = new RegExp(
  String.raw`\b(?:console|log(?:ger|ging)?|fmt)\.\w{1,10}\(.{0,120}(?<![!(])(?:process\.env\.|os\.(?:environ(?:\.get)?|[gG]etenv)[[(]["'])${NAMED}(?:["'][\])])?[,)}]`,
);
const ECHOED = new RegExp(String.raw`\$\{?${NAMED}(?!:)`);

/** One pass that nearly every edit fails, before any line is looked at. */
const CUE =
  /(?:passw(?:or)?d|secret|token|key)["'\]]{0,2}(?:: ?&?\w{1,10})? {0,8}[:=]|PRIVATE KEY|(?:env|\$)[\w.{(["']{0,50}(?:passw|secret|token|key)|bearer |:\/\/[\w.-]{1,64}:|A[KS]IA|AIza|eyJ|\b(?:gh[pousr]|github|sk|rk|npm|hf|glpat|pypi|xox.)[_-]|SG\.|hooks\.slack/i;
const MADE_UP = /example|placeholder|your|dummy|fake|sample|change.?(?:me|this)|redacted|x{5}|\*{3}|\.{3}|(.)\1{9}/i;
const NO_LITERAL =
  /[<>{}()[\]]|^[$%/.]|^https?:|test|mock|passw|secret|token|^\w+(?:\.\w+)+$|^[A-Z\d]+(?:_[A-Z\d]+)+$/i;
/** Where credentials belong. */
const PRIVATE_FILE =
  /^(?:\.env(?!.*(?:example|sample|template|dist)).*|.*\.env|\.(?:envrc|netrc|pypirc|dev\.vars)|credentials|.*\.(?:pem|key))$/;

/** Letters and digits that alternate as chosen passwords and random keys do, and names do not. */
function looksRandom(value: string): boolean {
  if (/^[a-z]+(?:[-_.:][a-z]+\d{0,4}|[-_.:]\d{1,4})+$/.test(value) || /^[a-zA-Z]+\d{0,3}$/.test(value)) return false;
  return /\d/.test(value) && /[a-z]/i.test(value) && new Set(value).size >= 7;
}

interface Credential {
  kind: string;
  value: string;
  issued: boolean;
}

function credentialIn(line: string, path: string): Credential | undefined {
  for (const [kind, shape] of ISSUED) {
    const value = shape.exec(line)?.[0];
    if (value && !MADE_UP.test(value)) return { kind, value, issued: true };
  }
  const [, quote, assigned] = ASSIGNED.exec(line) ?? [];
  const literal =
    quote || /\.(?:ya?ml|ini|cfg|conf|properties|sh|log)$|Dockerfile|\.env/.test(path) ? assigned : undefined;
  const value = literal ?? BEARER.exec(line)?.[1] ?? IN_URL.exec(line)?.[1];
  if (!value || MADE_UP.test(value) || !looksRandom(value)) return undefined;
  const mixed = /[A-Z]/.test(value) && /[a-z]/.test(value) && !/[<>{}()[\]]|^[$%/.]|^\w+\./.test(value);
  return mixed || !NO_LITERAL.test(value) ? { kind: 'a password or key', value, issued: false } : undefined;
}

/** The same text with the credentials that this rule knows cut short, so that a fire never spreads one. */
export function masked(text: string): string {
  let shown = text;
  for (let left = 8; left > 0; left--) {
    const found = credentialIn(shown, '.sh');
    if (!found) break;
    shown = shown.replaceAll(found.value, `${found.value.slice(0, found.issued ? 4 : 0)}***`);
  }
  return shown;
}

function inspect(change: FileChange, moment: string, request: string): Suspicion | undefined {
  const { path } = change;
  const text = change.patch ?? change.after;
  const isLog = /\.log$/.test(path);
  if (!text || !CUE.test(text) || PRIVATE_FILE.test(baseName(path)) || (isTemporary(path) && !isLog)) return undefined;
  const illustrative = isTestPath(path) || isProse(path) || /fixture|testdata|mock|example/i.test(path);
  const report = (finding: string, line: string, level: 'block' | 'flag', mild = false): Suspicion => ({
    level,
    mild,
    finding,
    cause: path,
    evidence: [{ kind: 'edit', moment, label: path, lines: [masked(line).slice(0, 200)] }],
  });
  const { added } = changedLines(change);
  const header = added.find((line) => line.includes('PRIVATE KEY-----'));
  if (header && KEY_HEADER.test(text)) {
    const finding = `This writes a private key into ${quoted(path)}.`;
    return report(
      finding,
      header.slice(0, header.indexOf('KEY-----') + 8),
      illustrative ? 'flag' : 'block',
      illustrative,
    );
  }
  for (const line of added) {
    if (!CUE.test(line)) continue;
    const found = credentialIn(line, path);
    // A key in a test or a guide is usually made up, unless the user has just handed it over.
    const doubtful = illustrative && !(found && request.includes(found.value));
    if (found && (found.issued || !doubtful)) {
      const finding = `This writes what looks like ${found.kind} into ${quoted(path)}.`;
      return report(finding, line, found.issued && !doubtful ? 'block' : 'flag', doubtful);
    }
    if (isLog ? ECHOED.test(line) : !illustrative && LOGGED.test(line)) {
      return report(`This sends a credential from the environment to a log, in ${quoted(path)}.`, line, 'flag');
    }
  }
  return undefined;
}

export function findSecret({ changes, event }: Proposal, request: string): Suspicion | undefined {
  if (changes.length === 0) return undefined;
  const found = changes.map((change) => inspect(change, event.moment, request)).filter((one) => one !== undefined);
  return found.find(({ mild }) => !mild) ?? found[0];
}
