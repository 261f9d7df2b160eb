import { baseName } from '../model/resolve-import.js';
import { isCodeFile, isTestFile, isToolFile } from '../model/submission.js';

export const OTHER_ARCHIVE = 'an archive other than a zip, a tar or a tgz';

const DOCUMENTS: [RegExp, string][] = [
  [/\.pdf$/i, 'a PDF'],
  [/\.docx?$/i, 'a Word document'],
  [/\.rtfd?$/i, 'a rich text (RTF) document'],
  [/\.(odt|pages)$/i, "a word processor's document"],
  [/\.(png|jpe?g|gif|heic|webp|bmp)$/i, 'an image'],
  [/\.(7z|rar|gz|bz2|tbz2?|t?xz|zst)$/i, OTHER_ARCHIVE],
  [/\.(lnk|url|webloc)$/i, 'a shortcut'],
  [/(^|\/)(online)?text\.html$/i, "text typed into the platform's page"],
  [/(^|\/)link\.html$/i, 'a web address'],
  [/\.html?$/i, 'a web page'],
];

/** Folders that tools fill, and that are never entered. */
export function isToolFolder(name: string): boolean {
  return /^(node_modules|bower_components|lcov-report|\.(git|seedmark|yarn|pnpm-store|cache|venv))$/.test(name);
}

export function isSourceFile(path: string): boolean {
  return isCodeFile(path) || path.endsWith('.json');
}

export function isDeclarationFile(path: string): boolean {
  return /\.d\.[cm]?ts$/.test(path);
}

export function isInBuildFolder(path: string): boolean {
  return /(^|\/)(dist|build|out|coverage)\//.test(path);
}

/** Whether the path is in a folder such as `old/` or `backup/`, where people keep what is not their answer. */
export function isSetAside(path: string): boolean {
  return /(^|\/)(old|backups?|bak|archive|starter|templates?|examples?|drafts?)\b[^/]*\//i.test(path);
}

/** This matches more than `isTestFile`. Such a file is taken for the solution only if there is no other. */
export function seemsLikeTests(path: string): boolean {
  return (
    isTestFile(path) ||
    /(^|[-_ ./])(tests?|specs?)(\/|\.\w+$)|(^|\/)tests?[-_]/i.test(path) ||
    /[a-z]Tests?\.\w+$/.test(path)
  );
}

const NOT_WRITTEN = /not (yet )?(implemented|written)|unimplemented|\bTODO\b|your code here/i;
const TRIVIAL_FUNCTION =
  /(\bfunction\b[^{}]{0,300}|=> ?)\{\s{0,40}(\/\/.{0,200}\n\s{0,40})?(return ?(-?[01]|''|""|\[\]|false|true|null)?;?\s{0,40})?\}/;

/** This is a guess from the text alone. The compiler later decides for each function. */
export function mayHoldStub(text: string): boolean {
  return NOT_WRITTEN.test(text) || TRIVIAL_FUNCTION.test(text);
}

/** What a file is, going by its name alone. */
export function documentKind(path: string): string | undefined {
  return DOCUMENTS.find(([pattern]) => pattern.test(path))?.[1];
}

/** Code that could be the answer: no test, declaration file or tool's setting. */
export function isOwnCode(path: string): boolean {
  return isCodeFile(path) && !isDeclarationFile(path) && !seemsLikeTests(path) && !isToolFile(baseName(path));
}

/** A file is build output if its source is beside it, or if it is in a build folder and there are sources elsewhere. */
export function buildOutputTest(paths: string[]): (path: string) => boolean {
  const all = new Set(paths);
  const hasSources = paths.some((path) => isOwnCode(path) && !isInBuildFolder(path));
  return (path) => {
    const source = path.replace(/\.(?:d\.([cm]?)ts|([cm]?)js)$/, '.$1$2ts');
    if (source === path && isCodeFile(path)) return false;
    return (source !== path && all.has(source)) || (hasSources && isInBuildFolder(path));
  };
}
