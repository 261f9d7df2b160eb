// Analyses a submission's text for one question, before anything is run.
import { ts } from 'ts-morph';
import { nearest } from '../model/nearest.js';
import type { Requirements, Wanted } from '../model/needs.js';
import type { Place, Problem } from '../model/problem.js';
import type { Binding, Scope } from '../model/program.js';
import { plainName } from '../model/resolve-import.js';
import type { Diagnostic } from '../model/results.js';
import type { SourceFile } from '../model/submission.js';
import { locateAnswer, locateNameless, type Member, withSiblings } from './answer.js';
import type { Codebase } from './codebase.js';
import {
  guessedBindings,
  locate,
  type Located,
  locateProgram,
  nestedSites,
  solutionFiles,
  valueNames,
} from './locate.js';
import { isAction, runsAtLoad } from './outline.js';
import { type Definition, definitionsAt, nestedDefinition, programStart } from './places.js';
import { filesLoadedBy, placeOf, reach, type Site, sitesOf } from './reach.js';
import { checkRules, type RuleCheck } from './rules.js';
import { brokenSetUp, mentions, setUpFor, type SetUpStatement } from './set-up.js';
import { isStub, isStubProgram } from './stubs.js';
import { isFunctionOrClass, lineAt, lineOf } from './syntax.js';

/** What is known of the assignment. */
export interface AssignmentFacts {
  starter: SourceFile[];
  /** The reference's solution files and their top-level names. */
  solution: { files: string[]; names: Wanted[] };
  /** `skip` is for code on which the type checker has crashed. */
  types: 'warn' | 'fail' | 'skip';
}

/** The problems that fail a question before anything is run. */
export interface Obstacles {
  syntaxError?: Diagnostic;
  typeError?: Diagnostic;
  breach?: Problem;
}

export interface StaticAnalysis {
  /** The subject's name and the helpers' names. */
  scope: Scope;
  /** The program's file. */
  program?: string;
  /** Set where the subject was not found. It may still turn up among exports that are computed. */
  absent?: Problem;
  /** Set where a default export with no name is tried as the absent subject. It counts only if it passes. */
  isGuess?: boolean;
  /** The top-level statements that set up what the question's code uses. */
  setUp?: SetUpStatement[];
  /** The syntax error in a top-level statement that may have been one of those. */
  setUpError?: Diagnostic;
  /** The syntax error that may have hidden an absent subject, or cut a program short. */
  nearbyError?: Diagnostic;
  /** Where the subject starts. */
  place?: Place;
  /** The subject first, and then the other functions and members that the question's tests can call. */
  definitions?: Definition[];
  /** Something in the code's layout that explains a failure, should there be one. */
  layoutMistake?: Problem;
  isStub?: boolean;
  obstacles: Obstacles;
  /** The obstacles that remain once the names in `uses` are replaced with the reference's versions. */
  obstaclesWithOverride: Obstacles;
  needsOverride: boolean;
  recursiveCalls?: RuleCheck['recursiveCalls'];
  /** The student's lines that still run after that replacement. Only a question with `uses` has them. */
  ownLines?: { file: string; first: number; last: number }[];
}

/**
 * For a suite's default import, tries the default export of the file of that name, then the reference's name for it,
 * and then any default export.
 */
function find(codebase: Codebase, wanted: Wanted): Located | Member | undefined {
  const named = wanted.aliases.filter((alias) => alias !== 'default' && alias !== '');
  if (named.length === wanted.aliases.length) return locateAnswer(codebase, wanted);
  const byDefault = locate(codebase, { ...wanted, aliases: ['default', ''] });
  const isCode = isFunctionOrClass(byDefault?.unit.value);
  if (isCode && plainName(byDefault?.binding.module ?? '') === plainName(wanted.home ?? '')) return byDefault;
  return locateAnswer(codebase, { ...wanted, aliases: named }) ?? byDefault;
}

function linesOf({ file, unit }: Site): { file: string; first: number; last: number } {
  return { file: file.path, first: lineOf(unit.node), last: lineAt(file.tree, unit.node.end) };
}

function holds(site: Site, { place }: Diagnostic): boolean {
  const { file, first, last } = linesOf(site);
  return place?.file === file && first <= (place.line ?? 0) && (place.line ?? 0) <= last;
}

function syntaxErrorIn(sites: Site[]): Diagnostic | undefined {
  return sites.flatMap(({ file, unit }) =>
    file.broken.filter(({ name }) => name !== undefined && unit.declares.includes(name) && !unit.imported),
  )[0]?.error;
}

/** Says so if the wanted function is written inside another. */
function nesting(codebase: Codebase, { name, aliases }: Wanted): Problem | undefined {
  const nested = nestedDefinition(solutionFiles(codebase), [name, ...aliases]);
  if (!nested) return undefined;
  const { outer, place } = nested;
  const message = `\`${nested.name}\` is written inside \`${outer.name}\`, which starts on line ${outer.place.line}, so no other code can call it. Move it out. If a closing } is missing above it, there is also one too many below it.`;
  return { place, message };
}

function absence(codebase: Codebase, { name }: Wanted, task: AssignmentFacts): Problem {
  const others = valueNames(solutionFiles(codebase)).filter(
    (other) => !task.solution.names.some((known) => known.name === other.name),
  );
  const otherNames = others.map((other) => other.name);
  const close = nearest(name, otherNames);
  const found = others.find((other) => other.name === close);
  if (!found)
    return { message: `Your code has no \`${name}\`. Write it at the top level of a file, with exactly that name.` };
  return {
    place: placeOf(found),
    message: `Your code has no \`${name}\`; found \`${found.name}\`. Rename it: the spelling and the capitals must match.`,
  };
}

export function bindingsOf(codebase: Codebase, wanted: Wanted): Binding[] {
  const found = find(codebase, wanted);
  return found ? [found.binding] : guessedBindings(codebase, wanted);
}

/** What is found of a question's subject, with the code that the question starts from. */
interface FoundSubject extends Partial<StaticAnalysis> {
  roots: Site[];
  /** The class, namespace or object that holds the subject. Its other members belong to other questions. */
  holder?: Site;
  /** Where to look for the subject, if not under its name. */
  bindings?: Binding[];
}

/** A question of suites has no subject. It is missing only if none of what they import is written. */
function findHelpers(codebase: Codebase, { helpers }: Requirements, task: AssignmentFacts): FoundSubject {
  const sites = helpers.flatMap((wanted) => find(codebase, wanted) ?? []);
  const code = sites.filter(({ unit }) => !runsAtLoad(unit));
  const [first] = code;
  const isUntouched = first && code.every(({ unit }) => isStub(unit, task.starter));
  const lacking = sites.length < helpers.length ? helpers.filter((wanted) => !find(codebase, wanted)) : [];
  const [layoutMistake] = lacking.flatMap((wanted) => nesting(codebase, wanted) ?? []);
  return { roots: [], place: first && placeOf(first), isStub: isUntouched, layoutMistake };
}

function findSubject(codebase: Codebase, need: Requirements, task: AssignmentFacts): FoundSubject {
  if (need.program !== undefined) {
    const file = locateProgram(codebase, need.program, task.solution.files);
    if (!file)
      return {
        roots: [],
        absent: { message: `There is no file named \`${need.program}\`. Hand in the program under that name.` },
      };
    const loaded = filesLoadedBy(codebase, file);
    const roots = loaded.flatMap((one) => sitesOf(one, runsAtLoad));
    const nearbyError = loaded.flatMap(({ broken }) => broken)[0]?.error;
    const isUntouched = !nearbyError && isStubProgram(file, task.starter);
    const { isNeverCalled, ...start } = programStart(codebase, file);
    const message = `Nothing calls \`${start.name}\`, so it never runs. Call it at the end of the file.`;
    const layoutMistake = isNeverCalled && { place: start.place, message };
    const where = { place: start.place, definitions: [start], layoutMistake };
    return { roots, ...where, program: file.path, nearbyError, isStub: isUntouched };
  }
  if (!need.subject) return findHelpers(codebase, need, task);
  const site = find(codebase, need.subject);
  const found = site ? foundAt(site, task) : notFound(codebase, need.subject, task);
  const nameless = (!site || found.isStub) && locateNameless(codebase, need.subject);
  if (!nameless) return found;
  const guessed = site ? [] : guessedBindings(codebase, need.subject);
  // `export default Object.freeze({ add })` may hold the subject under its name.
  const isGuess = !ts.isCallExpression(nameless.unit.value as ts.Node) || found.roots.length === 0;
  const bindings = [...guessed, nameless.binding];
  if (!isGuess) return { ...found, bindings };
  const absent = found.absent && {
    ...found.absent,
    message: `${found.absent.message} Your default export, which has no name, was tried in its place and did not pass.`,
  };
  return { ...found, absent, isGuess, bindings, roots: [nameless] };
}

function foundAt(site: Located | Member, task: AssignmentFacts): FoundSubject {
  const code = 'holder' in site ? { roots: withSiblings(site), holder: site.holder } : { roots: [site] };
  return { ...code, place: placeOf(site), isStub: isStub(site.unit, task.starter) };
}

function notFound(codebase: Codebase, subject: Wanted, task: AssignmentFacts): FoundSubject {
  const names = [subject.name, ...subject.aliases];
  const broken = solutionFiles(codebase).flatMap((file) => file.broken);
  const nearbyError = broken.find(({ text }) => mentions(text, names))?.error;
  const guessed = guessedBindings(codebase, subject).map(({ module }) => module);
  const roots = codebase.files.filter(({ path }) => guessed.includes(path)).flatMap((file) => nestedSites(file, names));
  return { roots, absent: nesting(codebase, subject) ?? absence(codebase, subject, task), nearbyError };
}

/** Whether the reference's versions could change anything: the code reaches a name in `uses`, or lacks one. */
function leadsToUses(codebase: Codebase, { uses }: Requirements, roots: Site[]): boolean {
  const loading = codebase.files.flatMap((file) => sitesOf(file, isAction));
  const reached = new Set(reach(codebase, [...roots, ...loading]).map(({ unit }) => unit));
  return uses.some((used) => {
    const site = find(codebase, used);
    return !site || 'holder' in site || reached.has(site.unit);
  });
}

export function analyse(
  codebase: Codebase,
  need: Requirements,
  task: AssignmentFacts,
  typeErrors?: Diagnostic[],
): StaticAnalysis {
  const { roots, holder, bindings, ...found } = findSubject(codebase, need, task);
  const sites = new Map([need.subject ?? [], need.helpers, need.uses].flat().map((one) => [one, find(codebase, one)]));
  const sitesFor = (wanted: Wanted[]): Site[] => wanted.flatMap((one) => sites.get(one) ?? []);
  const definitionsOf = (one: Wanted): Definition[] => sitesFor([one]).flatMap((site) => definitionsAt(one.name, site));
  const rules = typeErrors && need.rules;
  const fatalTypeErrors = task.types === 'fail' ? (typeErrors ?? []) : [];
  const mayBeBlocked = rules || fatalTypeErrors.length > 0 || codebase.files.some(({ broken }) => broken.length > 0);

  let recursiveCalls: StaticAnalysis['recursiveCalls'];
  const obstaclesAvoiding = (overridden: Site[]): Obstacles => {
    if (!mayBeBlocked) return {};
    // A member gets a new unit each time that it is found, so it is known by its node.
    const overriddenRoots = roots.filter(({ unit }) => overridden.some((site) => site.unit.node === unit.node));
    const avoided = holder ? [holder, ...overriddenRoots, ...overridden] : overridden;
    const ruled = need.subject || need.program ? roots : sitesFor(need.helpers);
    const checked = rules && checkRules(codebase, { roots: ruled, avoided }, need, task.solution.names);
    recursiveCalls ??= checked?.recursiveCalls;
    const needed = reach(codebase, [...roots, ...sitesFor(need.helpers)], avoided);
    return {
      syntaxError: syntaxErrorIn(needed),
      typeError: fatalTypeErrors.find((error) => needed.some((site) => holds(site, error))),
      breach: checked?.breach,
    };
  };
  const obstacles = obstaclesAvoiding([]);
  const loaded = need.program === undefined ? [...roots, ...(holder ? [holder] : []), ...sitesFor(need.helpers)] : [];
  return {
    scope: [...(need.subject ? [need.subject] : []), ...need.helpers].map((wanted) => [
      wanted.name,
      (wanted === need.subject ? bindings : undefined) ?? bindingsOf(codebase, wanted),
    ]),
    ...found,
    definitions: found.definitions ?? [need.subject ?? [], need.helpers].flat().flatMap(definitionsOf),
    setUpError: brokenSetUp(codebase, loaded),
    setUp: loaded.length > 0 ? setUpFor(codebase, loaded) : undefined,
    needsOverride: need.uses.length > 0 && leadsToUses(codebase, need, [...roots, ...sitesFor(need.helpers)]),
    ownLines: need.uses.length > 0 ? reach(codebase, roots, sitesFor(need.uses)).map(linesOf) : undefined,
    obstacles,
    recursiveCalls,
    obstaclesWithOverride: need.uses.length > 0 ? obstaclesAvoiding(sitesFor(need.uses)) : obstacles,
  };
}
