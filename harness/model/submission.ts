/** A text file. The path is relative to its submission or reference folder, and uses `/`. */
export interface SourceFile {
  path: string;
  text: string;
  /** The bytes of a project's file that is not plain text, such as an image. `text` is then empty. */
  base64?: string;
}

export interface BinaryFile {
  path: string;
  base64: string;
}

/** What marking needs of a student's work. */
export interface Submission {
  id: string;
  /** Sorted by path. Extensions are mended (`a.TS` and `a.ts.txt` are `a.ts`). */
  files: SourceFile[];
  /** Why nothing can be marked: empty, unreadable or refused. */
  refusal?: string;
}

/** Who handed work in, and when. All of it is optional, since a plain folder tells none of it. */
export interface HandInFacts {
  name?: string;
  /** An ISO time with its zone. */
  handedInAt?: string;
  /** The platform flagged it as late. */
  flaggedLate?: true;
  /** The folder's or file's name in the download. */
  origin?: string;
  /** The student's other ids, from the platform or the roster. */
  otherIds?: string[];
  /** The group whose work this is. */
  group?: string;
  /** The id that the work has in the download, where that is a partner's or the group's. */
  handedInAs?: string;
  /** A later due time that the roster gives this student. */
  extension?: string;
  /** How many of the term's late days the assignments that are due earlier have left. */
  lateDaysAvailable?: number;
  /** Files that were left out or renamed, each with its reason. */
  intakeNotes?: string[];
}

/** One student's work as intake found it. `files` are those of the last attempt. */
export interface HandIn extends Submission, HandInFacts {
  /** The attempts before the last, oldest first. */
  earlierAttempts?: { handedInAt?: string; files: SourceFile[] }[];
}

/** Results keep the name of a binary file, but not its contents. */
export function withoutBytes(files: SourceFile[]): SourceFile[] {
  return files.map(({ path, text }) => ({ path, text }));
}

export function isCodeFile(path: string): boolean {
  return /\.([cm]?[jt]s|[jt]sx)$/.test(path);
}

export function isTestFile(path: string): boolean {
  return isCodeFile(path) && /[.](test|spec)\.[^./]+$|(^|\/)__tests__\//i.test(path);
}

/** A page, a style sheet or a template. Like code, it is something that students write. */
export function isPageFile(path: string): boolean {
  return /\.(html?|s?css|sass|less|vue|svelte|ejs|pug|hbs|sql|graphql)$/i.test(path);
}

const TOOL_FILES = [
  /^\./,
  /^(package(-lock)?|npm-shrinkwrap|[jt]sconfig(\..+)?|deno|jsr|biome|nodemon|typedoc|tslint)\.json$/i,
  /^(vite(st)?|jest|eslint|prettier|babel|webpack|rollup|esbuild|tsup|stryker|playwright|cypress|tailwind|postcss|next|karma)\.(config|conf|setup|workspace)\b/i,
  /^(gulpfile|gruntfile)\.|\.lockb?$|^pnpm-.*\.yaml$|\.tsbuildinfo$|\.[cm]?[jt]s\.map$/i,
];

export function isToolFile(name: string): boolean {
  return TOOL_FILES.some((pattern) => pattern.test(name));
}
