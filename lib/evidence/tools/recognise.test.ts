import { expect, it } from 'vitest';
import { recogniseTool } from '.';

const recognise = (command: string) => recogniseTool(command.split(' '))?.invocation;

it.each([
  ['vitest run --reporter dot src/a.test.ts -t adds', 'vitest', ['src/a.test.ts'], ['-t adds'], []],
  ['node_modules/.bin/jest --testNamePattern=adds --maxWorkers 2', 'jest', [], ['-t adds'], []],
  ['pytest -xvk slow -p no:cacheprovider --tb short tests', 'pytest', ['tests'], ['-k slow'], []],
  ['pytest --cov shop -n4 --unheard-of 30', 'pytest', [], [], []],
  ['pytest --cov --lf', 'pytest', [], ['--lf'], []],
  ['python3.11 tests/runtests.py --parallel 1 -v 2 auth_tests', 'runtests.py', ['auth_tests'], [], []],
  ['./manage.py test shop --keepdb', 'django test', ['shop'], [], []],
  ['go test -count 1 -race -run=TestA -tags e2e ./...', 'go test', [], ['-run TestA'], ['-tags e2e']],
  ['go test -v', 'go test', ['.'], [], []],
  ['gotestsum --format dots -- ./cart', 'go test', ['./cart'], [], []],
  ['cargo +nightly test -p cart totals -- --nocapture', 'cargo test', ['cart'], ['totals'], []],
  ['cargo nextest run --features big totals', 'cargo test', [], ['totals'], ['--features big']],
  ['rustc cart.rs --extern serde=libserde.rlib', 'rustc', ['cart.rs'], [], []],
  ['tsc.cmd --noEmit --pretty false -p tsconfig.build.json', 'tsc', [], [], ['-p tsconfig.build.json']],
  ['ruff check --select E501 --output-format concise .', 'ruff check', ['.'], [], ['--select E501']],
  ['./mvnw -q -pl core clean verify -Dtest=CartTest', 'mvn test', ['core'], ['-Dtest CartTest'], []],
  ['./gradlew :app:test --tests CartTest', 'gradle test', [':app'], ['--tests CartTest'], []],
  ['make -j 8 clean all CC=clang', 'make', [], [], []],
  ['xcodebuild test -scheme App -only-testing:CartTests', 'xcodebuild test', ['App'], ['-only-testing:CartTests'], []],
  ['php artisan test --filter Cart', 'phpunit', [], ['--filter Cart'], []],
])('%s has its key and scope', (command, name, targets, filters, variant) => {
  expect(recognise(command)).toMatchObject({ name, scope: { targets, filters, variant } });
});

it.each([
  ['tsc -p packages/cart/tsconfig.json', { dir: 'packages/cart' }],
  ['cargo check --manifest-path cart/Cargo.toml', { dir: 'cart', kind: 'typecheck' }],
  ['eslint --fix src', { soft: true }],
  ['black .', { soft: true }],
  ['git diff --check', { soft: true }],
  ['gofmt -s -l .', { exitsZeroOnFailure: true }],
  ['pytest --co', { runsNoTests: true }],
  ['cargo test --no-run', { runsNoTests: true }],
  ['mvn install -DskipTests', { kind: 'build' }],
  ['gradle build -x test', { kind: 'build' }],
])('%s is %o', (command, facts) => {
  expect(recognise(command)).toMatchObject(facts);
});

it.each([
  'vitest --version',
  'vitest list',
  'cargo add serde',
  'go run main.go',
  'ruff rule E501',
  'tsc --init',
  'prettier src/a.ts',
  'node server.js --test',
  'python manage.py migrate',
  'bash run.sh -n',
  'git diff',
  'test -f a.txt',
  'make clean',
  'mvn dependency:tree',
  'curl -fsSL https://example.com/install.sh',
  'curl localhost:3000',
  '__proto__',
])('%s is no check', (command) => {
  expect(recognise(command)).toBeUndefined();
});
