// The built-in runner reads no configuration, so it refuses the settings that would change a test's result.
import { ts } from 'ts-morph';
import type { Problem } from '../model/problem.js';
import { baseName } from '../model/resolve-import.js';
import type { SourceFile } from '../model/submission.js';
import { lineOf, memberName, parse, walk } from './syntax.js';

const CONFIG_FILE = /^((vite(st)?|jest)\.config\.([cm]?[jt]s|json)|package\.json)$/;

/** The settings of vitest and Jest that affect results, each with advice on what to do instead. */
const SETTINGS: [names: RegExp, advice: string][] = [
  [/^(setupFiles|setupFilesAfterEnv|globalSetup)$/, 'Import that file at the top of each suite'],
  [/^(clearMocks|mockReset|resetMocks|restoreMocks)$/, 'Clear, reset or restore the mocks in a beforeEach'],
  [/^(unstubEnvs|unstubGlobals|fakeTimers|env|define)$/, 'Do it in a beforeEach, with the functions of vi'],
  [/^(testTimeout|hookTimeout|retry)$/, 'Give it to each test, describe or hook that needs it'],
  [/^(environment|testEnvironment|browser)$/, 'There is no DOM. Test code that needs none'],
  [
    /^(automock|resetModules|requireAssertions|testNamePattern|typecheck)$/,
    'Write the suites so that they do not need it',
  ],
];

/** A setting with one of these values has no effect. */
const DEFAULT_VALUE = /^(false|0|\[\s*\]|\{\s*\}|['"]node['"])$/;

function isRunnerConfig(path: string): boolean {
  return CONFIG_FILE.test(baseName(path));
}

export function ignoredSettingsIn({ path, text }: SourceFile): Problem[] {
  if (!isRunnerConfig(path)) return [];
  const problems: Problem[] = [];
  const isManifest = baseName(path) === 'package.json';
  walk(parse(path.endsWith('.json') ? { path: 'config.js', text: `(${text})` } : { path, text }), (node) => {
    if (!ts.isPropertyAssignment(node)) return true;
    const name = memberName(node.name) ?? '';
    if (isManifest && ts.isParenthesizedExpression(node.parent.parent)) return name === 'jest';
    const [, advice] = SETTINGS.find(([names]) => names.test(name)) ?? [];
    if (advice === undefined) return true;
    const message = `"${name}" has no effect, since Seedmark reads no runner configuration. ${advice}, and remove this setting.`;
    if (!DEFAULT_VALUE.test(node.initializer.getText()))
      problems.push({ place: { file: path, line: lineOf(node) }, message });
    return false;
  });
  return problems;
}
