// Handles Git's conflict markers. Only the declarations on which the two versions disagree are lost.
import { ts } from 'ts-morph';
import type { Diagnostic } from '../model/results.js';
import { declaredNames } from './free-names.js';
import { blankStatement, type BrokenPiece, recover, type Recovered } from './syntax-recovery.js';
import { lineAt, lineOf, parse, syntaxErrors } from './syntax.js';

const MARKER_ENCOUNTERED = 1185;
const MARKER = /^(<{7}|\|{7}|={7}|>{7})(\s|$)/;
const MESSAGE =
  'Git left conflict markers here (<<<<<<<, ======= and >>>>>>>). Keep the version that you want, and delete the markers.';

/** Each conflict takes several parses of the file, so any beyond these are ordinary syntax errors. */
const MOST_CONFLICTS = 50;

/** The indexes of a conflict's marker lines. For a marker that stands alone, all four are the same. */
interface Conflict {
  first: number;
  oursEnd: number;
  theirsStart: number;
  last: number;
  error: Diagnostic;
}

function conflictsIn(file: string, lines: string[]): Conflict[] {
  const markers = lines.flatMap((line, index) => (MARKER.test(line) ? { sign: line.charAt(0), index } : []));
  const signs = markers.map(({ sign }) => sign).join('');
  return Array.from(signs.matchAll(/<\|?=>|./g), ({ 0: { length }, index: start }): Conflict => {
    const lineOfMarker = (nth: number): number => markers[start + Math.max(0, Math.min(nth, length - 1))]?.index ?? 0;
    const first = lineOfMarker(0);
    const error: Diagnostic = { kind: 'syntax', message: MESSAGE, place: { file, line: first + 1 } };
    return { first, oursEnd: lineOfMarker(1), theirsStart: lineOfMarker(length - 2), last: lineOfMarker(3), error };
  }).slice(0, MOST_CONFLICTS);
}

function spanOf(statement: ts.Statement): [first: number, last: number] {
  return [lineOf(statement) - 1, lineAt(statement.getSourceFile(), statement.end) - 1];
}

function conflictAt(statement: ts.Statement, conflicts: Conflict[]): Conflict | undefined {
  const [first, last] = spanOf(statement);
  return conflicts.find((conflict) => conflict.first <= last && first <= conflict.last);
}

const withoutBlankLines = (statement: ts.Statement): string => statement.getText().replace(/\n\s*/g, '\n');

/** The statements of the other version that declare a name which this statement declares too. */
function sameNamedIn(statement: ts.Statement, other: ts.SourceFile): ts.Statement[] {
  const names = declaredNames(statement);
  return other.statements.filter((candidate) => declaredNames(candidate).some((name) => names.includes(name)));
}

/** An import, or a declaration that only one version has, can be kept whichever version is meant. */
function isAddition(statement: ts.Statement, other: ts.SourceFile): boolean {
  if (ts.isImportDeclaration(statement)) return true;
  return declaredNames(statement).length > 0 && sameNamedIn(statement, other).length === 0;
}

/** Blanks broken code until the file parses, as `recover` does, and also handles conflict markers. */
export function recoverWithConflicts(tree: ts.SourceFile): Recovered {
  if (!syntaxErrors(tree).some(({ code }) => code === MARKER_ENCOUNTERED)) return recover({ tree, broken: [] });
  const lines = tree.text.split('\n');
  const conflicts = conflictsIn(tree.fileName, lines);
  const version = (keeps: (conflict: Conflict, line: number) => boolean): ts.SourceFile => {
    const kept = lines.map((text, line) =>
      conflicts.some((one) => one.first <= line && line <= one.last && !keeps(one, line)) ? '' : text,
    );
    return parse({ path: tree.fileName, text: kept.join('\n') });
  };
  const isOurs = ({ first, oursEnd }: Conflict, line: number): boolean => first < line && line < oursEnd;
  const isTheirs = ({ theirsStart, last }: Conflict, line: number): boolean => theirsStart < line && line < last;
  const [ours, theirs] = [version(isOurs), version(isTheirs)];

  const added = theirs.statements
    .filter((statement) => isAddition(statement, ours))
    .map(spanOf)
    .filter((span) => conflicts.some((conflict) => span.every((line) => isTheirs(conflict, line))));
  const merged = version(
    (conflict, line) => isOurs(conflict, line) || added.some(([first, last]) => first <= line && line <= last),
  );
  const broken = conflicts.map(({ first, last, error }): BrokenPiece => ({
    error,
    text: lines.slice(first, last + 1).join('\n'),
  }));
  const start = recover({ tree: merged, broken });
  const blanked = start.tree.statements.reduce((recovered, statement) => {
    const conflict = conflictAt(statement, conflicts);
    if (!conflict || isAddition(statement, theirs)) return recovered;
    const isAgreed = theirs.statements.some((other) => withoutBlankLines(other) === withoutBlankLines(statement));
    return isAgreed ? recovered : blankStatement(recovered, statement, conflict.error);
  }, start);
  return recover(blanked);
}
