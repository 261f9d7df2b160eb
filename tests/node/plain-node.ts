import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { ts } from 'ts-morph';
import { makeFolder } from '../support/folders.js';

/** Source texts by path. The first is the program. */
export type Program = Record<string, string>;

/** Each file of a fixtures folder is a program, and so is each folder in it, which has a `main`. */
export function readPrograms(name: string): [name: string, files: Program][] {
  const root = join(import.meta.dirname, 'fixtures', name);
  const read = (folder: string, paths: string[]) =>
    Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
  return readdirSync(root).map((entry) => {
    if (statSync(join(root, entry)).isFile()) return [entry, read(root, [entry])];
    const paths = readdirSync(join(root, entry), { recursive: true, encoding: 'utf8' }).filter((path) =>
      /\./.test(path),
    );
    paths.sort((a, b) => Number(b.startsWith('main.')) - Number(a.startsWith('main.')));
    return [entry, read(join(root, entry), paths)];
  });
}

/** False for a program with `import.meta` or with `await` at its top level. */
function fitsCommonJs(text: string) {
  try {
    compileFunction(ts.transpile(text, { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS }));
    return true;
  } catch {
    return false;
  }
}

/** As `tsc` would build it: to an ES module where the program needs that, and else to CommonJS. */
function build(files: Program) {
  const isModule = !fitsCommonJs(Object.values(files)[0]);
  const compilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: isModule ? ts.ModuleKind.ES2022 : ts.ModuleKind.CommonJS,
    rewriteRelativeImportExtensions: true,
  };
  const built = Object.entries(files).map(([path, text]) =>
    path.endsWith('.ts') ? [path.replace(/ts$/, 'js'), ts.transpile(text, compilerOptions, path)] : [path, text],
  );
  const folder = makeFolder({
    ...Object.fromEntries(built),
    'package.json': { type: isModule ? 'module' : 'commonjs' },
  });
  return { folder: realpathSync(folder), main: built[0][0] };
}

/** With `typed`, a line is sent each time that the output ends in a question, as by a person. Else all goes at once. */
export function runInNode(files: Program, stdin = '', typed = false) {
  const { folder, main } = build(files);
  const child = spawn(process.execPath, [main], { cwd: folder, env: { TZ: 'UTC', LC_ALL: 'en_US.UTF-8' } });
  const lines = stdin.split(/(?<=\n)/);
  let printed = '';
  child.stdin.on('error', () => {});
  if (!typed) child.stdin.end(stdin);
  child.stderr.resume();
  child.stdout.setEncoding('utf8').on('data', (text) => {
    printed += text;
    if (!typed || !printed.endsWith('? ')) return;
    if (lines.length > 0) child.stdin.write(lines.shift());
    else child.stdin.end();
  });
  return new Promise((resolve, reject) => child.on('error', reject).on('close', (code) => resolve({ printed, code })));
}
