import { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import { type Snippet, type SnippetKind, snippetPath } from '../model/program.js';
import { applyEdits } from './edit.js';
import { emitModule, engineSyntaxError } from './emit.js';
import { freeIdentifiers } from './free-names.js';
import { createResolver } from './resolver.js';
import { parse, syntaxErrors, textOf } from './syntax.js';

export interface SnippetSource {
  kind: SnippetKind;
  source: string;
}

const PATH = 'test.ts';

function isInType(identifier: ts.Identifier): boolean {
  return (
    ts.findAncestor(identifier, (node) => ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) !== undefined
  );
}

function returningLastExpression(tree: ts.SourceFile): string {
  const last = tree.statements.findLast((statement) => !ts.isEmptyStatement(statement));
  if (!last || !ts.isExpressionStatement(last)) return tree.text;
  return applyEdits(tree.text, [
    { start: last.getStart(), text: ';return (' },
    { start: last.expression.end, text: ')' },
  ]);
}

/** Compiles a question's own code, or gives the syntax error in it. */
export function compileSnippet(
  { kind, source }: SnippetSource,
  settings: CompileSettings,
): Snippet | { error: string } {
  const written = parse({ path: PATH, text: kind === 'expression' ? `(${source.replace(/;\s*$/, '')}\n)` : source });
  const [error] = syntaxErrors(written);
  if (error) return { error: textOf(error) };

  const text = kind === 'setup' ? written.text : returningLastExpression(written);
  const support = settings.support.map(({ path }) => path);
  const resolve = createResolver(support, settings);
  const module = emitModule(parse({ path: PATH, text }), { owner: 'test', resolve, settings });
  const refused = engineSyntaxError(module);
  if (refused) return { error: refused.message };
  const freeNames = freeIdentifiers(written)
    .filter((identifier) => !isInType(identifier))
    .map((identifier) => identifier.text);
  return {
    module: { ...module, path: snippetPath(kind, source), statements: [], lines: [] },
    freeNames: [...new Set(freeNames)],
  };
}
