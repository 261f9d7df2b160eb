// Compiles a solution and its driver into what the sandbox runs.
import { TooComplexError } from '../compile/compiler.js';
import type { StaticAnalysis } from '../compile/static-analysis.js';
import type { Call } from '../model/case.js';
import type { CompileSettings, Requirements, Wanted } from '../model/needs.js';
import { InputError, type Place, type Problem } from '../model/problem.js';
import { type CompiledModule, type Snippet, withImports } from '../model/program.js';
import type { BatchConfig } from '../realm/protocol.js';
import { type Driver, outputOf } from './driver.js';
import type { PlaySession } from './session.js';

export interface Staged {
  stage: BatchConfig;
  call: Call;
  needs: string[];
  /** The message to show if the game uses a name that the solution lacks. */
  absences: Map<string, Problem>;
  /** Where the solution declares each name. */
  places: Map<string, Place | undefined>;
}

/** The solution cannot be started. */
export class CannotStartError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

async function settingsOf(session: PlaySession): Promise<{ settings: CompileSettings; packages: CompiledModule[] }> {
  const { compilerOptions, provide, support, packages } = session.driver;
  const { entries, modules, absent } = await session.readPackages();
  if (absent.length > 0)
    throw new InputError(`A package is not installed. Run "npm install ${absent.join(' ')}" in the course's folder.`);
  return { settings: { compilerOptions, provide, support, packages, packageEntries: entries }, packages: modules };
}

/** A page reaches only what the questions ask for. A terminal's driver reaches any name that it mentions. */
function namesFor({ kind, names, solutionFiles }: Driver, snippet: Snippet | undefined): Wanted[] {
  if (kind === 'page') return names;
  const home = names[0]?.home ?? solutionFiles[0];
  return (snippet?.freeNames ?? []).map(
    (name) => names.find((known) => known.name === name) ?? { name, aliases: [], home },
  );
}

function syntaxProblem({ place, message }: Problem): Problem {
  return { place, message: `Syntax error: ${message}` };
}

/** As in marking, a syntax error does not matter if it is in code that the game never uses. */
function obstacleIn({ obstacles, nearbyError, absent }: StaticAnalysis, isProgram: boolean): Problem | undefined {
  const error = obstacles.syntaxError ?? (isProgram ? nearbyError : undefined);
  return error ? syntaxProblem(error) : isProgram ? absent : undefined;
}

function absencesIn(analyses: StaticAnalysis[], wanted: Wanted[]): Staged['absences'] {
  return new Map(
    wanted.flatMap(({ name }, index) => {
      const { absent, nearbyError } = analyses[index] ?? {};
      return absent ? [[name, nearbyError ? syntaxProblem(nearbyError) : absent] as const] : [];
    }),
  );
}

export async function stageSolution(session: PlaySession): Promise<Staged> {
  const { driver, compiler } = session;
  const [files, { settings, packages }] = await Promise.all([session.readSolution(), settingsOf(session)]);
  const [file] = driver.kind === 'terminal' ? driver.files : [];
  const snippet =
    file &&
    outputOf(
      driver,
      await compiler.run('compileTerminalDriver', { file, solutionFiles: driver.solutionFiles, settings }),
    );
  const wanted = namesFor(driver, snippet);
  const subjects = driver.kind === 'program' ? [{ program: driver.entry }] : wanted.map((subject) => ({ subject }));
  const needs = subjects.map((subject): Requirements => ({ ...subject, helpers: [], uses: [] }));
  const solution = { files: driver.solutionFiles, names: driver.names };
  const [{ modules, analyses }, outline] = await Promise.all([
    compiler.run('compileSubmission', { files, settings, starter: [], solution, needs, types: 'skip' }),
    compiler.run('outlineReference', { files: [], settings }),
  ]).catch((error: unknown) => {
    throw error instanceof TooComplexError ? new CannotStartError({ message: error.message }) : error;
  });
  const obstacle = analyses.map((analysis) => obstacleIn(analysis, driver.kind === 'program')).find(Boolean);
  if (obstacle) throw new CannotStartError(obstacle);

  const { memoryMb, outputKb } = driver.limits;
  const stage: BatchConfig = {
    modules: withImports([...modules, ...outline.support, ...(snippet ? [snippet.module] : [])], packages),
    scope: [...analyses.flatMap(({ scope }) => scope), ...outline.supportScope],
    lent: [],
    program: analyses[0]?.program,
    observe: [],
    provide: driver.provide,
    limits: { memoryMb, outputKb },
    comparesOutput: true,
  };
  const ownCall: Call = driver.kind === 'program' ? { kind: 'program' } : { kind: 'class', args: [], actions: [] };
  const call: Call = snippet ? { kind: 'code', code: snippet.source } : ownCall;
  const places = new Map(wanted.map(({ name }, index) => [name, analyses[index]?.place]));
  return { stage, call, needs: wanted.map(({ name }) => name), absences: absencesIn(analyses, wanted), places };
}
