// Gathers the files that a page is served from, with its TypeScript compiled.
import type { Compiler } from '../../compile/compiler.js';
import { mediaTypeOf } from '../../model/media-type.js';
import type { CompileSettings } from '../../model/needs.js';
import type { CompiledReference } from '../../model/plan.js';
import { findFile, withoutExtension } from '../../model/resolve-import.js';
import type { Assignment } from '../../model/spec.js';
import { type BinaryFile, isCodeFile, type SourceFile } from '../../model/submission.js';
import type { SubmissionRun } from '../plan-runtime.js';
import type { SharedFiles, Site, SiteFile } from './types.js';

const isTypeScript = (path: string): boolean => /(?<!\.d)\.m?ts$/.test(path);

const byPath = <File extends { path: string }>(files: File[]): File[] => [
  ...new Map(files.map((file) => [file.path, file])).values(),
];

/** The files as a browser gets them. Of two with one path, the later is kept. */
export async function siteFiles(
  sources: SourceFile[],
  compilerOptions: CompileSettings['compilerOptions'],
  compiler: Compiler,
): Promise<SiteFile[]> {
  const files = sources.filter(({ path }) => isTypeScript(path));
  const scripts = files.length > 0 ? await compiler.run('compilePageScripts', { files, compilerOptions }) : [];
  const served = (file: SourceFile): SiteFile => {
    const [{ path }, script] = [file, scripts[files.indexOf(file)]];
    if (file.base64 !== undefined) return { path, body: file.base64, isBinary: true };
    if (!script) return { path, body: file.text };
    // The browser refuses this as it would have refused the script, and only if the page loads it.
    if ('error' in script) return { path, body: '(', lines: [script.line], syntaxError: script.error };
    return { path, body: script.code, lines: script.lines };
  };
  return byPath(sources.map(served));
}

const withBinary = (texts: SourceFile[], binaries: BinaryFile[] = []): SourceFile[] => [
  ...binaries.map((file) => ({ ...file, text: '' })),
  ...texts,
];

/** The reference has some text files as bytes too. A student's have only the text, so that is what is served. */
export const referenceFiles = ({ reference, binaryFiles }: Assignment): SourceFile[] =>
  byPath(withBinary(reference, binaryFiles));

export async function compileSharedFiles(assignment: Assignment, compiler: Compiler): Promise<SharedFiles> {
  const { compilerOptions, support } = assignment;
  const files = await siteFiles(referenceFiles(assignment), compilerOptions, compiler);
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
  const own = await siteFiles(withBinary(files, binaryFiles), settings.compilerOptions, pools.compiler);
  const unchanged = starter.filter(({ path }) => !isCodeFile(path)).map(({ path, text }) => ({ path, body: text }));
  return byPath<SiteFile>([...unchanged, ...own, ...sharedFiles(compiledReference).given]);
}

/** Intake has put a page with a similar name in its place. Failing that, a student's only HTML file is the page. */
export function studentSite(page: string, files: SiteFile[]): Site | undefined {
  const pages = files.map(({ path }) => path).filter((path) => /\.html?$/i.test(path));
  const entry = pages.includes(page) ? page : pages.length === 1 ? pages[0] : undefined;
  return entry === undefined ? undefined : { entry, files };
}

/** The source of a script that a build puts in another folder: `dist/ui/list.js` may mean `src/ui/list.ts`. */
function sourceOfBuilt(path: string, paths: string[]): string | undefined {
  const parts = withoutExtension(path).split('/');
  const endings = parts.map((_, at) => `/${parts.slice(at).join('/')}`);
  const sourcesWith = (ending: string): string[] =>
    paths.filter((one) => isTypeScript(one) && `/${withoutExtension(one)}`.endsWith(ending));
  return endings.map(sourcesWith).find(({ length }) => length === 1)?.[0];
}

/** The file at a URL's path, which has no leading slash. As in TypeScript, `main.js` means `main.ts`. */
export function fileAt({ files }: Site, path: string): SiteFile | undefined {
  const paths = files.map((file) => file.path);
  const found = findFile(path.replace(/(?<=^|\/)$/, 'index.html'), paths) ?? sourceOfBuilt(path, paths);
  return files.find((file) => file.path === found);
}

const ADD_STYLE_SHEET =
  "document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: import.meta.url }));";

/** What a browser is sent for a file. As with a bundler, a script may import a style sheet, or an image's address. */
export function contentOf({ path, body, isBinary }: SiteFile, isForScript: boolean): { type: string; body: Buffer } {
  const script = (code: string): ReturnType<typeof contentOf> => ({ type: 'text/javascript', body: Buffer.from(code) });
  if (isForScript && /\.css$/i.test(path)) return script(ADD_STYLE_SHEET);
  if (isForScript && /\.(svg|png|jpe?g|gif|webp)$/i.test(path)) return script('export default import.meta.url;');
  // A browser recognises an image or a font by its contents.
  if (isBinary) return { type: 'application/octet-stream', body: Buffer.from(body, 'base64') };
  return { type: mediaTypeOf(path), body: Buffer.from(body) };
}
