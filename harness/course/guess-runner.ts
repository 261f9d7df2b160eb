// Tells from a project's files which test runner its suites were written for.
import { parse } from 'jsonc-parser';
import { importsOf } from '../model/imports.js';
import type { RunnerName } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';

export const RUNNER_TITLES = { vitest: 'vitest', jest: 'Jest', mocha: 'mocha', node: 'node:test' } as const;

/** The parts of a package.json that say how it is tested. */
export interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export function manifestOf(files: SourceFile[]): Manifest {
  return (parse(files.find(({ path }) => path === 'package.json')?.text ?? '') ?? {}) as Manifest;
}

export function dependenciesOf({ dependencies, devDependencies }: Manifest): string[] {
  return Object.keys({ ...dependencies, ...devDependencies });
}

/** The command that `npm test` runs, with the scripts that it starts written out. */
export function testCommandOf({ scripts }: Manifest): string {
  const command = String(scripts?.test ?? '');
  return command.replace(/\b(?:npm|pnpm|yarn) run (\S+)/g, (whole, name: string) => String(scripts?.[name] ?? whole));
}

type Signs = Partial<Record<RunnerName, RegExp>>;

const COMMANDS: Signs = {
  vitest: /\bvitest\b/,
  jest: /\bjest(\.js)?(\s|$)|react-scripts test/,
  mocha: /\b_?mocha\b/,
  node: /\b(node|tsx)\b.* --test\b/,
};
const IMPORTS: Signs = { vitest: /^vitest$/, jest: /^@jest\/globals$/, mocha: /^mocha$/, node: /^node:test$/ };
const CONFIG_FILES: Signs = { vitest: /^vitest\.config\./, jest: /^jest\.config\./, mocha: /^\.mocharc|mocha\.opts$/ };
const PACKAGES: Signs = { vitest: /^vitest$/, jest: /^jest$/, mocha: /^mocha$/ };
const HABITS: Signs = {
  vitest: /\bvi\.\w+\(/,
  jest: /\bjest\.\w+\(|['"]jest-/,
  mocha: /(?<![.\w])(before|after|context)\(|\bthis\.timeout\(|['"]chai['"]/,
};

function runnerBy(signs: Signs, texts: string[]): RunnerName | undefined {
  const [runner] = Object.entries(signs).find(([, sign]) => texts.some((text) => sign.test(text))) ?? [];
  return runner as RunnerName | undefined;
}

/** The runner that a project names in its test script, its imports, its configuration or its dependencies. */
export function declaredRunner(files: SourceFile[]): RunnerName | undefined {
  const manifest = manifestOf(files);
  const paths = files.map(({ path }) => path);
  const specifiers = (): string[] => files.flatMap(importsOf).map(({ specifier }) => specifier);
  return (
    runnerBy(COMMANDS, [testCommandOf(manifest)]) ??
    runnerBy(IMPORTS, specifiers()) ??
    runnerBy(CONFIG_FILES, paths) ??
    runnerBy(PACKAGES, dependenciesOf(manifest))
  );
}

/** Where a project names no runner, the way in which its suites are written decides. vitest needs the least set-up. */
export function guessRunner(files: SourceFile[], suites: string[]): RunnerName {
  const texts = files.filter(({ path }) => suites.includes(path)).map(({ text }) => text);
  return declaredRunner(files) ?? runnerBy(HABITS, texts) ?? 'vitest';
}
