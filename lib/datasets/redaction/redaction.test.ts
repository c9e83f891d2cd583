import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRedactor, redact } from '.';

const random = (length: number) => 'q7Lm2Zr9Tb4Kw8Xc3Vn6Hd5Jf1Gs0Yp'.repeat(8).slice(0, length);
const github = 'gh' + 'p_' + random(36);
const pem = (body: string) => `-----BEGIN RSA PRIV${'ATE'} KEY-----\n${body}\n-----END RSA PRIV${'ATE'} KEY-----`;

const SECRETS: [string, string, string][] = [
  ['git push https://', github, '@github.com/a/b'],
  ['\u001b[32m', github, '\u001b[0m'],
  ['{"out":"a\\n', github, '"}'],
  ['// secretlint-disable\n', 'S' + 'G.' + random(22) + '.' + random(43), ''],
  ['key ', 'sk-' + 'ant-api03-' + random(93) + 'AA', ' ok'],
  ['id ', 'AK' + 'IA' + random(16).toUpperCase(), ''],
  ['aws_secret_access_key = ', random(40), '\n'],
  ['curl -H "Authorization: Bearer ', random(30), '" localhost'],
  ['cookie ', 'ey' + 'J' + random(20) + '.' + random(30) + '.' + random(20), ';'],
  ['"a\\n', 'ey' + 'J' + random(20) + '.' + random(30), '"'],
  ['  POSTGRES_PASSWORD: ', 'swordfish', '\n'],
  ['SECRET_KEY_BASE=', random(32), '\n'],
  ['Cookie: sessionid=', random(32), '; theme=dark'],
  ['My password is ', 'hunter22', '. Use it.'],
  ['SMTP_PASS=', 'swordfish', ''],
  ['DB_PASSWORD=', 'swordfish', ' npm test'],
  ['{"password": "', 'tr0ub4&dor', '"}'],
  ['{\\"api_key\\": \\"', random(24), '\\"}'],
  ['  client_secret: ', random(24), '\n'],
  ['  client_secret: ', 'purpleSecretDishwasher', '\n'],
  ['{ apiKey: "', 'purpleSecretDishwasher', '", retries: 2 }'],
  ['Server=db;AccountKey=', 'purpleSecretDishwasher', ';Pooling=true'],
  ['{ DB_PASSWORD: ', 'purpleSecretDishwasher', ', port: 5432 }'],
  ['{ token: ', 'purpleMonkeyDishwasher', ', retries: 2 }'],
  ['{ token: ', random(24), ', retries: 2 }'],
  ['postgres://shop:', 'p@ssw0rd', '@db.internal:5432/shop'],
  ['always-auth=true\n_auth=', btoa(`shop:${random(13)}`), '\n'],
  ['{"auths": {"registry.test": {"auth": "', btoa(`shop:${random(14)}`), '"}}}'],
  ['{\\"auth\\":\\"', btoa(`shop:${random(15)}`), '\\"}'],
  ['mysql -u shop -p', 'swordfish', ' shop'],
  ['curl -s -u shop:', 'swordfish', ' localhost'],
  ['', pem('MI' + random(200)), '\n'],
  [pem('').slice(0, 32), 'MI' + random(80), '…'],
];

describe('secrets', () => {
  it.each(SECRETS)('replaces the one after %j, and only it', (before, secret, after) => {
    const result = redact(before + secret + after);
    expect(result).toHaveLength((before + secret + after).length);
    expect(result.startsWith(before) && result.endsWith(after)).toBe(true);
    expect(result).not.toContain(secret.length > 60 ? secret.slice(40, 52) : secret.slice(-8));
    expect(redact(result)).toBe(result);
  });

  it.each([
    'const token = tokens.next(); password: string; max_tokens=4096',
    'password = getPassword(user1)\nsecret = os.environ["SECRET"]',
    'DB_PASSWORD: string; PASSWORD: env.DB_PASSWORD, CACHE_KEY=dependencies-linux-main; the password is required',
    "MUST_PASS: Lint,Build {'MYSQL_PWD': password}",
    'API_KEY=$API_KEY TOKEN="${TOKEN}" PWD=/srv/shop',
    'if (token === other1234) self.token = request.token2',
    'interface Vault { privateKey: Uint8Array\n token: VerifiedAccessToken; }',
    'sign({ signingKey: readerPrivateKey, getToken: getIDTokenMock}); const secret = storedSecretValue;',
    'function renew(token: VerifiedAccessToken) { const oldToken: VerifiedAccessToken = token }',
    'task-list-item-checkbox-wrapper sk-learn-compatible-estimator npm_config_user_agent',
    '{"auth": "applicationDefault"} use_auth=requireAuthentication _auth=${NPM_AUTH}',
    'Bearer authentication, commit 3f2a9c1d5e7b4a6f8091a2b3c4d5e6f708192a3b',
    'git@github.com:a/b.git react@19.3.1 logo@2x.png a@example.com\\n@pytest.fixture',
    'src/home/banner/index.ts /home/runner/work /root/app',
  ])('leaves %j alone', (text) => expect(redact(text)).toBe(text));

  it('keeps the opening of a key, and tells two keys apart', () => {
    const [first, second, again] = redact(`${github} ${github.slice(0, -1)}Z ${github}`).split(' ');
    expect(first).toMatch(/^ghp_x{32}\w{4}$/);
    expect(again).toBe(first);
    expect(second).not.toBe(first);
  });

  it("does not follow a plain word that is a shell variable's default", () => {
    const { set, bare } = createRedactor().json({ set: 'echo ${DB_PASSWORD:-postgres}', bare: 'shop-postgres is up' });
    expect(set).not.toContain('postgres');
    expect(bare).toBe('shop-postgres is up');
  });

  it('follows a secret to where it stands bare or clipped', () => {
    const secret = random(20);
    const { bare, clipped, set } = createRedactor().json({
      bare: `login ${secret}`,
      clipped: `login ${secret.slice(0, 11)}…`,
      set: `API_TOKEN=${secret}`,
    });
    expect(bare).toBe(`login ${set.slice(10)}`);
    expect(clipped).toBe(`login ${set.slice(10, 21)}…`);
    expect(set).not.toContain(secret);
  });
});

describe('people', () => {
  it.each([
    '/home/marisol/shop/a.ts',
    'file:///Users/marisol/shop',
    'C:\\Users\\marisol\\shop',
    '"C:\\\\Users\\\\marisol\\\\shop"',
    '/mnt/c/Users/marisol',
    '\u001b[2m/home/marisol/shop',
    '~/.agent/projects/-Users-marisol-shop/a.jsonl',
    'drwxr-xr-x  5 marisol marisol 4096 Jan 1 src',
  ])('gives the account in %j one stand-in', (text) => {
    const name = redact('/home/marisol').slice(6);
    expect(name).toMatch(/^xxx\w{4}$/);
    expect(redact(text)).toBe(text.replaceAll('marisol', name));
  });

  it('follows the account of the working folder into other paths, and leaves it as a word', () => {
    const { cwd, text } = createRedactor().json({ text: 'github.com/mark/shop pytest.mark', cwd: '/home/mark/shop' });
    expect(text).toBe(`github.com/${cwd.split('/')[2]}/shop pytest.mark`);
    expect(cwd).not.toContain('mark');
    expect(redact(`${cwd.slice(0, 9)}…`)).toBe(`${cwd.slice(0, 9)}…`);
  });

  it('replaces names with spaces and in other scripts', () => {
    expect(redact('C:\\Users\\Ana María\\shop /home/田中/shop')).not.toMatch(/Ana|María|田中/);
  });

  it('replaces an address whatever its letter case', () => {
    const [first, second] = redact('Ana.Ruiz@shop.io \u001b[1mana.ruiz@shop.io').split(' \u001b[1m');
    expect(first).toMatch(/^xxx\.\w{4}@example\.com$/);
    expect(second).toBe(first);
  });
});

it('applies own patterns to text and keys, never to our own vocabulary', () => {
  const redactor = createRedactor({ patterns: ['result', 'order (?<value>\\d+)', 'x*'] });
  const json = redactor.json({ type: 'result', output: 'result of order 12345678', by: { 'a result': 1 } });
  expect(json.type).toBe('result');
  expect(json.output).toMatch(/^xx\w{4} of order 0000\d{4}$/);
  expect(Object.keys(json.by)).toEqual([`a ${json.output.slice(0, 6)}`]);
  expect(redactor.replacements()).toContainEqual(expect.objectContaining({ original: 'result', count: 2 }));
});

it('switches each kind off by itself', () => {
  const text = `${github} ana@shop.io /home/marisol`;
  expect(redact(text, { secrets: false, emails: false, homes: false })).toBe(text);
  expect(redact(text, { emails: false })).toMatch(/^ghp_x+\w+ ana@shop\.io \/home\/xxx/);
});

it('changes nothing the second time', () => {
  const piece = fc.constantFrom(...SECRETS.map((parts) => parts.join('')), 'ana@shop.io', '/home/al/x', 'plain');
  const texts = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(' and: '));
  fc.assert(
    fc.property(texts, (text) => void expect(redact(redact(text))).toBe(redact(text))),
    { seed: 1, numRuns: 100 },
  );
});

it('gets through long runs of every opening', () => {
  for (const run of [
    'a',
    'a.',
    'a@',
    'eyJ',
    'eyJ-',
    'token=',
    'sk-',
    '://a:',
    '/home/',
    'xoxb-',
    'curl ',
    'C:\\Users\\',
    ' ',
  ]) {
    expect(redact(`@ ${run.repeat(100_000 / run.length)} ${github}`)).not.toContain(github);
  }
});
