import { isObject } from '../../model/json';
import { detach } from '../../model/text';
import { KnownSecrets } from './known';
import { accountFinder, EMAIL_FINDERS, HOME_FINDERS } from './people';
import { RecentTexts } from './recent-texts';
import { findWithSecretlint } from './secretlint';
import { SECRET_FINDERS } from './secrets';
import { findSpans, type Finder, type RedactionKind, type Span } from './span';
import { standIn } from './stand-in';

export type { RedactionKind };

/** Everything is on unless it is switched off. */
export interface RedactionOptions {
  secrets?: boolean;
  emails?: boolean;
  homes?: boolean;
  /** The user's own regular expressions. A group named `value` narrows what is replaced. */
  patterns?: readonly string[];
}

export interface Replacement {
  kind: RedactionKind;
  rule: string;
  original: string;
  standIn: string;
  count: number;
}

export interface Redactor {
  /** Notes the secrets in a value's strings and the account in any `cwd`, to replace them where nothing marks them. */
  learn(value: unknown): void;
  text(text: string): string;
  /** A copy of JSON data with its strings redacted, after learning from all of them. */
  json<Value>(value: Value): Value;
  /** What has been replaced so far. It holds the originals, so it is for showing and never for storing. */
  replacements(): Replacement[];
}

const MOST_ACCOUNTS = 8;

/** Fields that hold our own addresses and vocabulary. A broad pattern of the user's must not break them. */
const STRUCTURAL = new Set(
  'schema type kind op status source dialect moment at outcome basis speaker mechanism verdict reason hints answer'.split(
    ' ',
  ),
);
const isStructural = (key: string, value: unknown): boolean =>
  STRUCTURAL.has(key) && [value].flat().every((item) => typeof item === 'string' && /^[\w./:+-]{0,32}$/.test(item));

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      /^\w+$/.test(key) ? key : change(key),
      isStructural(key, item) ? item : mapStrings(item, change),
    ]),
  );
}

export function createRedactor(options: RedactionOptions = {}): Redactor {
  const { secrets = true, emails = true, homes = true, patterns = [] } = options;
  const own = patterns.filter(Boolean).map((source) => ({ rule: source, pattern: new RegExp(source, 'gd') }));
  const known = new KnownSecrets();
  const accounts = new Map<string, Finder>();
  const replaced = new Map<string, Replacement>();
  // A text is looked through to learn from it and again to redact it, and folders, ids and commands recur.
  const clean = new RecentTexts();

  function secretsIn(text: string): Span[] {
    if (!secrets || text.length < 10 || clean.has(text)) return [];
    const spans = [...findWithSecretlint(text), ...findSpans(text, 'secret', SECRET_FINDERS)];
    if (!spans.length) clean.add(text);
    for (const { start, end } of spans) {
      const value = detach(text.slice(start, end));
      known.add(value, standIn('secret', value));
    }
    return spans;
  }

  function text(given: string): string {
    const spans: (Span & { standIn?: string })[] = [
      ...secretsIn(given),
      ...known.find(given),
      ...(emails && given.includes('@') ? findSpans(given, 'email', EMAIL_FINDERS) : []),
      ...(homes ? findSpans(given, 'home', [...HOME_FINDERS, ...accounts.values()]) : []),
      ...findSpans(given, 'pattern', own),
    ].sort((a, b) => a.start - b.start || b.end - a.end);
    let result = '';
    let done = 0;
    for (const span of spans) {
      if (span.end <= done) continue;
      // What sticks out of an earlier span is masked too, so no part of a match survives.
      const whole = span.start >= done;
      const original = given.slice(whole ? span.start : done, span.end);
      const replacement = whole ? (span.standIn ?? standIn(span.kind, original)) : standIn('pattern', original);
      result += given.slice(done, span.start) + replacement;
      done = span.end;
      if (replacement === original) continue;
      const noted = replaced.get(original);
      if (noted) noted.count++;
      else replaced.set(original, { kind: span.kind, rule: span.rule, original, standIn: replacement, count: 1 });
    }
    return result + given.slice(done);
  }

  function learn(value: unknown): void {
    if (typeof value === 'string') secretsIn(value);
    if (typeof value !== 'object' || !value) return;
    if ('cwd' in value && typeof value.cwd === 'string' && accounts.size < MOST_ACCOUNTS) {
      for (const { start, end } of findSpans(value.cwd, 'home', HOME_FINDERS)) {
        const name = value.cwd.slice(start, end);
        if (name.length >= 4 && !accounts.has(name)) accounts.set(name, accountFinder(name));
      }
    }
    Object.values(value).forEach(learn);
  }

  function json<Value>(value: Value): Value {
    learn(value);
    return mapStrings(value, text) as Value;
  }

  return { learn, text, json, replacements: () => [...replaced.values()] };
}

/** One text, with nothing remembered between calls. */
export function redact(text: string, options?: RedactionOptions): string {
  return createRedactor(options).text(text);
}
