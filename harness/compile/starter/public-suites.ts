// What students may see of the suites, and of the helpers and data that those import.
import type { ts } from 'ts-morph';
import type { CompileSettings } from '../../model/needs.js';
import type { Place } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { describedTitle, runnerCall } from '../suite-titles.js';
import { lineOf } from '../syntax.js';
import { type Keeping, type Shaken, Shaker } from './tree-shaking.js';

interface SuiteEntry {
  file: string;
  describe?: string;
  example: boolean;
}

/** The example suites, each cut down to its examples, and what those use of their helpers and data. */
export function publicSuites(task: {
  files: SourceFile[];
  settings: CompileSettings;
  solutionFiles: string[];
  suites: SuiteEntry[];
  keeping: Keeping;
}): Shaken {
  const { files, settings, solutionFiles, suites, keeping } = task;
  const others = [...solutionFiles, ...settings.support.map(({ path }) => path)];
  const shaker = new Shaker(
    files.filter(({ path }) => !others.includes(path)),
    settings,
    others,
  );
  const doubtful: Place[] = [];
  for (const { file, describe } of suites.filter(({ example }) => example)) {
    const tree = shaker.trees.get(file);
    if (!tree) continue;
    if (describe === undefined) {
      shaker.kept.useFile(tree);
      if (suites.some((other) => other.file === file && !other.example)) doubtful.push({ file });
      continue;
    }
    const tests = shaker.testsOf(tree);
    const titled = tests.filter((statement) => describedTitle(statement) === describe);
    // A title that is worked out may belong to any of these statements.
    const untitled = tests.filter((one) => describedTitle(one) === undefined && !runnerCall(one, /^[xf]?(it|test)$/));
    for (const statement of titled.length > 0 ? titled : untitled) shaker.kept.use(statement);
    if (titled.length === 0) doubtful.push(...untitled.map((statement) => ({ file, line: lineOf(statement) })));
  }

  const hidden = shaker.newUsage();
  for (const tree of shaker.trees.values()) {
    if (shaker.kept.whole.has(tree)) continue;
    for (const statement of shaker.testsOf(tree)) if (!shaker.kept.whole.has(statement)) hidden.use(statement);
  }
  const isBlock = (statement: ts.Statement): boolean => describedTitle(statement) !== undefined;
  const shaken = shaker.finish(keeping, hidden, isBlock);
  return { ...shaken, unsplit: [...doubtful, ...shaken.unsplit] };
}
