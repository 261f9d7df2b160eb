// A question for each function and class that a solution offers.
import { ts } from 'ts-morph';
import type { Codebase, CodeFile } from '../../compile/codebase.js';
import { locate } from '../../compile/locate.js';
import { isAction, isRuntime, statementOf, type Unit } from '../../compile/outline.js';
import { importedFile, type Site } from '../../compile/reach.js';
import { classHeader, functionHeader, memberHeader } from '../../compile/starter/headers.js';
import { inferFor } from '../../compile/starter/infer.js';
import { docCommentOn, type DocComment } from './doc-comment.js';
import type { Draft, DraftTest } from './draft.js';
import { testsIn } from './example-tests.js';

const RANDOM_CASES = 100;

function nameOf({ declares, exports, value }: Unit): string[] {
  const named = exports.filter((name) => !['', '*', 'default'].includes(name));
  return named.length > 0 ? named : value && ts.isIdentifier(value) ? [value.text] : declares;
}

/** What a file exports, or everything at its top level if it exports nothing. */
function offeredBy(codebase: Codebase, file: CodeFile, seen = new Set([file])): { name: string; home: string }[] {
  const units = file.units.filter(isRuntime);
  const exported = units.filter(({ exports }) => exports.length > 0);
  return (exported.length > 0 ? exported : units.filter(({ imported }) => !imported)).flatMap((unit) => {
    const other = unit.exports.includes('*') && unit.imported && importedFile(codebase, file, unit.imported.specifier);
    if (other) return seen.has(other) ? [] : offeredBy(codebase, other, seen.add(other));
    return nameOf(unit).map((name) => ({ name, home: file.path }));
  });
}

/** An overloaded function has its comment on the first signature. */
function docsOf({ file, unit }: Site): DocComment {
  const [name] = unit.declares;
  const first = file.units.find(({ declares }) => name !== undefined && declares.includes(name)) ?? unit;
  return docCommentOn(ts.isObjectLiteralElement(first.node) ? first.node : statementOf(first));
}

function draftOf(codebase: Codebase, name: string, site: Site): Draft | undefined {
  const { value } = site.unit;
  if (!value || !(ts.isFunctionLike(value) || ts.isClassLike(value))) return undefined;
  const infer = inferFor(codebase, true);
  const docs = docsOf(site);
  const members = (ts.isClassLike(value) ? value.members : []).flatMap((member) => {
    const { header } = memberHeader(member, infer) ?? {};
    return header === undefined ? [] : { header, ...docCommentOn(member) };
  });
  const header = ts.isClassLike(value) ? classHeader(name, value) : functionHeader(name, value, infer);
  const listed = members.map((member) => `- \`${member.header}\` ${member.description.replace(/\n+/g, '\n  ')}`.trim());
  const prompt = [`Write \`${header.replace(/\s+/g, ' ')}\`.`, docs.description, listed.join('\n')]
    .filter(Boolean)
    .join('\n\n');
  const examples = [docs, ...members].flatMap((one) => one.examples).flatMap((example) => testsIn(example, name));
  const takesNothing = ts.isFunctionLike(value) && value.parameters.length === 0;
  const onlyCall: DraftTest[] = examples.length > 0 ? [] : [{ test: { example: true, args: [] } }];
  return {
    title: name,
    fields: { [ts.isClassLike(value) ? 'class' : 'function']: name, prompt },
    tests: [...examples, ...(takesNothing ? onlyCall : [{ test: { random: { count: RANDOM_CASES } } }])],
  };
}

function programDraft(file: CodeFile): Draft[] {
  const first = file.tree.statements[0];
  if (!first || !file.units.some(isAction)) return [];
  const prompt = [`Write the program \`${file.path}\`.`, docCommentOn(first).description].filter(Boolean).join('\n\n');
  return [
    {
      title: file.path.replace(/\.\w+$/, ''),
      fields: { program: file.path, prompt },
      tests: [{ test: { example: true } }],
    },
  ];
}

/** A file with no function or class is taken for a program. */
export function subjectDrafts(codebase: Codebase, files: CodeFile[], notices: string[]): Draft[] {
  const drafts = new Map<Unit, Draft | undefined>();
  for (const { name, home } of files.flatMap((file) => offeredBy(codebase, file))) {
    const site = locate(codebase, { name, aliases: [], home });
    if (site && !drafts.has(site.unit)) drafts.set(site.unit, draftOf(codebase, name, site));
  }
  for (const { path, units } of files) {
    const isNameless = (unit: Unit): boolean =>
      unit.exports.length > 0 && nameOf(unit).length === 0 && ts.isFunctionLike(unit.value);
    if (units.some(isNameless))
      notices.push(`${path} exports a function that has no name, so it has no question. Give it one.`);
  }
  const found = [...drafts.values()].filter((draft) => draft !== undefined);
  return found.length > 0 ? found : files.flatMap(programDraft);
}
