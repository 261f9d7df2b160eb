import type { ClassDeclaration, Node, ParameterDeclaration, SourceFile, Symbol as TypeSymbol, Type } from 'ts-morph';
import type { Method, Parameter, Signature, TypeShape } from '../model/signature.js';
import { constantsReachedFrom, topLevelDeclaration } from './signature-constants.js';

const MOST_DEPTH = 6;
const MOST_RECURSION = 3;
const MOST_FIELDS = 40;

/** Gives the type to read in place of another, or undefined to leave it unknown. */
type Substitute = (type: Type) => Type | undefined;

/** A type as plain data. A type that holds itself ends in `other`. */
export function shapeOfType(given: Type, at: Node, enclosing: Type[] = [], substitute?: Substitute): TypeShape {
  const type = substitute ? substitute(given) : given;
  if (!type) return { kind: 'unknown' };
  const simple = simpleShape(type);
  if (simple) return simple;
  const other: TypeShape = { kind: 'other', text: (type.getAliasSymbol() ?? type.getSymbol())?.getName() ?? 'object' };
  if (
    enclosing.length > MOST_DEPTH ||
    (!type.isUnion() && enclosing.filter((each) => each === type).length >= MOST_RECURSION)
  )
    return other;
  const inner = (part: Type | undefined): TypeShape =>
    part ? shapeOfType(part, at, [...enclosing, type], substitute) : { kind: 'unknown' };

  if (type.isTypeParameter()) return inner(type.getConstraint());
  if (type.isUnion()) return { kind: 'union', options: type.getUnionTypes().map(inner) };
  if (type.isTuple()) return { kind: 'tuple', items: type.getTupleElements().map(inner) };
  const [first, second] = type.getTypeArguments();
  const name = type
    .getSymbol()
    ?.getName()
    .replace(/^Readonly/, '');
  if (name === 'Array' || name === 'Iterable' || name === 'ArrayLike') return { kind: 'array', items: inner(first) };
  if (name === 'Set') return { kind: 'set', items: inner(first) };
  if (name === 'Map') return { kind: 'map', keys: inner(first), values: inner(second) };
  if (type.isClass() || type.getCallSignatures().length > 0) return other;

  const [byString, byNumber] = [type.getStringIndexType(), type.getNumberIndexType()];
  const properties = type.getProperties();
  if (properties.length === 0 && (byString ?? byNumber)) {
    return { kind: 'record', keys: { kind: byString ? 'string' : 'number' }, values: inner(byString ?? byNumber) };
  }
  if (properties.length === 0) return { kind: 'unknown' };
  if (properties.length > MOST_FIELDS || properties.some(isMethod)) return other;
  const fields = properties.map((property) => {
    const [shape, optional] = [inner(property.getTypeAtLocation(at)), property.isOptional()];
    return { name: property.getName(), type: optional ? withoutUndefined(shape) : shape, optional };
  });
  return { kind: 'object', fields };
}

function withoutUndefined(shape: TypeShape): TypeShape {
  if (shape.kind !== 'union') return shape;
  const options = shape.options.filter(({ kind }) => kind !== 'undefined');
  return options.length === 1 ? options[0]! : { kind: 'union', options };
}

function simpleShape(type: Type): TypeShape | undefined {
  if (type.isAny() || type.isUnknown()) return { kind: 'unknown' };
  if (type.isNumber()) return { kind: 'number' };
  if (type.isString()) return { kind: 'string' };
  if (type.isBoolean()) return { kind: 'boolean' };
  if (type.isBigInt()) return { kind: 'bigint' };
  if (type.isNull()) return { kind: 'null' };
  if (type.isUndefined() || type.isVoid()) return { kind: 'undefined' };
  if (type.isBooleanLiteral()) return { kind: 'literal', value: type.getText() === 'true' };
  const value = type.getLiteralValue();
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  if (!type.isEnumLiteral()) return { kind: 'literal', value };
  const member = type.getSymbol();
  const enumName = member?.getValueDeclaration()?.getParent()?.getSymbol()?.getName();
  return { kind: 'literal', value, code: `${enumName}.${member?.getName()}` };
}

function isMethod(property: TypeSymbol): boolean {
  return property.getDeclarations().some((declaration) => declaration.getKindName().startsWith('Method'));
}

/** What the function or class called `name` takes. Where the file has no such thing, every list is empty. */
export function readSignature(file: SourceFile, name: string): Signature {
  const declaration = topLevelDeclaration(file, name) ?? file.getExportedDeclarations().get(name)?.[0];
  if (!declaration)
    return { parameters: [], methods: [], getters: [], constants: { numbers: [], groups: [], names: [] } };
  const constants = constantsReachedFrom(declaration);
  const members = file.getClass(name);
  if (!members) return { parameters: parametersOf(declaration.getType()), methods: [], getters: [], constants };
  const classes = lineage(members);
  const methods = classes.flatMap(publicMethods);
  const getters = classes.flatMap((each) => each.getGetAccessors()).filter(isPublic);
  const constructor = classes.flatMap((each) => each.getConstructors())[0];
  return {
    parameters: constructor?.getParameters().map(readParameter) ?? [],
    methods: methods.filter(({ name }, at) => methods.findIndex((other) => other.name === name) === at),
    getters: [...new Set(getters.map((getter) => getter.getName()))],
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
