// Makes mutants of the reference. Each is a copy of one file with one bug planted in it.
import { ts } from 'ts-morph';
import type { SourceTask } from './codebase.js';
import { isOffLimits } from './mutants/harmless.js';
import {
  type Change,
  type KnownCall,
  literalChanges,
  operatorChanges,
  resultChanges,
  statementChanges,
} from './mutants/mutators.js';
import { type CodeUnit, outline } from './outline.js';
import { hasBody, lineOf, memberName, parse, syntaxErrors, walk } from './syntax.js';

export interface Mutant {
  file: string;
  line: number;
  /** Where the change starts in the file's text. */
  position: number;
  /** The top-level function, class or variable, or `Class.method`. For a statement of the top level, the file. */
  within: string;
  /** A few plain words that quote no code. */
  kind: string;
  /** The whole file with the bug in it. */
  text: string;
}

interface PlantingTask extends SourceTask {
  solutionFiles: string[];
  /** If examples are given, one more mutant of each function just looks its result up in a table of them. */
  examples?: KnownCall[];
}

/** Each mutant holds a whole file, so a very large reference gets only a sample of its mutants. */
const MOST_MUTANTS = 2_000;

function nameOf({ declares, exports, completes }: CodeUnit): string | undefined {
  const member = completes && [completes.variable, completes.member].filter(Boolean).join('.');
  return declares[0] ?? exports.findLast((name) => name !== '') ?? member;
}

function placeName(unit: CodeUnit, node: ts.Node): string {
  const name = nameOf(unit) ?? node.getSourceFile().fileName;
  const member = ts.findAncestor(
    node,
    ({ parent }) => parent !== undefined && parent === unit.value && ts.isClassLike(parent),
  );
  if (!member || !ts.isClassElement(member)) return name;
  return `${name}.${memberName(member.name) ?? 'constructor'}`;
}

function changesIn(unit: CodeUnit, examples: KnownCall[]): Change[] {
  const changes: Change[] = [];
  walk(unit.node, (node) => {
    if (isOffLimits(node)) return false;
    if (hasBody(node) && (node === unit.value || node.parent === unit.value)) {
      const own = examples.filter(({ name }) => node === unit.value && name === nameOf(unit));
      changes.push(...resultChanges(node, own));
    }
    changes.push(...operatorChanges(node), ...literalChanges(node), ...statementChanges(node));
    return true;
  });
  return changes;
}

function mutantOf({ node, text, kind, unit }: Change & { unit: CodeUnit }): Mutant {
  const { fileName, text: whole } = node.getSourceFile();
  const position = node.getStart();
  const changed = whole.slice(0, position) + text + whole.slice(node.end);
  return { file: fileName, line: lineOf(node), position, within: placeName(unit, node), kind, text: changed };
}

function evenlySpread<Item>(items: Item[], most: number): Item[] {
  const step = Math.max(1, items.length / most);
  return items.filter((_, index) => Math.floor(index / step) !== Math.floor((index - 1) / step));
}

/** Returns the mutants in the order of the files, and within each file from top to bottom. */
export function plantBugs({ files, solutionFiles, examples = [] }: PlantingTask): Mutant[] {
  const solution = files.filter(({ path }) => solutionFiles.includes(path));
  const changes = solution.flatMap((file) =>
    outline(parse(file))
      .flatMap((unit) => changesIn(unit, examples).map((change) => ({ ...change, unit })))
      .sort((a, b) => a.node.getStart() - b.node.getStart()),
  );
  const seen = new Set(solution.map(({ path, text }) => path + text));
  const isNewAndParses = ({ file, text }: Mutant): boolean =>
    !seen.has(file + text) && seen.add(file + text) && syntaxErrors(parse({ path: file, text })).length === 0;
  return evenlySpread(changes, MOST_MUTANTS).map(mutantOf).filter(isNewAndParses);
}
