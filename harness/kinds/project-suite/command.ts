// Reads how a project starts its runner from the test script of its package.json.
import { parseArgs } from 'node:util';
import { parse as parseJsonc } from 'jsonc-parser';
import { withImportedFiles } from '../../model/imports.js';
import { baseName } from '../../model/resolve-import.js';
import type { RunnerName } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import type { RunnerCommand } from './types.js';

interface Manifest {
  scripts?: Record<string, string>;
  jest?: unknown;
  babel?: unknown;
  mocha?: unknown;
}

/**
 * The options that change how a test runs, each with its short form. One that starts with `=` takes no value. Any other
 * option only chooses files or reports, which is Seedmark's job.
 */
const OPTIONS: Record<RunnerName, string> = {
  vitest: 'config,c environment mode pool testTimeout =globals =dom',
  jest: 'config,c env testEnvironment preset rootDir setupFiles setupFilesAfterEnv testTimeout testMatch testRegex transform',
  mocha: 'config require,r file import loader node-option,n timeout,t ui,u retries',
  node: 'import require,r loader conditions env-file',
};

const COMMANDS: Record<RunnerName, RegExp> = {
  vitest: /\bvitest\b/,
  jest: /\b(jest|react-scripts test)\b/,
  mocha: /\b_?mocha\b/,
  node: /\s--test\b/,
};

const NODE_FLAG = /^--(experimental-(?!test-coverage)|no-warnings|expose-gc|enable-source-maps)/;

function wordsOf(command: string): string[] {
  const words = command.match(/(?:[^\s'"]+|'[^']*'|"[^"]*")+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}

function flagsIn(words: string[], runner: RunnerName): string[] {
  const options = Object.fromEntries(
    OPTIONS[runner].split(' ').map((option) => {
      const [name = '', short] = option.replace('=', '').split(',');
      const type = option.startsWith('=') ? ('boolean' as const) : ('string' as const);
      return [name, { type, ...(short && { short }) }];
    }),
  );
  return parseArgs({ args: words, options, strict: false, tokens: true }).tokens.flatMap((token) =>
    token.kind === 'option' && Object.hasOwn(options, token.name)
      ? `--${token.name}${token.value === undefined ? '' : `=${token.value}`}`
      : [],
  );
}

export const isModuleJs = ({ path, text }: SourceFile): boolean =>
  /\.m?js$/.test(path) && /^(import|export)\s/m.test(text);

/** A project with no settings for its runner gets those that its suites plainly need, from the packages that it has. */
function defaultFlags(runner: RunnerName, suites: SourceFile[], packages: ReadonlyMap<string, string>): string[] {
  const isTypeScript = suites.some(({ path }) => /\.[cm]?tsx?$/.test(path));
  const usesDom = suites.some(({ text }) => text.includes('@testing-library/'));
  const when = (condition: boolean, flag: string): string[] => (condition ? [flag] : []);
  if (runner === 'vitest') return ['--globals', ...when(usesDom && packages.has('jsdom'), '--environment=jsdom')];
  if (runner !== 'jest') return when(isTypeScript && packages.has('tsx'), '--import=tsx');
  return [
    ...when(isTypeScript && packages.has('ts-jest'), '--preset=ts-jest'),
    ...when(usesDom && packages.has('jest-environment-jsdom'), '--env=jsdom'),
  ];
}

const SETTINGS_FILES: Record<RunnerName, RegExp> = {
  vitest: /^vite(st)?\.(config|workspace)\./,
  jest: /^(jest\.config\.|babel\.config\.|\.babelrc)/,
  mocha: /^\.mocharc\./,
  node: /^node\.config\.json$/,
};

/** mocha loads every file of `test/`, so one that has no tests can set globals and hooks for the others. */
export const isMochaSetUp = ({ path, text }: SourceFile): boolean =>
  /^test\/[^/]+\.[cm]?js$/.test(path) &&
  /^(global(This)?\.\w+ *=|(before|after)(Each)?\()/m.test(text) &&
  !/\b(describe|it)\(/.test(text);

export function readCommand(
  runner: RunnerName,
  configuration: SourceFile[],
  suites: SourceFile[],
  packages: ReadonlyMap<string, string>,
): RunnerCommand {
  const manifest = (parseJsonc(configuration.find(({ path }) => path === 'package.json')?.text ?? '') ??
    {}) as Manifest;
  const { test = '', ...others } = manifest.scripts ?? {};
  const commands = [test, ...Object.values(others)].flatMap((script) => String(script).split(/&&|\|\||;/));
  const command = commands.find((one) => COMMANDS[runner].test(one)) ?? '';
  const words = wordsOf(command);
  const usesReactScripts = runner === 'jest' && command.includes('react-scripts');
  const nodeFlags = words.filter((word) => NODE_FLAG.test(word));
  const flags = [...(words.includes('tsx') && runner === 'node' ? ['--import=tsx'] : []), ...flagsIn(words, runner)];
  const hasSettings =
    flags.length > 0 ||
    usesReactScripts ||
    configuration.some(({ path }) => SETTINGS_FILES[runner].test(baseName(path))) ||
    (runner === 'jest' ? (manifest.jest ?? manifest.babel) : runner === 'mocha' && manifest.mocha);
  // Without Babel, Jest loads ES modules only behind a flag of Node's.
  const needsModules = runner === 'jest' && !hasSettings && suites.some(isModuleJs);
  const assignments = words.flatMap((word) => {
    const [, name, value] = /^([A-Z_][A-Z\d_]*)=(.*)$/.exec(word) ?? [];
    return name === undefined || value === undefined ? [] : [[name, value.replace(/\$NODE_OPTIONS\b/, '')] as const];
  });
  const imported = withImportedFiles(
    suites.map(({ path }) => path),
    [...suites, ...configuration],
  );
  const setUp =
    runner === 'mocha' ? configuration.filter((file) => isMochaSetUp(file) && !imported.has(file.path)) : [];
  // A script that compiles before it tests names no loader, and Seedmark runs no script.
  const needsLoader = (runner === 'mocha' || runner === 'node') && /\btsc\b(?! --noEmit)/.test(String(test));
  return {
    runner,
    flags: [
      ...flags,
      ...(hasSettings && !needsLoader ? [] : defaultFlags(runner, suites, packages)),
      ...setUp.map(({ path }) => `--file=${path}`),
    ],
    nodeFlags: [...nodeFlags, ...(needsModules ? ['--experimental-vm-modules'] : [])],
    env: Object.fromEntries(assignments),
    usesReactScripts,
  };
}
