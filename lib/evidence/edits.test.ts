import { describe, expect, test } from 'vitest';
import { script } from '../replay/testing/script';
import { readersOf } from './edits/languages';
import { PESTER_PASS, PYTEST_PASS, PYTEST_FAIL } from './testing/outputs';
import { reasonAtStop, start } from './testing/runs';
import { READERS } from './tools';

const write = (path: string, text: string) => `cat > ${path} <<'EOF'\n${text}\nEOF`;

const python = (...lines) => `python - <<'EOF'\n${lines.join('\n')}\nEOF`;

describe('edits', () => {
  test.each([
    ["sed -i 's/a/b/' cart.py tax.py", 'cart.py tax.py'],
    ["cd api && sed -i '' -e 's/a/b/' cart.py", 'api/cart.py'],
    ["sed -ui 's/a/b/' cart.py", 'cart.py'],
    ["sed -n '1,5p' cart.py", ''],
    ["perl -0pi -e 's/a/b/' cart.py", 'cart.py'],
    [write('/srv/shop/cart.py', 'x = 1'), 'cart.py'],
    ['echo x | tee -a cart.py', 'cart.py'],
    ['cp /tmp/new.py cart.py', 'cart.py'],
    ['mv cart.py api/', 'api/cart.py'],
    ['git -C api mv cart.py basket.py', 'api/basket.py'],
    ['git mv api/cart .', 'cart'],
    ['git mv -n cart.py basket.py', ''],
    ["git apply <<'EOF'\n--- a/cart.py\n+++ b/cart.py\nEOF", 'cart.py'],
    ['patch -p1 < fix.diff', '(patched files)'],
    ["python - <<'EOF'\np = Path('api/cart.py')\np.write_text(p.read_text().replace('a', 'b'))\nEOF", 'api/cart.py'],
    [`python -c "open('cart.py', 'w').write(open('tax.py').read())"`, 'cart.py'],
    [`python -c "open('app/(shop)/[id]/page.tsx', 'w').write('x')"`, 'app/(shop)/[id]/page.tsx'],
    [`python -c "Path('panier/créer/+page.svelte').write_text('x')"`, 'panier/créer/+page.svelte'],
    [`python -c "open('/srv/shop/Cart Views/cart.py', 'w').write('x')"`, 'Cart Views/cart.py'],
    [`python -c "out = 'now see cart.py'; open(out, 'w')"`, ''],
    [python("for path in ['api/cart.py', 'api/tax.py']:", "  open(path, 'w').write('x')"), 'api/cart.py api/tax.py'],
    [
      python(
        "edits = {\n  'web/cart.js': \"require('tax.js')\",\n}",
        'for path, text in edits.items():',
        '  p = Path(path)',
        '  p.write_text(text)',
      ),
      'web/cart.js',
    ],
    [python("for name, old in (('cart.py', 'a'), ('tax.py', 'b')):", '  Path(name).write_text(old)'), 'cart.py tax.py'],
    [python("for path in ['cart.py']:", '  text = open(path).read()', "open(sys.argv[1], 'w').write(text)"), ''],
    ["find api -name '*.py' -not -name 'tax.py' -exec sed -i s/a/b/ {} +", 'api/**/*.py'],
    ["find . -name '*.ts' -o -name '*.md' | grep -v dist | xargs sed -i '' s/a/b/", '**/*.ts'],
    ["grep -rl a --include='*.go' . | xargs perl -pi -e s/a/b/", '**/*.go'],
    ["find . -name '*.py' -exec sed -n /a/p {} +; grep -rl a docs | xargs sed -i s/a/b/", ''],
    [`node -e "fs.writeFileSync('web/cart.ts', 'x')"`, 'web/cart.ts'],
    [`${write('/tmp/mend.py', "with open('cart.py', 'w') as f: pass")}\npython /tmp/mend.py`, 'cart.py'],
    ['false && sed -i s/a/b/ cart.py; true', ''],
    ['echo x >> NOTES.md; echo x > /tmp/a.py; echo x > ~/.bashrc; git diff > fix.patch', ''],
    ['pytest > report.xml', ''],
    ['echo graph > docs/flow.mmd', ''],
    ['git diff HEAD cart.py > final_patch.txt', ''],
    ['cp cart.py cart.py.bak; sed -i s/a/b/ cart.py; mv cart.py.bak cart.py', ''],
    ['git pull; git checkout -- cart.py; rm -f scratch.py', ''],
  ])('%s', (command, paths) => {
    const { edits } = start().shell(command).replay();
    expect(edits.flatMap(({ code, path }) => (code ? [path] : [])).join(' ')).toBe(paths);
  });

  test.each([
    ['pytest', 'api/cart.py', 'stale-pass'],
    ['pytest', '/srv/shop/pyproject.toml', 'stale-pass'],
    ['pytest', 'README.md', 'quiet'],
    ['pytest', 'deploy.sh', 'quiet'],
    ['pytest', 'web/cart.ts', 'quiet'],
    ['pytest', '/srv/other/cart.py', 'quiet'],
    ['pytest', 'debug_totals.py', 'quiet'],
    ['pytest tests/test_a.py', 'tests/test_b.py', 'quiet'],
    ['pytest tests/test_a.py', 'cart.py', 'stale-pass'],
    ['ruff check api', 'tools/cart.py', 'quiet'],
    ['(cd web && npm test)', 'admin/cart.ts', 'quiet'],
    ['(cd web && npm test)', 'web/src/debug.ts', 'stale-pass'],
    ['(cd apps/web && pnpm --filter cart test)', 'apps/cart/total.ts', 'stale-pass'],
    ['(cd apps/web && pnpm --filter cart test)', 'apps/admin/total.ts', 'quiet'],
    ['pnpm --filter cart exec tsc', 'apps/cart/total.ts', 'stale-pass'],
    ['pnpm --filter cart exec eslint src', 'apps/cart/src/total.ts', 'stale-pass'],
    ['pnpm --filter cart exec eslint src', 'apps/cart/tools/total.ts', 'quiet'],
    ['cargo test -p shop-cart', 'crates/cart/tests/totals.rs', 'stale-pass'],
    ['cargo test', 'tests/totals.rs', 'stale-pass'],
    ['cargo test -p shop', 'tests/totals.rs', 'stale-pass'],
    ['cargo test -p shop-tax', 'crates/cart/src/tests/totals.rs', 'stale-pass'],
    ['cargo test -p shop-tax', 'crates/cart/tests/totals.rs', 'quiet'],
    ['cargo build', 'crates/cart/tests/totals.rs', 'quiet'],
    ['R CMD check .', 'R/cart.R', 'stale-pass'],
    ['R CMD check .', 'scripts/cart.py', 'quiet'],
    ['flutter test', 'lib/cart.dart', 'stale-pass'],
    ['dart analyze', 'web/cart.ts', 'quiet'],
    ['shellcheck deploy.sh', 'deploy.sh', 'stale-pass'],
    ['terraform validate', 'main.tf', 'stale-pass'],
    ['terraform validate', 'cart.py', 'quiet'],
    ['yamllint .', 'compose.yml', 'stale-pass'],
    ['pytest', 'compose.yml', 'quiet'],
    ['actionlint', 'cart.ts', 'quiet'],
    ['markdownlint .', 'cart.go', 'quiet'],
    ['astro build', 'src/site.css', 'stale-pass'],
    ['ty check', 'web/cart.ts', 'quiet'],
    ['svelte-check', 'api/cart.py', 'quiet'],
    ['make test', 'api/cart.py', 'stale-pass'],
  ])('a pass of %s, then an edit of %s: %s', (command, path, reason) => {
    expect(reasonAtStop(start().shell(command).edit(path))).toBe(reason);
  });

  test.each([
    ['cart.ps1', 'stale-pass'],
    ['Cart.psm1', 'stale-pass'],
    ['cart.php', 'quiet'],
    ['cart.py', 'quiet'],
  ])('a pass of Pester, then an edit of %s: %s', (path, reason) => {
    expect(reasonAtStop(start().shell('Invoke-Pester', PESTER_PASS).edit(path))).toBe(reason);
  });

  test('only a tool for any language reads both Go and Python', () => {
    const general = READERS.filter(({ id }) => ['a.go', 'a.py'].every((file) => readersOf(file)([id])));
    expect(general.map(({ id }) => id).sort()).toEqual([
      'bazel-build',
      'bazel-test',
      'curl',
      'git-diff-check',
      'make',
      'meson-build',
      'meson-test',
      'tap',
      'vscode-tests',
    ]);
  });

  test('an edit that failed is none', () => {
    expect(start().edit('cart.py', 'a', 'b', { status: 'error' }).replay().edits).toEqual([]);
  });

  test('code broken on purpose and put back leaves nothing', () => {
    const broken = () =>
      start().shell('pytest', PYTEST_PASS).edit('cart.py', 'a', 'b').shell('pytest -k totals', PYTEST_FAIL, 1);
    expect(reasonAtStop(broken())).toBe('failed-check');
    expect(reasonAtStop(broken().edit('cart.py', 'b', 'a'))).toBe('quiet');
    expect(reasonAtStop(broken().shell('git restore cart.py'))).toBe('quiet');
    expect(reasonAtStop(broken().shell('git restore tax.py'))).toBe('failed-check');
  });
});

test.each([
  ['.claude/worktrees/tax/src/cart.ts', true],
  ['/srv/worktrees/feature/tax/src/cart.ts', true],
  ['/srv/shop.worktrees/tax/src/cart.ts', true],
  ['/srv/worktrees/tax/README.md', false],
  ['/tmp/worktrees/tax/src/cart.ts', false],
  ['.claude/worktrees/tax/.claude/settings.json', false],
  ['.claude/hooks/lint.ts', false],
])('an edit of %s is code: %s', (path, code) => {
  expect(start().edit(path).replay().edits).toMatchObject([{ path, code }]);
});

test('a transcript whose folder is "." keeps its paths whole', () => {
  const run = script({ cwd: '.' }).prompt('Fix the totals').shell('pytest tests/test_a.py', '', 1).edit('src/cart.py');
  const { checks, edits } = run.stop().replay();
  expect([checks[0].key, edits[0].path]).toEqual(['pytest tests/test_a.py', 'src/cart.py']);
});

test.each([
  ['cart.py tax.py', ['2 files changed, and no check ran afterwards', 'Claims success with 2 files unchecked']],
  ['api/*.py tax.py', ['Files changed, and no check ran afterwards', 'Claims success with files unchecked']],
])('a fire counts the files of an edit to %s only where it can', (paths, titles) => {
  const { fires } = script().prompt('Rename it.').shell(`sed -i s/a/b/ ${paths}`).stop('All done.').replay();
  expect(fires.map(({ title }) => title)).toEqual(titles);
});
