// Gathers the files that a page is served from, with its TypeScript compiled.
import type { Compiler } from '../../compile/compiler.js';
import type { CompileSettings } from '../../model/needs.js';
import type { CompiledReference } from '../../model/plan.js';
import type { Assignment } from '../../model/spec.js';
import { type BinaryFile, isCodeFile, type SourceFile } from '../../model/submission.js';
import type { SubmissionRun } from '../plan-runtime.js';
import type { SharedFiles, Site, SiteFile } from './types.js';

const isTypeScript = (path: string): boolean => /(?<!\.d)\.m?ts$/.test(path);

/** Of two files with one path, the later is kept. */
const byPath = <File extends { path: string }>(files: File[]): File[] => [
  ...new Map(files.map((file) => [file.path, file])).values(),
];

async function siteFiles(
  texts: SourceFile[],
  binaries: BinaryFile[],
  compilerOptions: CompileSettings['compilerOptions'],
  compiler: Compiler,
): Promise<SiteFile[]> {
  const files = texts.filter(({ path }) => isTypeScript(path));
  const scripts = files.length > 0 ? await compiler.run('compilePageScripts', { files, compilerOptions }) : [];
  const served = (file: SourceFile): SiteFile => {
    const [{ path }, script] = [file, scripts[files.indexOf(file)]];
    if (!script) return { path, body: file.text };
    // The browser refuses this as it would have refused the script, and only if the page loads it.
    if ('error' in script) return { path, body: '(', lines: [script.line], syntaxError: script.error };
    return { path, body: script.code, lines: script.lines };
  };
  const binary = binaries.map(({ path, base64 }): SiteFile => ({ path, body: base64, isBinary: true }));
  // The reference has some text files in both forms. A student's have only the text, so that one is served.
  return byPath([...binary, ...texts.map(served)]);
}

export async function compileSharedFiles(assignment: Assignment, compiler: Compiler): Promise<SharedFiles> {
  const { reference, binaryFiles = [], compilerOptions, support } = assignment;
  const files = await siteFiles(reference, binaryFiles, compilerOptions, compiler);
  return {
    given: files.filter(({ path }) => support.includes(path)).map((file) => ({ ...file, isGiven: true })),
    reference: files.filter(({ path }) => !support.includes(path)),
  };
}

export function sharedFiles({ shared }: CompiledReference): SharedFiles {
  return shared?.page as SharedFiles;
}

/** A kit has no reference. */
export function referenceSite(entry: string, compiledReference: CompiledReference): Site | undefined {
  const { given, reference } = sharedFiles(compiledReference);
  return reference && { entry, files: [...reference, ...given] };
}

/** Support files replace a student's. A page or style sheet of the starter need not be handed in. */
export async function studentFiles({ files, binaryFiles, runtime }: SubmissionRun): Promise<SiteFile[]> {
  const { compiledReference, pools } = runtime;
  const { starter, settings } = compiledReference;
  const own = await siteFiles(files, binaryFiles, settings.compilerOptions, pools.compiler);
  const unchanged = starter.filter(({ path }) => !isCodeFile(path)).map(({ path, text }) => ({ path, body: text }));
  return byPath<SiteFile>([...unchanged, ...own, ...sharedFiles(compiledReference).given]);
}

/** Intake has put a page with a similar name in its place. Failing that, a student's only HTML file is the page. */
export function studentSite(page: string, files: SiteFile[]): Site | undefined {
  const pages = files.map(({ path }) => path).filter((path) => /\.html?$/i.test(path));
  const entry = pages.includes(page) ? page : pages.length === 1 ? pages[0] : undefined;
  return entry === undefined ? undefined : { entry, files };
}
