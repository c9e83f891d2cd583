import reactHooks from 'eslint-plugin-react-hooks';
import regexp from 'eslint-plugin-regexp';
import tseslint from 'typescript-eslint';

const base = ['model', 'loop'];
const readers = ['formats', 'evidence', 'mechanisms'];
const engine = [...base, ...readers, 'replay', 'labels'];
const portable = [...engine, 'judges', 'datasets'];

/** What each folder of lib/ may import. docs/architecture.md draws the same picture. */
const mayImport = {
  model: [],
  loop: [],
  formats: ['model'],
  evidence: base,
  mechanisms: base,
  replay: [...base, ...readers],
  labels: base,
  judges: engine,
  datasets: engine,
  workspace: portable,
  cli: portable,
  library: portable,
};

const forbid = (regex, message) => ({ regex, message });
const noNode = forbid('^node:', 'This code also runs in a browser.');
const noReact = forbid('^(react|react-dom|next|zustand)(/|$)', 'Only app/ and lib/workspace may use React.');
const noApp = forbid('^(@/|(\\.\\./)+)app/', 'lib/ never imports app/.');
const noAlias = forbid('^@/lib/', 'Inside lib/, import by relative path, so that the published types resolve.');
const noPackages = forbid('^[^.]', 'lib/loop has no dependencies.');

function layerRules(layer) {
  const barred = Object.keys(mayImport).filter((other) => other !== layer && !mayImport[layer].includes(other));
  const patterns = [noApp, noAlias, forbid(`^(\\.\\./)+(${barred.join('|')})(/|$)`, `Not a layer below lib/${layer}.`)];
  if (layer !== 'cli') patterns.push(noNode);
  if (layer !== 'workspace') patterns.push(noReact);
  if (layer === 'loop') patterns.push(noPackages);
  return {
    files: [`lib/${layer}/**`],
    ignores: ['**/*.test.ts', '**/testing/**'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

const pure = 'Take it as an argument: the same input must give the same result everywhere.';

export default tseslint.config(
  { ignores: ['.next', 'out', 'dist', 'fixtures', 'test-results', 'playwright-report', 'next-env.d.ts'] },
  tseslint.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] } },
  {
    files: ['{app,lib,scripts}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.{ts,tsx}', '**/testing/**'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    // Transcripts and the names of files are untrusted, so no pattern may take more than linear time.
    files: ['{app,lib}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.{ts,tsx}', '**/testing/**'],
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { report: 'potential', ignorePartial: false }],
    },
  },
  {
    files: ['app/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      // It warns about the React Compiler, which this app does not use.
      'react-hooks/incompatible-library': 'off',
      'no-restricted-imports': ['error', { patterns: [noNode, forbid('/lib/cli(/|$)', 'lib/cli is for Node only.')] }],
    },
  },
  Object.keys(mayImport).map(layerRules),
  {
    files: portable.map((layer) => `lib/${layer}/**`),
    ignores: ['**/*.test.ts', '**/testing/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'localStorage', 'indexedDB', 'process', 'Buffer'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: pure },
        { object: 'Math', property: 'random', message: pure },
        { object: 'performance', property: 'now', message: pure },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: pure },
      ],
    },
  },
);
