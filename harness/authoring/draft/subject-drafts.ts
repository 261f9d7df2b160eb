// Drafts a question for each function and class that a solution offers.
import { ts } from 'ts-morph';
import type { Codebase, CodeFile } from '../../compile/codebase.js';
import { locate } from '../../compile/locate.js';
import { type CodeUnit, isAction, isRuntime, statementOf } from '../../compile/outline.js';
import { importedFile, type Site } from '../../compile/reach.js';
import {
  annotation,
  classHeader,
  functionHeader,
  type Infer,
  inferFor,
  memberHeader,
} from '../../compile/starter/headers.js';
import { hasModifier } from '../../compile/syntax.js';
import type { JsonObject } from '../spec-text.js';
import type { Draft, DraftTest } from './draft.js';
import { testsIn } from './example-tests.js';
import { viewDraft } from './view-draft.js';

interface DocComment {
  /** Markdown: the description, and what the tags say of parameters, the result and errors. */
  description: string;
  examples: string[];
}

/** The `{type}` that JavaScript writes at the start of a tag, and the rest. */
const TYPED = /^(?:\{((?:[^{}]|\{[^{}]*\})*)\})? ?(.*)/;

function sentenceFor(tag: string, text: string): string | undefined {
  const [, type, said = ''] = TYPED.exec(text.replace(/\s+/g, ' ')) ?? [];
  const item = (label: string, meaning: string): string | undefined =>
    type || meaning ? `- ${label}${type ? ` (\`${type}\`)` : ''}${meaning && `: ${meaning}`}` : undefined;
  if (tag === 'throws') return item('Throws', said);
  if (/^returns?$/.test(tag)) return item('Returns', said);
  const [, name, meaning = ''] = /^\[?([\w$.]+)\S*\s*(?:- )?(.*)/.exec(said) ?? [];
  return tag === 'param' && name ? item(`\`${name}\``, meaning) : undefined;
}

/** Only a doc comment is read. Other comments are notes of the author, and may give the solution away. */
function docCommentOn(node: ts.Node): DocComment {
  const source = node.getSourceFile().text;
  const comments = (ts.getLeadingCommentRanges(source, node.pos) ?? []).map(({ pos, end }) => source.slice(pos, end));
  const comment =
    comments.findLast((text) => text.startsWith('/**') && !/@(file|module|typedef|license)/.test(text)) ?? '';
  const body = comment
    .slice(3, -2)
    .replace(/^[ \t]*\* ?/gm, '')
    .replace(/\{@link\w*\s+([^}\s]+)[^}]*\}/g, '`$1`');
  const [description = '', ...rest] = body
    .split(/^\s*@(\w+)|(?<= )@(?=(?:example|param|returns?|throws)\b)(\w+)/m)
    .filter((part) => part !== undefined);
  const tags = rest.flatMap((tag, index) => (index % 2 === 0 ? { tag, text: (rest[index + 1] ?? '').trim() } : []));
  const textsOf = (wanted: string): string[] => tags.filter(({ tag }) => tag === wanted).map(({ text }) => text);
  const facts = tags.flatMap(({ tag, text }) => sentenceFor(tag, text) ?? []).join('\n');
  return {
    description: [description.trim(), ...textsOf('description'), facts].filter(Boolean).join('\n\n'),
    examples: textsOf('example'),
  };
}

const RANDOM_CASES = 100;
/** This is used if the author gave no example. Unlike fixed examples, drawn ones do not narrow the random test's inputs. */
const DRAWN_EXAMPLES = 3;

function nameOf({ declares, exports, value }: CodeUnit): string[] {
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

/** How a declaration is shown. A value that is neither a function nor a class has none. */
function headerOf(name: string, { node, value }: CodeUnit, infer: Infer): string | undefined {
  if (value && ts.isClassLike(value)) return classHeader(name, value);
  if (value && ts.isFunctionLike(value)) return functionHeader(name, value, infer);
  // The value is a function that another one made, as in `const fast = memoise(slow)`.
  const type = annotation(node, infer);
  return /^: [(<].*=>/s.test(type) ? `const ${name}${type}` : undefined;
}

/** An abstract class and a kind of error are tested through the code that uses them. */
function isUsedByOthers({ value }: CodeUnit): boolean {
  if (!value || !ts.isClassLike(value)) return false;
  const isError = value.heritageClauses?.some((clause) => /^extends \w*Error$/.test(clause.getText())) ?? false;
  return isError || hasModifier(value, ts.SyntaxKind.AbstractKeyword);
}

function testsFor({ value }: CodeUnit, examples: DraftTest[]): DraftTest[] {
  const takesNothing = ts.isFunctionLike(value) && value.parameters.length === 0;
  const standIn: JsonObject = takesNothing ? { args: [] } : { random: { count: DRAWN_EXAMPLES } };
  const shown = examples.length > 0 ? examples : [{ test: { example: true, ...standIn } }];
  return takesNothing ? shown : [...shown, { test: { random: { count: RANDOM_CASES } } }];
}

function draftOf(codebase: Codebase, name: string, site: Site): Draft | undefined {
  const { unit } = site;
  const infer = inferFor(codebase, true);
  const header = headerOf(name, unit, infer);
  if (header === undefined || isUsedByOthers(unit)) return undefined;
  const declaredMembers = unit.value && ts.isClassLike(unit.value) ? unit.value.members : undefined;
  const members = (declaredMembers ?? []).flatMap((member) => {
    const shown = memberHeader(member, infer);
    return shown ? { header: shown.header, ...docCommentOn(member) } : [];
  });
  const docs = docsOf(site);
  const listed = members.map((member) => `- \`${member.header}\` ${member.description.replace(/\n+/g, '\n  ')}`.trim());
  const prompt = [`Write \`${header.replace(/\s+/g, ' ')}\`.`, docs.description, listed.join('\n')];
  const examples = [docs, ...members].flatMap((one) => one.examples).flatMap((example) => testsIn(example, name));
  // An example of several statements already shows how the result is used.
  const view =
    unit.value && !examples.some(({ test }) => 'code' in test) ? viewDraft(codebase, name, unit.value) : undefined;
  return {
    title: name,
    fields: {
      [declaredMembers ? 'class' : 'function']: name,
      prompt: prompt.filter(Boolean).join('\n\n'),
      ...(view && { compare: { view: view.name } }),
    },
    tests: testsFor(unit, examples),
    view: view?.code,
  };
}

function programDraft(file: CodeFile, notices: string[]): Draft[] {
  const first = file.tree.statements[0];
  if (!first || !file.units.some(isAction)) return [];
  notices.push(`${file.path} is run with no input. If it reads some, add tests with "stdin", or a generator.`);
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
  const drafts = new Map<CodeUnit, Draft | undefined>();
  for (const { name, home } of files.flatMap((file) => offeredBy(codebase, file))) {
    const site = locate(codebase, { name, aliases: [], home });
    if (site && !drafts.has(site.unit)) drafts.set(site.unit, draftOf(codebase, name, site));
  }
  for (const { path, units } of files) {
    const isNameless = (unit: CodeUnit): boolean =>
      unit.exports.length > 0 && nameOf(unit).length === 0 && ts.isFunctionLike(unit.value);
    if (units.some(isNameless))
      notices.push(`${path} exports a function that has no name, so it has no question. Give it one.`);
  }
  const found = [...drafts.values()].filter((draft) => draft !== undefined);
  return found.length > 0 ? found : files.flatMap((file) => programDraft(file, notices));
}
