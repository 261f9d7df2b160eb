// Looks at the declaration of a question's type, before any test is compiled.
import { ts } from 'ts-morph';
import { nearest } from '../../model/nearest.js';
import type { Wanted } from '../../model/needs.js';
import type { Place, Problem } from '../../model/problem.js';
import type { Codebase } from '../codebase.js';
import { solutionFiles } from '../locate.js';
import { placeOf, reach, type Site } from '../reach.js';
import { mentions } from '../set-up.js';
import { bindingsOf } from '../static-analysis.js';
import { lineAt, lineOf } from '../syntax.js';
import { type Additions, typeErrorsIn } from '../type-check.js';
import { isUnwrittenType, locateType, typeNames } from './find-type.js';

export interface TypeAnalysis {
  /** Where the type is declared. */
  place?: Place;
  /** Why no test is compiled. */
  obstacle?: Problem & { kind: 'absent' | 'syntax' | 'type' | 'stalled' };
  /** Where errors are looked for: the first that leaves a part of the type undeclared. */
  unknownName?: Problem;
  isStub?: boolean;
  /** Set if the type is declared as nothing but `any` or `never`. */
  constant?: string;
  /** The other names that the tests need and the code lacks. */
  lacking: string[];
}

const UNKNOWN_NAME = /^Cannot find (name|module|namespace)|has no exported member/;

function absence(codebase: Codebase, { name, aliases }: Wanted): TypeAnalysis['obstacle'] {
  const files = solutionFiles(codebase);
  const broken = files.flatMap((file) => file.broken).find(({ text }) => mentions(text, [name, ...aliases]));
  if (broken) return { ...broken.error, kind: 'syntax' };
  const others = typeNames(files);
  const close = nearest(
    name,
    others.map((other) => other.name),
  );
  const found = others.find((other) => other.name === close);
  const advice = found
    ? `; found \`${found.name}\`. If that is the one, rename it: the spelling and the capitals must match.`
    : '. Write it at the top level of a file, with exactly that name.';
  return { kind: 'absent', place: found && placeOf(found), message: `Your code has no type \`${name}\`${advice}` };
}

/** A declaration with a syntax error has been replaced by a placeholder, which is `any`. */
function syntaxErrorIn(sites: Site[]): Problem | undefined {
  const isPlaceholder = ({ unit }: Site, text: string): boolean =>
    !unit.imported && /\bany;?$/.test(unit.node.getText()) && mentions(text.split(/[=<({]/)[0] ?? '', unit.declares);
  return sites.flatMap((site) => site.file.broken.filter(({ text }) => isPlaceholder(site, text)))[0]?.error;
}

function errorsAt(codebase: Codebase, additions: Additions, sites: Site[]): Problem[] {
  const paths = [...new Set(sites.map(({ file }) => file.path))];
  return typeErrorsIn(codebase, paths, { additions }).filter(({ place: { file: path, line = 0 } = { file: '' } }) =>
    sites.some(
      ({ file, unit: { node } }) => file.path === path && lineOf(node) <= line && line <= lineAt(file.tree, node.end),
    ),
  );
}

function constantOf(node: ts.Node): string | undefined {
  const text = ts.isTypeAliasDeclaration(node) ? node.type.getText() : '';
  return text === 'any' || text === 'never' ? text : undefined;
}

/** `limited` runs work of the type checker, and gives undefined if that stalls. */
export function analyseType(
  codebase: Codebase,
  additions: Additions,
  { subject, tests, checksErrors }: { subject: Wanted; tests: { names: Wanted[] }[]; checksErrors: boolean },
  limited: <Result>(work: () => Result) => Result | undefined,
): TypeAnalysis {
  const site = locateType(codebase, subject);
  if (!site) return { obstacle: absence(codebase, subject), lacking: [] };
  const lacking = [...new Map(tests.flatMap(({ names }) => names).map((one) => [one.name, one])).values()].filter(
    (wanted) => (wanted.isType ? !locateType(codebase, wanted) : bindingsOf(codebase, wanted).length === 0),
  );
  const analysis: TypeAnalysis = {
    place: placeOf(site),
    isStub: isUnwrittenType(site.unit, codebase.starter),
    constant: constantOf(site.unit.node),
    lacking: lacking.map(({ name }) => name),
  };
  const used = reach(codebase, [site]);
  const syntaxError = syntaxErrorIn(used);
  if (syntaxError) return { ...analysis, obstacle: { ...syntaxError, kind: 'syntax' } };
  if (!checksErrors) return analysis;
  const errors = limited(() => errorsAt(codebase, additions, used));
  if (!errors) return { ...analysis, obstacle: { kind: 'stalled', message: '' } };
  const unknownName = errors.find(({ message }) => UNKNOWN_NAME.test(message));
  return { ...analysis, unknownName, obstacle: errors[0] && { ...errors[0], kind: 'type' } };
}
