import { posix } from 'node:path';
import { nearest } from '../model/nearest.js';
import { type BinaryFile, isCodeFile, isPageFile, isToolFile, type SourceFile } from '../model/submission.js';
import type { JsonNode } from './json-node.js';
import type { CourseFile } from './read-folder.js';
import { didYouMean, quote, quoteAll } from './wording.js';

/** A path as a spec gives it, in its plain form. Undefined, and reported, if it does not stay inside its folder. */
export function innerPath(node: JsonNode<string>, folder: string): string | undefined {
  const path = posix.normalize(node.value.replaceAll('\\', '/'));
  if (!/^(\/|\.\.(\/|$)|\.\/?$|[a-z]:)/i.test(path)) return path.replace(/\/$/, '');
  node.report(`${quote(node.value)} is not inside ${folder}. Give a path within it, such as "lib/file.ts".`);
  return undefined;
}

const isDotFile = (path: string): boolean => posix.basename(path).startsWith('.');

/** The files of `reference/<assignment>`, and the look-up of those that specs name. A failed look-up is reported. */
export class ReferenceFolder {
  private readonly texts = new Map<string, string>();
  private starter?: string;

  constructor(
    readonly path: string,
    /** Undefined if there is no such folder. That is reported once, and not for each file that a spec names. */
    private readonly contents: Map<string, CourseFile> | undefined,
    /** In a project, a spec may also name a dot file or a file that is not text. */
    private readonly isProject = false,
  ) {
    for (const path of [...(contents?.keys() ?? [])].sort()) {
      const content = contents?.get(path);
      if (content?.kind === 'text' && (isProject || !isDotFile(path))) this.texts.set(path, content.text);
    }
  }

  get files(): SourceFile[] {
    return this.textFiles.filter(({ path }) => !isDotFile(path));
  }

  /** What a project needs besides `files`. Data keeps its exact bytes, while code and settings are always read as text. */
  get projectFiles(): { dotFiles: SourceFile[]; binaryFiles: BinaryFile[] } {
    const isAlwaysText = (path: string): boolean =>
      isCodeFile(path) || isPageFile(path) || isToolFile(posix.basename(path)) || path.endsWith('.snap');
    const binaryFiles = [...(this.contents ?? [])].flatMap(([path, { bytes, ...decoded }]) => {
      const isExact = decoded.kind === 'text' && (isAlwaysText(path) || bytes?.equals(Buffer.from(decoded.text)));
      return bytes && !isExact && !this.isInStarter(path) ? { path, base64: bytes.toString('base64') } : [];
    });
    return { dotFiles: this.textFiles.filter(({ path }) => isDotFile(path)), binaryFiles };
  }

  file(node: JsonNode<string>): string | undefined {
    const path = innerPath(node, this.path);
    if (path === undefined || this.texts.has(path)) return path;
    if (this.below(path).length > 0) node.report(`${quote(path)} is a folder. Name one file in it.`);
    else this.reportAbsent(node, path, [...this.texts.keys()]);
    return undefined;
  }

  /** The file that a path names, or all files of the folder that it names. */
  expand(node: JsonNode<string>): string[] {
    const path = innerPath(node, this.path);
    if (path === undefined) return [];
    const binary = this.isProject
      ? [...(this.contents ?? [])].flatMap(([one, { kind }]) => (kind === 'binary' ? one : []))
      : [];
    const found = [...this.texts.keys(), ...binary].filter((one) => `${one}/`.startsWith(`${path}/`));
    if (found.length === 0) this.reportAbsent(node, path, [...this.texts.keys(), ...this.folders()]);
    return found;
  }

  /** Moves the starter's files out, so that nothing takes them for the solution. */
  takeStarter(node: JsonNode<string>): SourceFile[] | undefined {
    const folder = innerPath(node, this.path);
    if (folder === undefined) return undefined;
    const files = this.textFiles.filter(({ path }) => path.startsWith(`${folder}/`));
    if (this.texts.has(folder)) node.report(`${quote(folder)} is a file. Put it in a folder, and name the folder.`);
    else if (files.length === 0) this.reportAbsent(node, folder, this.folders());
    for (const { path } of files) this.texts.delete(path);
    this.starter = folder;
    return files.map(({ path, text }) => ({ path: path.slice(folder.length + 1), text }));
  }

  private get textFiles(): SourceFile[] {
    return [...this.texts].map(([path, text]) => ({ path, text }));
  }

  private isInStarter(path: string): boolean {
    return this.starter !== undefined && `${path}/`.startsWith(`${this.starter}/`);
  }

  private below(folder: string): string[] {
    return [...this.texts.keys()].filter((path) => path.startsWith(`${folder}/`));
  }

  private folders(): string[] {
    return [...new Set([...this.texts.keys()].map(posix.dirname))].filter((folder) => folder !== '.');
  }

  private reportAbsent(node: JsonNode<string>, path: string, candidates: string[]): void {
    if (!this.contents) return;
    const content = this.contents.get(path);
    if (content?.kind === 'binary')
      return node.report(`${quote(path)} is ${content.what}. Only text files can be used.`);
    if (this.isInStarter(path)) {
      return node.report(`${quote(path)} is part of the starter, which marking does not use. Move it out of there.`);
    }
    node.report(`${quote(path)} is not in ${this.path}. ${wayOut(path, candidates)}`);
  }
}

function wayOut(path: string, candidates: string[]): string {
  if (path.includes('*')) return 'Patterns are not expanded: name a folder, or each file.';
  const stem = (file: string): string => posix.parse(file).name;
  const similar = nearest(path, candidates) ?? candidates.find((candidate) => stem(candidate) === stem(path));
  const choices = candidates.length > 0 ? `, or name ${quoteAll(candidates, 'or')}` : '';
  return didYouMean(similar ?? path, candidates) ?? `Put it there${choices}.`;
}
