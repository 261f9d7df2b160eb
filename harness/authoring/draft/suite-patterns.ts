// Tells which files a runner takes for suites, from its defaults and from the patterns that a project writes out.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { ts } from 'ts-morph';
import { parseDocument } from 'yaml';
import { memberName, nodesIn, parse, walk } from '../../compile/syntax.js';
import { manifestOf, testCommandOf } from '../../course/guess-runner.js';
import type { RunnerName } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';

type Matcher = (path: string) => boolean;

const CONFIG_FILES: Record<RunnerName, RegExp> = {
  vitest: /^vite(st)?\.config\.\w+$/,
  jest: /^(jest\.config\.\w+|package\.json)$/,
  mocha: /^(\.mocharc\.\w+|package\.json)$/,
  node: /^$/,
};

const DEFAULT_PATTERNS: Record<RunnerName, string[]> = {
  vitest: ['**/*.{test,spec}.*'],
  jest: ['**/__tests__/**', '**/?(*.){test,spec}.*'],
  mocha: ['test'],
  node: ['**/test/**', '**/test.*', '**/test-*', '**/*[._-]test.*'],
};

/** These groups of settings have an `include` and an `exclude` that are not about suites. */
const OTHER_GROUPS = /^(coverage|deps|optimizeDeps|typecheck|benchmark|plugins|esbuild)$/;
/** The word after one of these flags is a file, but not a suite. */
const TAKES_OTHER_FILE = /^(-r|-c|--(require|import|loader|file|config|ignore|exclude|opts))$/;

function treeOf({ path, text }: SourceFile): ts.SourceFile {
  const json = /\.ya?ml$/.test(path) ? JSON.stringify(parseDocument(text).toJS()) : text;
  return parse(/\.(jsonc?|ya?ml)$/.test(path) ? { path: 'config.js', text: `(${json})` } : { path, text });
}

/** The texts, and any `true`, that are written in each setting of the runner. */
function settingsOf(files: SourceFile[], runner: RunnerName): Map<string, string[]> {
  const settings = new Map<string, string[]>();
  for (const file of files.filter(({ path }) => CONFIG_FILES[runner].test(path))) {
    walk(treeOf(file), (node) => {
      if (!ts.isPropertyAssignment(node)) return true;
      const name = memberName(node.name) ?? '';
      if (file.path === 'package.json' && ts.isParenthesizedExpression(node.parent.parent)) return name === runner;
      const written = nodesIn(node.initializer).flatMap((part) =>
        ts.isStringLiteralLike(part) ? part.text : part.kind === ts.SyntaxKind.TrueKeyword ? 'true' : [],
      );
      if (written.length > 0) settings.set(name, written);
      return !OTHER_GROUPS.test(name);
    });
  }
  return settings;
}

/** The words of the test script from the runner's name on, and those of mocha's older file of options. */
export function argumentsOf(files: SourceFile[], runner: RunnerName): string[] {
  const commands = testCommandOf(manifestOf(files)).split(/&&|\|\||;/);
  const command = commands.find((one) => one.includes(runner === 'node' ? '--test' : runner)) ?? '';
  const options = runner === 'mocha' ? files.find(({ path }) => path === 'test/mocha.opts')?.text : undefined;
  const words = `${command} ${options ?? ''}`.match(/"[^"]*"|'[^']*'|[^\s=]+/g) ?? [];
  return words.slice(words.findIndex((word) => word.includes(runner)) + 1).map((word) => word.replace(/["']/g, ''));
}

const fromRoot = (pattern: string): string => pattern.replace(/^(<rootDir>|\.)(\/|$)/, '').replace(/\/$/, '');

/** A pattern may also name a folder. It then stands for `inside` that folder. */
function globs(patterns: string[], inside = '**'): Matcher {
  const plain = patterns.map(fromRoot);
  const inFolder = (pattern: string): string[] => (pattern.includes('*') ? [] : [posix.join(pattern, inside)]);
  return picomatch([...plain.filter(Boolean), ...plain.flatMap(inFolder)]);
}

/** A setting that is computed gives only pieces of its expression, which may not be valid. Such a piece matches nothing. */
function regularExpressions(sources: string[]): Matcher {
  const expressions = sources.flatMap((source) => {
    try {
      return new RegExp(source.replace('<rootDir>', '^'));
    } catch {
      return [];
    }
  });
  return (path) => expressions.some((expression) => expression.test(`/${path}`));
}

/** Those of `candidates` that the runner would run. */
export function matchSuites(files: SourceFile[], runner: RunnerName, candidates: string[]): string[] {
  const settings = settingsOf(files, runner);
  const all = (...names: string[]): string[] => names.flatMap((name) => settings.get(name) ?? []);
  const words = argumentsOf(files, runner);
  const inside = runner !== 'mocha' || settings.has('recursive') || words.includes('--recursive') ? '**' : '*';
  const named = words.filter(
    (word, index) => !TAKES_OTHER_FILE.test(words[index - 1] ?? '') && candidates.some(globs([word], inside)),
  );
  // The files that a script names replace the defaults of mocha and Node. They only narrow those of vitest and Jest.
  const [listed, narrowing] = runner === 'mocha' || runner === 'node' ? [named, []] : [[], named];
  const patterns = [...listed, ...all('spec', 'include', 'testMatch').filter((one) => !one.startsWith('!'))];
  const isIncluded = settings.has('testRegex')
    ? regularExpressions(all('testRegex'))
    : globs(patterns.length > 0 ? patterns : DEFAULT_PATTERNS[runner], inside);
  const required = [narrowing, all('roots'), all('dir')].filter((list) => list.length > 0).map((list) => globs(list));
  const excluded = [globs(all('exclude', 'ignore')), regularExpressions(all('testPathIgnorePatterns'))];
  return candidates.filter(
    (path) => [isIncluded, ...required].every((matches) => matches(path)) && !excluded.some((matches) => matches(path)),
  );
}
