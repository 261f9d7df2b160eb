import type { ClassDeclaration, Node, ParameterDeclaration, SourceFile, Type } from 'ts-morph';
import type { Method, Parameter, Signature } from '../model/signature.js';
import { constantsReachedFrom, topLevelDeclaration } from './signature-constants.js';
import { shapeOfType, withoutUndefined } from './signature-types.js';

/** What the function or class called `name` takes. Where the file has no such thing, every list is empty. */
export function readSignature(file: SourceFile, name: string): Signature {
  const declaration = topLevelDeclaration(file, name) ?? file.getExportedDeclarations().get(name)?.[0];
  if (!declaration)
    return { parameters: [], methods: [], getters: [], constants: { numbers: [], groups: [], names: [] } };
  const constants = constantsReachedFrom(declaration);
  const members = file.getClass(name);
  if (!members) return { parameters: parametersOf(declaration.getType()), methods: [], getters: [], constants };
  const classes = lineage(members);
  const constructor = classes.flatMap((each) => each.getConstructors())[0];
  return {
    parameters: constructor?.getParameters().map(readParameter) ?? [],
    methods: firstOfEachName(classes.flatMap(publicMethods)),
    getters: [...new Set(classes.flatMap(publicGetters))],
    constants,
  };
}

/** If a function has overloads, the first one is read. */
function parametersOf(type: Type): Parameter[] {
  const signature = type.getCallSignatures()[0] ?? type.getConstructSignatures()[0];
  const declarations = signature?.getParameters().flatMap((symbol) => symbol.getValueDeclaration() ?? []) ?? [];
  return declarations.filter(isParameter).map(readParameter);
}

function isParameter(node: Node): node is ParameterDeclaration {
  return node.getKindName() === 'Parameter';
}

function readParameter(parameter: ParameterDeclaration): Parameter {
  const rest = parameter.isRestParameter();
  const optional = !rest && parameter.isOptional();
  const shape = shapeOfType(parameter.getType(), parameter);
  const type = rest && shape.kind === 'array' ? shape.items : shape;
  return { name: parameter.getName(), type: optional ? withoutUndefined(type) : type, optional, rest };
}

/** The class, then those that it extends. */
function lineage(start: ClassDeclaration): ClassDeclaration[] {
  const classes = new Set([start]);
  for (const each of classes) {
    const base = each.getBaseClass();
    if (base) classes.add(base);
  }
  return [...classes];
}

function isPublic(member: { getName(): string; getScope(): string; isStatic(): boolean }): boolean {
  return member.getScope() === 'public' && !member.isStatic() && /^\p{L}/u.test(member.getName());
}

function publicMethods(declaration: ClassDeclaration): Method[] {
  const methods = declaration.getMethods().filter(isPublic);
  return methods.map((method) => ({ name: method.getName(), parameters: method.getParameters().map(readParameter) }));
}

function publicGetters(declaration: ClassDeclaration): string[] {
  const getters = declaration.getGetAccessors().filter(isPublic);
  return getters.map((getter) => getter.getName());
}

function firstOfEachName(methods: Method[]): Method[] {
  return methods.filter(({ name }, at) => methods.findIndex((other) => other.name === name) === at);
}
