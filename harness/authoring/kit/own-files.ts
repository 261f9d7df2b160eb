// The files that a student writes in.
import { posix } from 'node:path';
import type { Compiler } from '../../compile/compiler.js';
import { referenceSources } from '../../kinds/reference-roles.js';
import type { Wanted } from '../../model/needs.js';
import type { Plan, StudentTestsPlan } from '../../model/plan.js';
import { isIdentifier } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import { testedPlans } from '../../kinds/tested/questions.js';

function studentTestsPlans({ questions }: Plan): StudentTestsPlan[] {
  return questions.filter((question) => question.kind === 'student-tests');
}

function wantedNames(plan: Plan): Wanted[] {
  const marked = testedPlans(plan).flatMap(({ need }) => [need.subject ?? [], need.helpers, need.uses].flat());
  const tested = studentTestsPlans(plan).flatMap(({ surfaces }) => surfaces.flatMap(({ exports }) => exports));
  return [...marked, ...tested.map(([, wanted]) => wanted)];
}

/** The `starter` folder, or else stubs of what the questions ask for. */
export async function starterFiles(compiler: Compiler, assignment: Assignment, plan: Plan): Promise<SourceFile[]> {
  const { settings, solutionFiles } = plan;
  const programs = testedPlans(plan).flatMap(({ need }) => need.program ?? []);
  const task = { files: referenceSources(assignment), settings, solutionFiles, programs, wanted: wantedNames(plan) };
  return assignment.starter ?? compiler.run('writeStubs', task);
}

function startingSuite({ file, surfaces }: StudentTestsPlan): SourceFile {
  const offered = surfaces
    .map(({ file: home, exports }) => ({
      names: exports.map(([name]) => name).filter((name) => isIdentifier(name) && name !== 'default'),
      specifier: posix
        .relative(posix.dirname(`/${file}`), `/${home}`)
        .replace(/^(?!\.\.\/)/, './')
        .replace(/\.([cm]?)ts$/, '.$1js'),
    }))
    .filter(({ names }) => names.length > 0);
  const imports = offered.map(({ names, specifier }) => `import { ${names.join(', ')} } from '${specifier}';\n`);
  const blocks = offered
    .flatMap(({ names }) => names)
    .map((name) => `\ndescribe('${name}', () => {\n  it.todo('does what the question says');\n});\n`);
  const hint = "\n// Replace each it.todo with tests of your own, such as: it('adds', () => expect(1 + 1).toBe(2));\n";
  return {
    path: file,
    text: ["import { describe, expect, it } from 'vitest';\n", ...imports, hint, ...blocks].join(''),
  };
}

/** A test file for each `studentTests` question for which the starter has none. */
export function startingSuites(plan: Plan, starter: SourceFile[]): SourceFile[] {
  const suites = new Map(studentTestsPlans(plan).map((question) => [question.file, startingSuite(question)]));
  return [...suites.values()].filter((suite) => !starter.some(({ path }) => path === suite.path));
}
