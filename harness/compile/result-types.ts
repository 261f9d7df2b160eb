// Reads the types of what the reference's functions and members give, so that `run` can check a student's results.
import { type ClassDeclaration, type Node, ts, type Type } from 'ts-morph';
import type { Wanted } from '../model/needs.js';
import type { TypeShape } from '../model/signature.js';
import { readCodebase, type SourceTask } from './codebase.js';
import { topLevelDeclaration } from './signature-constants.js';
import { shapeOfType } from './signature.js';
import { projectFor, projectPath } from './type-check.js';

/** A name is written `rollDice()` for a function, `Round.colour()` for a method and `Round.score` for any other member. */
export type ResultType = [name: string, type: TypeShape];

/** Whether the type allows values that its shape would refuse, as `Iterable` allows a set. */
function isWiderThanShape(type: Type): boolean {
  if (type.isTuple())
    return Boolean((type.compilerType.target as ts.TupleType).combinedFlags & ts.ElementFlags.NonRequired);
  return ['Iterable', 'ArrayLike'].includes(type.getSymbol()?.getName() ?? '');
}

/** An inferred literal, such as the `'yes'` of `return 'yes'`, is part of the solution. Only its base type is given. */
function shapeOf(type: Type, declaration: Node): TypeShape {
  const isWritten = (declaration.compilerNode as { type?: unknown }).type !== undefined;
  const checkable = (part: Type): Type | undefined => {
    if (isWiderThanShape(part)) return undefined;
    return isWritten ? part : part.getBaseTypeOfLiteralType();
  };
  return shapeOfType(type.getAwaitedType() ?? type, declaration, [], checkable);
}

/** A function with overloads is left out. So is one that returns `void`, since its caller ignores the result. */
function ofCall(name: string, type: Type): ResultType[] {
  const [signature, ...overloads] = type.getCallSignatures();
  if (!signature || overloads.length > 0) return [];
  const shape = shapeOf(signature.getReturnType(), signature.getDeclaration());
  return shape.kind === 'undefined' ? [] : [[`${name}()`, shape]];
}

function ofMembers(name: string, declaration: ClassDeclaration, members: string[]): ResultType[] {
  const properties = declaration.getType().getProperties();
  return properties
    .filter((property) => members.includes(property.getName()))
    .flatMap((property): ResultType[] => {
      const [member, type] = [`${name}.${property.getName()}`, property.getTypeAtLocation(declaration)];
      if (type.getCallSignatures().length > 0) return ofCall(member, type);
      return [[member, shapeOf(type, property.getValueDeclaration() ?? declaration)]];
    });
}

/** Of a class, only `members` are read, since the names of the others may be secret. */
export function readResultTypes(task: SourceTask & { wanted: Wanted[]; members: string[] }): ResultType[] {
  // Without this option, the compiler reads `string | null` as `string`.
  const compilerOptions = { ...task.settings.compilerOptions, strictNullChecks: true };
  const project = projectFor(readCodebase(task.files, { ...task.settings, compilerOptions }));
  return task.wanted.flatMap(({ name, home = '' }) => {
    const file = project.getSourceFile(projectPath(home));
    const asClass = file?.getClass(name);
    if (asClass) return ofMembers(name, asClass, task.members);
    const declaration = file && topLevelDeclaration(file, name);
    return declaration ? ofCall(name, declaration.getType()) : [];
  });
}
