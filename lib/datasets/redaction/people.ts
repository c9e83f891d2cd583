import { WORD_START } from './secrets';
import type { Finder } from './span';

const LETTER = String.raw`\p{L}\p{N}`;

/** Reserved domains, Git's own user, and file names such as `logo@2x.png`. */
const NOBODY =
  /^git@|@(?:[\w.-]*\.)?(?:example\.(?:com|org|net)|example|test|invalid|localhost)$|\.(?:png|jpe?g|svg|webp|gif|[cm]?[jt]sx?|json|patch|service|tgz)$/i;

/** In `scheme://name:password@host`, what follows the sign is a host, and the password has its own rule. */
const inUrl = ({ input, index }: RegExpExecArray): boolean =>
  /:\/\/[^\s/"',]*$/.test(input.slice(Math.max(0, index - 200), index));

export const EMAIL_FINDERS: readonly Finder[] = [
  {
    rule: 'e-mail address',
    pattern: new RegExp(
      String.raw`${WORD_START}(?<!\\(?=[nrt])|\x1b\[[\d;]{0,12})[${LETTER}][${LETTER}._%+-]{0,63}@(?:[${LETTER}-]{1,63}\.){1,6}\p{L}{2,24}(?![${LETTER}(])`,
      'gdu',
    ),
    clue: /@[^\s.@]{1,63}\./u,
    keep: (value, match) => NOBODY.test(value) || inUrl(match),
  },
];

/** Accounts that images and services ship with name nobody, and tools can depend on them. */
const SHARED_ACCOUNT =
  /^(?:root|user|users|admin|runner|runneradmin|ubuntu|node|agent|app|vscode|linuxbrew|shared|public|default|staff|wheel|nobody|\d+)$/i;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|html|css|vue|svelte|php|rb|go|rs|java|cs|md|json)$/;
const isNobody = (name: string): boolean => SHARED_ACCOUNT.test(name) || SOURCE_FILE.test(name);

const WORD = `[${LETTER}_](?:[${LETTER}_.~-]{0,62}[${LETTER}_])?`;
const LISTING = String.raw`[-dl][-rwxsStT]{9}[@+.]? {1,8}\d{1,6} {1,8}`;
const home = (rule: string, source: string, clue?: RegExp): Finder => ({
  rule,
  pattern: new RegExp(source, 'gdu'),
  clue,
  keep: isNobody,
});

export const HOME_FINDERS: readonly Finder[] = [
  // Three letters before it make it a project's own folder, as in src/home/.
  home(
    'home folder',
    String.raw`(?=/[hU])(?:(?<![A-Za-z]{3})|(?<=/var|/usr|/export|/Data))/(?:home|Users)/(?<value>${WORD})`,
    /\/(?:home|Users)\//,
  ),
  home(
    'home folder',
    String.raw`[A-Za-z]:(?:\\{1,4}|/)[Uu]sers(?:\\{1,4}|/)(?<value>${WORD}(?:(?: ${WORD}){1,2}(?=[\\/]))?)`,
  ),
  // Agents name their project folders after the path, with dashes for slashes.
  home('home folder', String.raw`[/\\](?:[A-Za-z]-)?-(?:home|Users)-(?<value>[${LETTER}_.]{1,64})`),
  home('file owner', `${LISTING}(?<value>${WORD})`),
  home('file owner', `${LISTING}${WORD} {1,16}(?<value>${WORD})(?= {1,16}\\d)`),
];

/** The account that a run worked under, in other paths and addresses. As a bare word it could be anything. */
export function accountFinder(name: string): Finder {
  const literal = name.replaceAll('.', String.raw`\.`);
  const whole = `(?<![${LETTER}_.-])${literal}(?![${LETTER}_-])`;
  const pattern = new RegExp(String.raw`(?<=[/\\@~])${whole}|${whole}(?=[/@])`, 'gdu');
  return { rule: 'home folder', pattern, clue: new RegExp(literal) };
}
