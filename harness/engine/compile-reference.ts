import type { Compiler } from '../compile/compiler.js';
import { ReferenceIndex } from '../compile/reference-index.js';
import { typesPackageOf } from '../files/types-package.js';
import { kindsOf, referenceRoles, referenceSources, usesCompiler, usesInstalledPackages } from '../kinds/index.js';
import type { PrepareOptions } from '../kinds/kind.js';
import { referenceFolderOf, sortProjectFiles } from '../kinds/project-files.js';
import { inReferenceFolder } from '../kinds/results.js';
import { describeSyntaxError } from '../kinds/tested/prepare/runner-advice.js';
import type { CompileSettings } from '../model/needs.js';
import type { CompiledReference, Warning } from '../model/plan.js';
import { InputError, type Problem } from '../model/problem.js';
import type { CompiledModule } from '../model/program.js';
import type { Assignment } from '../model/spec.js';
import { isTestFile, type SourceFile } from '../model/submission.js';

interface IndexedReference {
  compiledReference: CompiledReference;
  referenceIndex: ReferenceIndex;
  sources: SourceFile[];
  warnings: Warning[];
}

const MOST_TYPE_WARNINGS = 10;

function inSettings({ name }: Assignment, message: string): Problem {
  return { place: { file: `questions/${name}/assignment.json` }, message };
}

async function settingsOf(
  assignment: Assignment,
  compiler: Compiler,
): Promise<{ settings: CompileSettings; packages: CompiledModule[] }> {
  const { compilerOptions, provide, courseDir } = assignment;
  const isCompiled = usesCompiler(assignment);
  const names = isCompiled ? assignment.packages : [];
  const packages = names.length > 0 ? await compiler.run('readPackages', { courseDir, names }) : undefined;
  if (packages && packages.absent.length > 0) {
    const cure = (name: string): string =>
      `The package "${name}" is not installed. Run "npm install ${name}" in the course's folder.`;
    throw new InputError(packages.absent.map((name) => inSettings(assignment, cure(name))));
  }
  const support = assignment.reference.filter(
    (file) => isCompiled && assignment.support.includes(file.path) && (!assignment.runner || !file.path.endsWith('sx')),
  );
  const settings = {
    compilerOptions,
    provide,
    support,
    packages: names,
    packageEntries: packages?.entries ?? [],
    packageTypes: packages?.types,
  };
  return { settings, packages: packages?.modules ?? [] };
}

/** A callback that is given to an untyped package has a type error. That would cost marks under `"typeErrors": "fail"`. */
function untypedPackages(assignment: Assignment, { packages, packageTypes }: CompileSettings): Warning[] {
  if (assignment.typeErrors !== 'fail') return [];
  return packages
    .filter((name) => !packageTypes?.entries.some(([specifier]) => specifier === name))
    .map((name) => {
      const cure = `Run "npm install ${typesPackageOf(name)}" in the course's folder.`;
      return inSettings(
        assignment,
        `The package "${name}" has no types, so right code that uses it may get a type error. ${cure}`,
      );
    });
}

/** What a plan holds if its submissions are projects, and what the questions of each kind share. */
async function projectFields(
  assignment: Assignment,
  compiler: Compiler,
): Promise<Pick<CompiledReference, 'projectFiles' | 'packageFolder' | 'shared'>> {
  const kinds = kindsOf(assignment);
  const roles = referenceRoles(assignment);
  const shared: Record<string, unknown> = {};
  for (const kind of kinds)
    if (kind.prepareShared) shared[kind.name] = await kind.prepareShared(assignment, roles, compiler);
  return {
    ...(Object.keys(shared).length > 0 && { shared }),
    ...(kinds.some((kind) => kind.takesProject) && {
      projectFiles: sortProjectFiles(assignment, roles).solution.map(({ path }) => path),
    }),
    ...(usesInstalledPackages(assignment) && { packageFolder: referenceFolderOf(assignment) }),
  };
}

/** Compiles the reference folder. */
export async function compileReference(
  assignment: Assignment,
  compiler: Compiler,
  { withoutWarnings }: PrepareOptions = {},
): Promise<IndexedReference> {
  const { settings, packages } = await settingsOf(assignment, compiler);
  const sources = referenceSources(assignment);
  const outline = await compiler.run('outlineReference', { files: sources, settings });
  const referenceIndex = new ReferenceIndex(assignment, referenceRoles(assignment), outline);
  const { solutionFiles, solutionNames } = referenceIndex;
  const { modules, scope, diagnostics } = await compiler.run('compileSubmission', {
    files: sources,
    settings,
    starter: [],
    solution: { files: solutionFiles, names: referenceIndex.allNames },
    needs: [],
    types: withoutWarnings && assignment.typeErrors === 'warn' ? 'skip' : 'warn',
    isReference: true,
  });

  const syntaxErrors = [...outline.supportErrors, ...diagnostics.filter(({ kind }) => kind === 'syntax')];
  // Generators and checkers are often left untyped, and no student is held to them.
  const typeErrors = diagnostics
    .filter(
      ({ kind, place }) => kind === 'type' && place && solutionFiles.includes(place.file) && !isTestFile(place.file),
    )
    .slice(0, MOST_TYPE_WARNINGS)
    .map((error) =>
      inReferenceFolder(assignment, { ...error, message: `Type error in the reference: ${error.message}` }),
    );
  const problems = [
    ...outline.optionErrors.map((message) => inSettings(assignment, `"compilerOptions": ${message}`)),
    ...syntaxErrors.map((error) =>
      inReferenceFolder(assignment, { ...error, message: describeSyntaxError(assignment, error.message) }),
    ),
    ...(assignment.typeErrors === 'fail' ? typeErrors : []),
  ];
  if (problems.length > 0) throw new InputError(problems);

  const compiledReference: CompiledReference = {
    settings,
    typeErrors: assignment.typeErrors,
    starter: assignment.starter ?? [],
    solutionFiles,
    solutionNames,
    support: { modules: outline.support, scope: outline.supportScope },
    packages,
    reference: { modules, scope },
    ...(await projectFields(assignment, compiler)),
  };
  return {
    compiledReference,
    referenceIndex,
    sources,
    warnings: [...typeErrors, ...untypedPackages(assignment, settings)],
  };
}
