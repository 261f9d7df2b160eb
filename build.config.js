// Builds dist/. What goes where follows from a file's name:
//   harness/index.ts, cli/commands-main.ts, **/*.worker.ts ->  dist/lib/<name>.js       (Node, ES modules)
//   harness/cli/main.ts                                    ->  dist/lib/cli.js          (where the command starts)
//   harness/cli/precheck-main.ts                           ->  dist/lib/precheck.cjs    (run with a code cache)
//   harness/site/index.ts                                  ->  dist/lib/site.js         (loaded on first use)
//   harness/compile/process/main.ts                        ->  dist/compiler/           (the compiler's process)
//   harness/realm/child/main.ts                            ->  dist/sandbox/child.cjs   (the sandbox's process)
//   harness/realm/guest/main.ts, guest/library/*.ts        ->  dist/sandbox/<name>.js   (run in the realm)
//   harness/kinds/project-suite/child/main.ts, hooks/*.ts  ->  dist/runner/             (run with a real test runner)
//   **/*.browser.ts                                        ->  dist/browser/<name>.js   (run in a page)
//   harness/site/pages/main.tsx, main.css                  ->  dist/site/               (the site's pages)
//   harness/<folder>/assets/*.schema.json                  ->  dist/lib/<name>-validator.cjs
//   harness/<folder>/assets/**                             ->  dist/assets/<folder>/**  (copied)
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';

process.chdir(import.meta.dirname);

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const packages = Object.keys({ ...dependencies, ...peerDependencies });
const sources = readdirSync('harness', { recursive: true }).map((path) => `harness/${path.replaceAll('\\', '/')}`);

/** Entry points by output name: the given ones, and every source that matches the pattern. */
function entries(named, pattern) {
  const found = sources.filter((path) => pattern?.test(path)).map((path) => [basename(path, '.ts'), path]);
  return Object.fromEntries([...Object.entries(named), ...found].filter(([, path]) => existsSync(path)));
}

const bundle = (options) => build({ bundle: true, target: 'es2023', metafile: true, logLevel: 'warning', ...options });

/** The options for a Node program in one CommonJS file. */
const ONE_FILE = {
  platform: 'node',
  format: 'cjs',
  banner: { js: '"use strict";const ownUrl = require("node:url").pathToFileURL(__filename).href;' },
  define: { 'import.meta.url': 'ownUrl', 'import.meta.dirname': '__dirname' },
  legalComments: 'none',
};

/** The licences of the packages that were copied into a bundle. */
function thirdPartyNotices(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => path.match(/^[^:]*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
  });
}

/** Warns where another version of a package no longer has the text. The build then still works, but is slower. */
function replaced(source, pattern, replacement) {
  const changed = source.replace(pattern, replacement);
  if (changed === source) console.warn(`build.config.js: nothing matches ${pattern}. Adapt it to the package.`);
  return changed;
}

/** Makes ts-morph smaller and faster in the compiler's bundle. */
const lightTsMorph = {
  name: 'light-ts-morph',
  setup({ onResolve, onLoad }) {
    // Each `ts.name` goes through three getters, which takes a tenth of the compiler's time. A copy has none.
    const contents = `import { ts as original } from 'ts-morph';
      export { InMemoryFileSystemHost, Project } from 'ts-morph';
      export const ts = { ...original };`;
    onResolve({ filter: /^ts-morph$/, namespace: 'file' }, ({ path }) => ({ path, namespace: 'copy' }));
    onLoad({ filter: /./, namespace: 'copy' }, () => ({ contents, resolveDir: '.' }));
    onLoad({ filter: /ts-morph-common\.js$/ }, ({ path }) => {
      let source = readFileSync(path, 'utf8');
      // The standard library's text would be a quarter of the snapshot, so it goes to files of its own.
      source = replaced(source, /^const libFiles = \[[^]*?^ +}\];$/m, 'const libFiles = [];');
      // The order of a folder's files does not matter here, and a locale's data are slow to load.
      source = replaced(source, 'a.localeCompare(b, "en-us-u-kf-upper")', 'Number(a > b) - Number(a < b)');
      return { contents: source };
    });
  },
};

function writeStandardLibrary() {
  const { getLibFiles } = createRequire(import.meta.resolve('ts-morph'))('@ts-morph/common');
  mkdirSync('dist/compiler/standard-library');
  for (const { fileName, text } of getLibFiles()) writeFileSync(`dist/compiler/standard-library/${fileName}`, text);
}

/** esbuild leaves non-ASCII characters in regular expressions. With one, V8 holds the source in twice the memory. */
function escapeNonAscii(file) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

/** These files are too large to digest at every start, just to learn whether they have changed. */
function writeDigest(name, files) {
  const hash = files.reduce((soFar, file) => soFar.update(readFileSync(`dist/${file}`)), createHash('sha256'));
  writeFileSync(`dist/lib/${name}.digest`, hash.digest('hex'));
}

for (const folder of ['lib', 'compiler', 'sandbox', 'runner', 'browser', 'site', 'assets'])
  rmSync(`dist/${folder}`, { recursive: true, force: true });

const builds = await Promise.all([
  bundle({
    entryPoints: entries(
      { index: 'harness/index.ts', 'commands-main': 'harness/cli/commands-main.ts', site: 'harness/site/index.ts' },
      /\.worker\.ts$/,
    ),
    outdir: 'dist/lib',
    platform: 'node',
    format: 'esm',
    splitting: true,
    mainFields: ['module', 'main'],
    // What is used of any other package is bundled, so that a kit does not have to install that package.
    external: packages,
  }),
  // This shares no chunk with the others, so that Node has only one file to load before a precheck starts.
  bundle({
    entryPoints: ['harness/cli/main.ts'],
    outfile: 'dist/lib/cli.js',
    platform: 'node',
    format: 'esm',
    external: ['./commands-main.js'],
  }),
  bundle({
    ...ONE_FILE,
    entryPoints: ['harness/cli/precheck-main.ts'],
    outfile: 'dist/lib/precheck.cjs',
    mainFields: ['module', 'main'],
    external: packages.filter((name) => name !== 'yargs'),
    // A script that has a code cache cannot use `import()`, so that becomes `require`.
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
  }),
  // A startup snapshot can be made only from one CommonJS file, so this holds ts-morph too.
  bundle({
    ...ONE_FILE,
    entryPoints: ['harness/compile/process/main.ts'],
    outfile: 'dist/compiler/compiler.cjs',
    plugins: [lightTsMorph],
    minify: true,
  }),
  bundle({
    entryPoints: entries({ child: 'harness/realm/child/main.ts' }),
    outdir: 'dist/sandbox',
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    format: 'cjs',
  }),
  bundle({
    entryPoints: entries({ guest: 'harness/realm/guest/main.ts' }, /guest\/library\/[^/]+\.ts$/),
    outdir: 'dist/sandbox',
    platform: 'browser',
    // Each is the body of a function that returns the bundle's default export.
    format: 'iife',
    globalName: 'bundle',
    banner: { js: '"use strict";' },
    footer: { js: 'return bundle.default;' },
    minifyWhitespace: true,
  }),
  bundle({
    entryPoints: entries({ main: 'harness/kinds/project-suite/child/main.ts' }, /child\/hooks\/(node|vitest)-.*\.ts$/),
    outdir: 'dist/runner',
    outExtension: { '.js': '.mjs' },
    platform: 'node',
    format: 'esm',
    external: ['vitest'],
  }),
  bundle({
    entryPoints: entries({}, /child\/hooks\/(jest|mocha)-.*\.ts$/),
    outdir: 'dist/runner',
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    format: 'cjs',
    // Before version 27, Jest cannot load a module as `node:fs`.
    supported: { 'node-colon-prefix-require': false },
    // Both runners want a reporter to be the module itself.
    footer: { js: 'module.exports = module.exports.default;' },
  }),
  bundle({ entryPoints: entries({}, /\.browser\.ts$/), outdir: 'dist/browser', platform: 'browser', minify: true }),
  bundle({
    entryPoints: ['harness/site/pages/main.tsx', 'harness/site/pages/main.css'],
    outdir: 'dist/site',
    platform: 'browser',
    format: 'esm',
    splitting: true,
    minify: true,
  }),
]);

escapeNonAscii('dist/compiler/compiler.cjs');
escapeNonAscii('dist/lib/precheck.cjs');
writeStandardLibrary();
for (const folder of sources.filter((path) => /^harness\/[^/]+\/assets$/.test(path))) {
  cpSync(folder, `dist/assets/${folder.split('/')[1]}`, { recursive: true });
}
// Loading ajv and compiling the schemas at run time would take a fifth of a precheck's time.
const ajv = new Ajv({ strict: false, allErrors: true, verbose: true, messages: false, code: { source: true } });
for (const file of sources.filter((path) => /^harness\/[^/]+\/assets\/[^/]+\.schema\.json$/.test(path))) {
  const validate = ajv.compile(JSON.parse(readFileSync(file, 'utf8')));
  const stdin = { contents: standaloneCode(ajv, validate), resolveDir: '.' };
  const outfile = `dist/lib/${basename(file, '.schema.json')}-validator.cjs`;
  builds.push(await bundle({ stdin, outfile, format: 'cjs', minify: true }));
}
writeDigest('compiler', [
  'compiler/compiler.cjs',
  ...readdirSync('dist/assets/compile').map((name) => `assets/compile/${name}`),
]);
writeDigest('precheck', ['lib/precheck.cjs']);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(builds).join('\n\n'));

if (process.argv.includes('--types')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const flags = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  execFileSync(process.execPath, [tsc, ...flags], { stdio: 'inherit' });
}
