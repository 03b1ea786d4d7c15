import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The protocol, and the logic on its types that every process and page shares. */
const SHARED = ['protocol', 'requests', 'wording'];
const FOUNDATION = [...SHARED, 'numeric', 'query', 'ipc', 'drawing', 'packing', 'paths'];
const DOMAIN = ['corpus', 'analysis', 'store', 'export'];
const LAYERS = [...FOUNDATION, ...DOMAIN, 'project', 'cli'];

/** Libraries that only the folders granted them below may import. */
const CONFINED = {
  sqlite: { regex: '^(better-sqlite3|node:sqlite)', message: 'SQL lives in app/store.' },
  tfjs: { regex: '^@tensorflow/', message: 'TensorFlow.js lives in app/analysis/prediction.' },
  sigma: { regex: '^(sigma($|/)|@sigma/)', message: 'Sigma lives in renderer/map.' },
  electron: { regex: '^electron($|/)', message: 'Electron lives in main.' },
  node: { regex: '^node:', message: 'This code also runs in a sandboxed page, where there is no Node.' },
};

/** What each folder may import: layers of app/, and confined libraries. A later row overrides an earlier one. */
const IMPORTS = {
  'app/protocol': [],
  'app/requests': ['protocol'],
  'app/wording': ['protocol', 'requests'],
  'app/query': SHARED,
  'app/ipc': ['protocol'],
  'app/drawing': SHARED,
  'app/numeric': ['node'],
  'app/packing': ['protocol', 'node'],
  'app/paths': ['protocol', 'node'],
  'app/corpus': [...FOUNDATION, 'node'],
  'app/analysis': [...FOUNDATION, 'node'],
  'app/analysis/prediction': [...FOUNDATION, 'node', 'tfjs'],
  'app/store': [...FOUNDATION, 'node', 'sqlite'],
  'app/export': [...FOUNDATION, 'node'],
  'app/project': [...FOUNDATION, ...DOMAIN, 'node'],
  'app/cli': [...SHARED, 'ipc', 'paths', 'query', 'project', 'node'],
  main: [...SHARED, 'ipc', 'paths', 'node', 'electron'],
  'main/utility': [...SHARED, 'ipc', 'project', 'node', 'electron'],
  // The hidden page runs the one model of app/analysis/prediction on WebGPU.
  'main/gpu-page': [...FOUNDATION, 'analysis'],
  renderer: [...SHARED, 'query', 'drawing'],
  'renderer/map': [...SHARED, 'drawing', 'sigma'],
};

function importRules(folder, allowed) {
  const [root, ownLayer] = folder.split('/');
  const closed = LAYERS.filter((layer) => layer !== ownLayer && !allowed.includes(layer));
  const outside = ['main', 'renderer', 'scripts', 'test'].filter((other) => other !== root);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${root === 'app' ? '(app/)?' : 'app/'}(${closed.join('|')})|${outside.join('|')})/`,
      message: `${folder} may not import this layer.`,
    },
    ...Object.entries(CONFINED)
      .filter(([name]) => !allowed.includes(name))
      .map(([, pattern]) => pattern),
  ];
  // no-restricted-imports does not look at import().
  const lazyImports = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
    message,
  }));
  return {
    files: [`${folder}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', ...lazyImports],
    },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'release', 'test-results', 'app/numeric/assembly']),
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  svelte.configs.recommended,
  svelte.configs.prettier,
  {
    languageOptions: {
      globals: globals.node,
      parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { ignoreRestSiblings: true, ignoreUsingDeclarations: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['renderer/**', 'main/gpu-page/**'],
    languageOptions: {
      globals: globals.browser,
      parserOptions: { project: 'tsconfig.browser.json' },
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    // svelte-check knows the types that the first cannot see; the second misreads {@render …}.
    rules: { 'no-undef': 'off', '@typescript-eslint/no-confusing-void-expression': 'off' },
  },
  {
    // Only svelte-check can see the types of other components. Here they would be any, and take minutes to work out.
    files: ['**/*.svelte'],
    extends: [typescript.configs.disableTypeChecked],
  },
  Object.entries(IMPORTS).map(([folder, allowed]) => importRules(folder, allowed)),
  {
    files: ['test/**', 'scripts/screenshots.ts', '**/*.js', '*.config.ts'],
    extends: [typescript.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
    },
  },
);
