// Writes the files that students start from: what the questions ask for, and the types that those signatures name.
import { ts } from 'ts-morph';
import type { CompileSettings, Wanted } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import { type Codebase, type CodeFile, readCodebase } from '../codebase.js';
import { declarationFilesFor } from '../declaration-files.js';
import { freeIdentifiers } from '../free-names.js';
import { locate } from '../locate.js';
import type { CodeUnit } from '../outline.js';
import { importedFile, importedSites, type Site, sitesOf } from '../reach.js';
import { isFunctionOrClass, parse } from '../syntax.js';
import { declarationStub } from './declaration-stub.js';
import { fileStub, type Kept } from './file-stub.js';
import { inferFor } from './infer.js';

interface StubsTask {
  files: SourceFile[];
  settings: CompileSettings;
  solutionFiles: string[];
  wanted: Wanted[];
  programs: string[];
}

type Needed = Site & Pick<Kept, 'name' | 'isAsked'>;

function declarationsOf(file: CodeFile, name: string): Site[] {
  return sitesOf(file, ({ declares }) => declares.includes(name));
}

/** A wanted name's definition, after its overloads. */
function askedFor(codebase: Codebase, wanted: Wanted): Needed[] {
  const site = locate(codebase, wanted);
  if (!site || site.unit.imported) return [];
  const { declares, exports } = site.unit;
  const name =
    declares[0] ?? exports.findLast((as) => as !== '' && as !== 'default') ?? wanted.name.replace(/.*#.*/, 'solution');
  return [...declarationsOf(site.file, name), site].map((found) => ({ ...found, name, isAsked: true }));
}

/** A unit's part in the stubs, and the units that this part refers to. */
function stubFor(codebase: Codebase, { file, unit, name, isAsked }: Needed): { kept?: Kept; next: Site[] } {
  const { imported, value, declares } = unit;
  if (imported) {
    const next = importedSites(codebase, file, imported).filter((site) =>
      site.unit.exports.some((as) => as === imported.name || as === '*'),
    );
    return { kept: { name, isAsked, code: declares.length === 0 ? passedOn(unit) : undefined }, next };
  }
  if (value && ts.isIdentifier(value) && declares.length === 0) return { next: declarationsOf(file, value.text) };
  const code = declarationStub(unit, name, isAsked, inferFor(codebase, isAsked || isCode(unit)));
  const names = freeIdentifiers(parse({ path: file.path, text: code }));
  return { kept: { name, code, isAsked }, next: names.flatMap(({ text }) => declarationsOf(file, text)) };
}

function keepNeeded(codebase: Codebase, wanted: Wanted[]): Map<CodeUnit, Kept> {
  const all = new Map<CodeUnit, Kept>();
  const waiting = wanted.flatMap((one) => askedFor(codebase, one));
  for (const needed of waiting) {
    if (all.has(needed.unit)) continue;
    const { kept, next } = stubFor(codebase, needed);
    if (kept) all.set(needed.unit, kept);
    waiting.push(...next.map((site) => ({ ...site, name: site.unit.declares[0] ?? needed.name, isAsked: false })));
  }
  return all;
}

const isCode = ({ value }: CodeUnit): boolean => isFunctionOrClass(value);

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
