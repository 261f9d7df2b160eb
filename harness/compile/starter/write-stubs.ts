// Writes the files that students start from: what the questions ask for, and the types that those signatures name.
import { ts } from 'ts-morph';
import type { Wanted } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import { type Codebase, type CodeFile, readCodebase, type SourceTask } from '../codebase.js';
import { declarationFilesFor } from '../declaration-files.js';
import { freeIdentifiers } from '../free-names.js';
import { locate } from '../locate.js';
import { type CodeUnit, type Imported, statementOf } from '../outline.js';
import { importedFile, importedSites, type Site, sitesOf } from '../reach.js';
import { isFunctionOrClass, isTypeScript, parse } from '../syntax.js';
import { isTypeDeclaration, locateType } from '../types/find-type.js';
import { declarationStub, typeStub } from './declaration-stub.js';
import { inferFor } from './headers.js';

/** A unit that goes into the stubs. One that only imports a name has no `code`. */
interface Kept {
  name: string;
  code?: string;
  isAsked: boolean;
}

function exportedNames(file: CodeFile, unit: CodeUnit, name: string): string[] {
  const passing = file.units.filter(
    ({ value, imported }) => !imported && value && ts.isIdentifier(value) && value.text === name,
  );
  return [...new Set([unit, ...passing].flatMap(({ exports }) => exports))];
}

function importLine(unit: CodeUnit, { specifier, name }: Imported, local: string, isCommonJs: boolean): string {
  const isWhole = name === '*' || name === 'default';
  const renamed = name === local ? name : `${name}${isCommonJs ? ':' : ' as'} ${local}`;
  if (isCommonJs) return `const ${isWhole ? local : `{ ${renamed} }`} = require('${specifier}');`;
  const isType = /^import type\b/.test(statementOf(unit).getText());
  const what = name === '*' ? `* as ${local}` : isWhole ? local : `{ ${renamed} }`;
  return `import ${isType ? 'type ' : ''}${what} from '${specifier}';`;
}

function asEsModule(file: CodeFile, unit: CodeUnit, { name, code = '', isAsked }: Kept): string {
  const names = exportedNames(file, unit, name);
  const isDefault = names.includes('default') || names.includes('');
  const isExported = names.includes(name) || (isAsked && names.length === 0);
  const isOverload = ts.isFunctionDeclaration(unit.node) && !unit.node.body;
  const others = names.filter((other) => ![name, 'default', ''].includes(other));
  const further = [
    ...others.map((other) => `export { ${name} as ${other} };`),
    ...(isDefault ? [`export default ${name};`] : []),
  ];
  return [(isExported ? 'export ' : '') + code, ...(isOverload ? [] : further)].join('\n\n');
}

function commonJsExports(file: CodeFile, declared: [CodeUnit, Kept][]): string[] {
  const pairs = declared.flatMap(([unit, { name }]) => exportedNames(file, unit, name).map((as) => ({ as, name })));
  const whole = pairs.find(({ as }) => as === '');
  if (whole) return [`module.exports = ${whole.name};`];
  const members = pairs.map(({ as, name }) => (as === name ? name : `${as}: ${name}`));
  return members.length > 0 ? [`module.exports = { ${members.join(', ')} };`] : [];
}

function fileStub(file: CodeFile, kept: Map<CodeUnit, Kept>): string {
  const isCommonJs = !isTypeScript(file.path) && !ts.isExternalModule(file.tree);
  const entries = file.units.flatMap((unit): [CodeUnit, Kept][] =>
    kept.has(unit) ? [[unit, kept.get(unit) as Kept]] : [],
  );
  const imports = entries.flatMap(([unit, { name, code }]) =>
    unit.imported ? (code ?? importLine(unit, unit.imported, name, isCommonJs)) : [],
  );
  const declared = entries.filter(([unit]) => !unit.imported);
  const declarations = isCommonJs
    ? [...declared.map(([, { code = '' }]) => code), ...commonJsExports(file, declared)]
    : declared.map(([unit, one]) => asEsModule(file, unit, one));
  return [imports.join('\n'), ...declarations].filter(Boolean).join('\n\n');
}

interface StubsTask extends SourceTask {
  solutionFiles: string[];
  wanted: Wanted[];
  programs: string[];
}

type Needed = Site & Pick<Kept, 'name' | 'isAsked'> & Pick<Wanted, 'typeArguments'>;

function declarationsOf(file: CodeFile, name: string): Site[] {
  return sitesOf(file, ({ declares }) => declares.includes(name));
}

/** An interface may be declared in several parts. */
function askedType(codebase: Codebase, wanted: Wanted): Needed[] {
  const site = locateType(codebase, wanted);
  const name = site?.unit.declares[0] ?? '';
  const parts = site ? declarationsOf(site.file, name).filter(({ unit }) => isTypeDeclaration(unit.node)) : [];
  return parts.map((part) => ({ ...part, name, isAsked: true, typeArguments: wanted.typeArguments }));
}

/** A wanted name's definition, after its overloads. */
function askedFor(codebase: Codebase, wanted: Wanted): Needed[] {
  if (wanted.isType) return askedType(codebase, wanted);
  const site = locate(codebase, wanted);
  if (!site || site.unit.imported) return [];
  const { declares, exports } = site.unit;
  const name =
    declares[0] ?? exports.findLast((as) => as !== '' && as !== 'default') ?? wanted.name.replace(/.*#.*/, 'solution');
  return [...declarationsOf(site.file, name), site].map((found) => ({ ...found, name, isAsked: true }));
}

/** A unit's part in the stubs, and the units that this part refers to. */
function stubFor(codebase: Codebase, needed: Needed): { kept?: Kept; next: Site[] } {
  const { file, unit, name, isAsked, typeArguments } = needed;
  const { node, imported, value, declares } = unit;
  if (isAsked && isTypeDeclaration(node))
    return { kept: { name, isAsked, code: typeStub(node, typeArguments) }, next: [] };
  if (imported) {
    const next = importedSites(codebase, file, imported).filter((site) =>
      site.unit.exports.some((as) => as === imported.name || as === '*'),
    );
    return { kept: { name, isAsked, code: declares.length === 0 ? passedOn(unit) : undefined }, next };
  }
  if (value && ts.isIdentifier(value) && declares.length === 0) return { next: declarationsOf(file, value.text) };
  const code = declarationStub(unit, name, isAsked, inferFor(codebase, isAsked || isFunctionOrClass(value)));
  const names = freeIdentifiers(parse({ path: file.path, text: code }));
  return { kept: { name, code, isAsked }, next: names.flatMap(({ text }) => declarationsOf(file, text)) };
}

function keepNeeded(codebase: Codebase, wanted: Wanted[]): Map<CodeUnit, Kept> {
  const all = new Map<CodeUnit, Kept>();
  const keep = (some: Wanted[]): void => {
    const waiting = some.flatMap((one) => askedFor(codebase, one));
    for (const needed of waiting) {
      if (all.has(needed.unit)) continue;
      const { kept, next } = stubFor(codebase, needed);
      if (kept) all.set(needed.unit, kept);
      waiting.push(...next.map((site) => ({ ...site, name: site.unit.declares[0] ?? needed.name, isAsked: false })));
    }
  };
  keep(wanted.filter(({ mayBeGiven }) => !mayBeGiven));
  keep(wanted.filter(({ mayBeGiven }) => mayBeGiven));
  return all;
}

function passedOn({ imported, exports: [as] }: CodeUnit): string {
  const { name, specifier } = imported ?? {};
  const whole = as === '*' ? '*' : `* as ${as}`;
  return `export ${name === '*' ? whole : `{ ${name === as ? name : `${name} as ${as}`} }`} from '${specifier}';`;
}

/** Keeps each `export … from` that leads to something kept, as in an index file. */
function keepPassedOn(codebase: Codebase, kept: Map<CodeUnit, Kept>): void {
  const before = kept.size;
  for (const file of codebase.files) {
    for (const unit of file.units) {
      const { imported, declares } = unit;
      if (!imported || declares.length > 0 || !importedFile(codebase, file, imported.specifier)) continue;
      const isKept = ({ file: home, unit: target }: Site): boolean =>
        kept.has(target) ||
        home.units.some((other) => kept.get(other)?.name === target.value?.getText() && kept.has(other));
      if (importedSites(codebase, file, imported).some(isKept))
        kept.set(unit, { name: '', code: passedOn(unit), isAsked: false });
    }
  }
  if (kept.size > before) keepPassedOn(codebase, kept);
}

export function writeStubs({ files, settings, solutionFiles, wanted, programs }: StubsTask): SourceFile[] {
  const codebase = readCodebase(files, settings);
  const kept = keepNeeded(codebase, wanted);
  keepPassedOn(codebase, kept);
  const isGiven = ({ path, units }: CodeFile): boolean =>
    solutionFiles.includes(path) || units.some((unit) => kept.has(unit) && !unit.imported);
  const stubs = codebase.files.filter(isGiven).flatMap((file) => {
    const parts = [fileStub(file, kept), programs.includes(file.path) ? '// Write the program here.' : ''];
    const text = parts.filter(Boolean).join('\n\n');
    return text === '' ? [] : { path: file.path, text: `${text}\n` };
  });
  return [...stubs, ...declarationFilesFor(codebase, stubs)];
}
