// Plants bugs in the reference, one to a copy.
import { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import type { SourceFile } from '../model/submission.js';
import type { Change } from './mutants/change.js';
import { isOffLimits } from './mutants/harmless.js';
import { literalChanges } from './mutants/literals.js';
import { operatorChanges } from './mutants/operators.js';
import { hasBody, type KnownCall, resultChanges } from './mutants/results.js';
import { statementChanges } from './mutants/statements.js';
import { outline, type Unit } from './outline.js';
import { lineOf, memberName, parse, syntaxErrors, walk } from './syntax.js';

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

interface PlantingTask {
  files: SourceFile[];
  settings: CompileSettings;
  solutionFiles: string[];
  /** With these, a function is also replaced by a table of its examples. */
  examples?: KnownCall[];
}

function nameOf({ declares, exports, completes }: Unit): string | undefined {
  const member = completes && [completes.variable, completes.member].filter(Boolean).join('.');
  return declares[0] ?? exports.findLast((name) => name !== '') ?? member;
}

function placeName(unit: Unit, node: ts.Node): string {
  const name = nameOf(unit) ?? node.getSourceFile().fileName;
  const member = ts.findAncestor(
    node,
    ({ parent }) => parent !== undefined && parent === unit.value && ts.isClassLike(parent),
  );
  if (!member || !ts.isClassElement(member)) return name;
  return `${name}.${memberName(member.name) ?? 'constructor'}`;
}

function changesIn(unit: Unit, examples: KnownCall[]): Change[] {
  const changes: Change[] = [];
  walk(unit.node, (node) => {
    if (isOffLimits(node)) return false;
    if (hasBody(node) && (node === unit.value || node.parent === unit.value)) {
      changes.push(
        ...resultChanges(
          node,
          examples.filter(({ name }) => node === unit.value && name === nameOf(unit)),
        ),
      );
    }
    changes.push(...operatorChanges(node), ...literalChanges(node), ...statementChanges(node));
    return true;
  });
  return changes;
}

function mutantsOf(file: SourceFile, examples: KnownCall[]): Mutant[] {
  const seen = new Set([file.text]);
  const isNewAndParses = ({ text }: Mutant): boolean =>
    !seen.has(text) && seen.add(text) && syntaxErrors(parse({ path: file.path, text })).length === 0;
  return outline(parse(file))
    .flatMap((unit) =>
      changesIn(unit, examples).map(({ node, text, kind }) => ({
        file: file.path,
        line: lineOf(node),
        position: node.getStart(),
        within: placeName(unit, node),
        kind,
        text: file.text.slice(0, node.getStart()) + text + file.text.slice(node.end),
      })),
    )
    .filter(isNewAndParses)
    .sort((a, b) => a.position - b.position);
}

/** In the order of the files, and within each from top to bottom. */
export function plantBugs({ files, solutionFiles, examples = [] }: PlantingTask): Mutant[] {
  return files.filter(({ path }) => solutionFiles.includes(path)).flatMap((file) => mutantsOf(file, examples));
}
