// Finds where the built-in runner would pass the reference, and yet judge some other answer differently from the real one.
import { ts } from 'ts-morph';
import { outline } from '../../compile/outline.js';
import { isSuitePart } from '../../compile/reference-index.js';
import { ignoredSettingsIn } from '../../compile/suite-config.js';
import { isTypeScript, lineOf, nodesIn, parse, unwrap } from '../../compile/syntax.js';
import { type Manifest, manifestOf } from '../../course/guess-runner.js';
import { describePlace } from '../../model/problem.js';
import type { RunnerName } from '../../model/spec.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import { isSetUpFile, type Project } from './read-project.js';
import { argumentsOf } from './suite-patterns.js';

const READS_CLOCK = /^(Date\.now|performance\.now|process\.hrtime(\.bigint)?|Date)$/;
const TAKES_ERROR = /\.(toThrow(Error)?|to(Strict)?Equal)$/;
const NAMED_AS_FUNCTION = /^(f|fn|func|cb|callback)$/;
const CHECKS_TYPES = /\bts-(jest|mocha)\b|\bts-node\/(register|esm)\b(?!\/)/;
const MOCHA_SETTING = /^(require|file|timeout|retries|bail|check-?leaks|ui)$/i;

interface Surroundings {
  /** Whether the project's runner compares two errors by their messages alone, as Jest and vitest before 3 do. */
  comparesMessages: boolean;
  isJest: boolean;
  /** The top-level functions of the solution. */
  functions: Set<string>;
}

function differenceAt(call: ts.CallExpression | ts.NewExpression, around: Surroundings): string | undefined {
  const { expression: callee } = call;
  const [name, [argument] = []] = [callee.getText(), call.arguments];
  if (READS_CLOCK.test(name) && !argument && !/\b(useFakeTimers|setSystemTime)\b/.test(call.getSourceFile().text))
    return 'reads the clock, which is virtual in the built-in runner';
  const given = argument && unwrap(argument);
  const isError = given && (ts.isNewExpression(given) || ts.isCallExpression(given) || ts.isIdentifier(given));
  if (
    around.comparesMessages &&
    TAKES_ERROR.test(name) &&
    isError &&
    /^(new \w*Error\b|\w*Error\(|(expected)?[eE]rr(or)?$)/.test(given.getText())
  )
    return 'expects an error object, of which the built-in runner would also compare the class';
  if (around.isJest && /\.(mockReset|resetAllMocks)$/.test(name))
    return 'resets a mock, which the built-in runner does as vitest does';
  const shown = name === 'String' ? argument?.getText() : /([\w$]+)\.toString$/.exec(name)?.[1];
  const isFunction = shown !== undefined && (around.functions.has(shown) || NAMED_AS_FUNCTION.test(shown));
  return isFunction ? "reads a function's text, to which the built-in runner adds its step counter" : undefined;
}

function inSuites(files: SourceFile[], suites: string[], project: Project, runner: RunnerName): string[] {
  const trees = files.filter(({ path }) => isCodeFile(path)).map(parse);
  const ofSuites = trees.filter(({ fileName }) => isSuitePart(fileName, suites, files));
  const units = trees.filter((tree) => !ofSuites.includes(tree)).flatMap(outline);
  const { devDependencies, dependencies } = manifestOf(project.texts);
  const around = {
    isJest: runner === 'jest',
    comparesMessages: runner === 'jest' || /^\D?[012]\./.test({ ...dependencies, ...devDependencies }.vitest ?? ''),
    functions: new Set(units.flatMap(({ value, declares }) => (ts.isFunctionLike(value) ? declares : []))),
  };
  return ofSuites
    .flatMap((tree) => nodesIn(tree).filter(ts.isCallOrNewExpression))
    .flatMap((call) => {
      const difference = differenceAt(call, around);
      return difference ? `${call.getSourceFile().fileName}:${lineOf(call)} ${difference}` : [];
    });
}

function inConfiguration({ texts }: Project, suites: string[], runner: RunnerName): string[] {
  const configs = texts.filter(({ path }) => isSetUpFile(path) && path !== 'package-lock.json');
  const ignored = (what: string): string => `${what}, and the built-in runner reads no configuration`;
  const settings = configs
    .flatMap(ignoredSettingsIn)
    .map(({ place, message }) => ignored(`${place && describePlace(place)} sets ${message.split(' ')[0]}`));
  const { mocha = {}, jest, scripts } = manifestOf(texts) as Manifest & { mocha?: object; jest?: object };
  const inUse = [
    JSON.stringify([mocha, jest, scripts]),
    ...configs.flatMap(({ path, text }) => (path === 'package.json' ? [] : text)),
  ];
  const [checker] = CHECKS_TYPES.exec(inUse.join('\n')) ?? [];
  if (checker && suites.some(isTypeScript))
    settings.push(`${checker} fails a suite on a type error, and the built-in runner does not`);
  if (runner !== 'mocha') return settings;
  const written = configs
    .filter(({ path }) => path.startsWith('.mocharc'))
    .flatMap(({ text }) => text.match(/[\w-]+(?=['"]?\s*:)/g) ?? []);
  const flags = argumentsOf(texts, runner).flatMap((word) => /^--(.+)/.exec(word)?.[1] ?? []);
  const options = [...Object.keys(mocha), ...written, ...flags].filter((name) => MOCHA_SETTING.test(name));
  return [...settings, ...options.map((name) => ignored(`mocha is given the option "${name}"`))];
}

/** Each difference, as a clause. `files` are the suites with all that they import. */
export function differencesIn(project: Project, files: SourceFile[], suites: string[], runner: RunnerName): string[] {
  return [...inConfiguration(project, suites, runner), ...inSuites(files, suites, project, runner)];
}
