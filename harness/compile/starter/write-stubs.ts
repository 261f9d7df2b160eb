// The files that students start from: what the questions ask for, and the types that its signatures name.
import { ts } from 'ts-morph';
import type { CompileSettings, Wanted } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import { type Codebase, readCodebase } from '../codebase.js';
import { freeIdentifiers } from '../free-names.js';
import { locate } from '../locate.js';
import type { Unit } from '../outline.js';
import { importedFile, importedSites, type Site, sitesOf } from '../reach.js';
import { parse } from '../syntax.js';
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

function keepNeeded(codebase: Codebase, wanted: Wanted[]): Map<Unit, Kept> {
  const kept = new Map<Unit, Kept>();
  const waiting = wanted.flatMap((one): (Site & { name: string; isAsked: boolean })[] => {
    const site = locate(codebase, one);
    if (!site || site.unit.imported) return [];
    const [
      own = site.unit.exports.findLast((name) => !['', 'default'].includes(name)) ??
        one.name.replace(/.*#default$/, 'solution'),
    ] = site.unit.declares;
    const overloads = sitesOf(site.file, ({ declares }) => declares.includes(own));
    return [...overloads, site].map((found) => ({ ...found, name: own, isAsked: true }));
  });
  for (const { file, unit, name, isAsked } of waiting) {
    if (kept.has(unit)) continue;
    const follow = (sites: Site[], as: string): number =>
      waiting.push(...sites.map((site) => ({ ...site, name: site.unit.declares[0] ?? as, isAsked: false })));
    if (unit.imported) {
      kept.set(unit, { name, isAsked, code: unit.declares.length === 0 ? passedOn(unit) : undefined });
      if (unit.imported.name !== '*')
        follow(
          importedSites(codebase, file, unit.imported).filter((site) =>
            site.unit.exports.includes(unit.imported?.name ?? ''),
          ),
          unit.imported.name,
        );
    } else if (unit.value && ts.isIdentifier(unit.value) && unit.declares.length === 0) {
      const local = unit.value.text;
      follow(
        sitesOf(file, ({ declares }) => declares.includes(local)),
        local,
      );
    } else {
      const code = declarationStub(unit, name, isAsked, inferFor(codebase, isAsked || isCode(unit)));
      kept.set(unit, { name, code, isAsked });
      for (const { text } of freeIdentifiers(parse({ path: file.path, text: code }))) {
        follow(
          sitesOf(file, ({ declares }) => declares.includes(text)),
          text,
        );
      }
    }
  }
  return kept;
}

function isCode({ value }: Unit): boolean {
  return value !== undefined && (ts.isFunctionLike(value) || ts.isClassLike(value));
}

function passedOn({ imported, exports: [as] }: Unit): string {
  const { name, specifier } = imported ?? {};
  const whole = as === '*' ? '*' : `* as ${as}`;
  return `export ${name === '*' ? whole : `{ ${name === as ? name : `${name} as ${as}`} }`} from '${specifier}';`;
}

/** Keeps each `export … from` that leads to something kept, as in an index file. */
function keepPassedOn(codebase: Codebase, kept: Map<Unit, Kept>): void {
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
  const isGiven = ({ path, units }: Codebase['files'][number]): boolean =>
    solutionFiles.includes(path) || units.some((unit) => kept.has(unit) && !unit.imported);
  return codebase.files.filter(isGiven).flatMap((file) => {
    const parts = [fileStub(file, kept), programs.includes(file.path) ? '// Write the program here.' : ''];
    const text = parts.filter(Boolean).join('\n\n');
    return text === '' ? [] : { path: file.path, text: `${text}\n` };
  });
}
