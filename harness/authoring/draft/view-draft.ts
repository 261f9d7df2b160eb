// Drafts a `view` for a function whose result holds functions, which cannot be compared. The view calls them.
import { ts } from 'ts-morph';
import type { Codebase } from '../../compile/codebase.js';
import { checkerNodeOf, programFor } from '../../compile/type-check.js';

const MOST_DEPTH = 3;

/** Two arguments for each kind of parameter. */
const SAMPLES: [flags: ts.TypeFlags, samples: string[]][] = [
  [ts.TypeFlags.Number | ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.TypeParameter, ['2', '7']],
  [ts.TypeFlags.String, ["'ant'", "'Bee'"]],
  [ts.TypeFlags.Boolean, ['true', 'false']],
];

function sampleFor(checker: ts.TypeChecker, type: ts.Type, which: number): string | undefined {
  const [item] = checker.isArrayType(type) ? checker.getTypeArguments(type as ts.TypeReference) : [];
  if (!item)
    return SAMPLES.find(([flags]) => checker.getNonNullableType(type).flags & flags || type.flags & flags)?.[1][which];
  const inner = sampleFor(checker, item, which);
  return inner && `[${inner}]`;
}

/** An expression that turns `value` into plain data. It is `value` itself where that holds no function. */
function asData(checker: ts.TypeChecker, type: ts.Type, value: string, depth = 0): string {
  const inner = (part: ts.Type, text: string): string => asData(checker, part, text, depth + 1);
  const [signature] = type.getCallSignatures();
  if (signature) {
    const types = signature.parameters.map((parameter) => checker.getTypeOfSymbol(parameter));
    const calls = [0, 1].map((which) => types.map((one) => sampleFor(checker, one, which)));
    if (depth >= MOST_DEPTH || calls.flat().includes(undefined)) return `typeof ${value} /* Call it here. */`;
    return `[${calls.map((args) => inner(signature.getReturnType(), `${value}(${args.join(', ')})`)).join(', ')}]`;
  }
  if (depth > MOST_DEPTH) return value;
  const items = checker.isArrayLikeType(type) ? checker.getTypeArguments(type as ts.TypeReference) : [];
  if (checker.isTupleType(type)) {
    const parts = items.map((item, index) => inner(item, `${value}[${index}]`));
    return parts.every((part, index) => part === `${value}[${index}]`) ? value : `[${parts.join(', ')}]`;
  }
  if (items[0])
    return inner(items[0], 'item') === 'item' ? value : `${value}.map((item: any) => ${inner(items[0], 'item')})`;
  const isWritten = type.symbol?.declarations?.every(
    (one) => !one.getSourceFile().isDeclarationFile && !ts.isClassLike(one),
  );
  const fields = (isWritten ? type.getProperties() : [])
    .filter(({ name }) => /^[a-z_$][\w$]*$/i.test(name))
    .map((field) => [field.name, inner(checker.getTypeOfSymbol(field), `${value}.${field.name}`)]);
  const isPlain = fields.every(([name, data]) => data === `${value}.${name}`);
  return isPlain ? value : `{ ${fields.map(([name, data]) => `${name}: ${data}`).join(', ')} }`;
}

export interface ViewDraft {
  name: string;
  code: string;
}

/** Gives undefined if the function's result can be compared as it is. */
export function viewDraft(codebase: Codebase, subject: string, node: ts.Node): ViewDraft | undefined {
  const program = programFor(codebase);
  const [checker, twin] = [program.getTypeChecker(), checkerNodeOf(program, node)];
  const returned = twin && ts.isFunctionLike(twin) && checker.getSignatureFromDeclaration(twin)?.getReturnType();
  const data = returned ? asData(checker, checker.getAwaitedType(returned) ?? returned, 'result') : 'result';
  if (data === 'result') return undefined;
  const name = `${subject}View`;
  const comment = `/** What is compared of a result of ${subject}. Fill in the calls that should be marked. */`;
  return { name, code: `${comment}\nexport function ${name}(result: any) {\n  return ${data};\n}\n` };
}
