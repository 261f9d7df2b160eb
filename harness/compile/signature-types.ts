import type { Node, Symbol as TypeSymbol, Type } from 'ts-morph';
import type { TypeShape } from '../model/signature.js';

const MOST_DEPTH = 6;
const MOST_RECURSION = 3;
const MOST_FIELDS = 40;

/** A type as plain data. A type that holds itself ends in `other`. */
export function shapeOfType(type: Type, at: Node, enclosing: Type[] = []): TypeShape {
  const simple = simpleShape(type);
  if (simple) return simple;
  const other: TypeShape = { kind: 'other', text: (type.getAliasSymbol() ?? type.getSymbol())?.getName() ?? 'object' };
  if (
    enclosing.length > MOST_DEPTH ||
    (!type.isUnion() && enclosing.filter((each) => each === type).length >= MOST_RECURSION)
  )
    return other;
  const inner = (part: Type | undefined): TypeShape =>
    part ? shapeOfType(part, at, [...enclosing, type]) : { kind: 'unknown' };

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

export function withoutUndefined(shape: TypeShape): TypeShape {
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
