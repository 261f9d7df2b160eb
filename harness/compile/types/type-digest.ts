// Reduces a type to a digest of its structure. Two types that are identical have the same digest, whatever they are
// called and however they were written. So the reference's types and a student's never have to be in one program.
import { ts } from 'ts-morph';
import { shortDigestOf } from '../../files/digest.js';
import { isInCodebase } from '../type-check.js';

export interface DigestSettings {
  /** How many levels of objects are looked at. A recursive type has no last level. */
  depth: number;
  /** Whether `{ a: 1 } & { b: 2 }` counts as `{ a: 1; b: 2 }`. */
  mergesIntersections: boolean;
}

/** The type parameters that are in scope, each named by its position, and the digests that were found in that scope. */
interface Scope {
  names: Map<ts.Type, string>;
  digests: Map<ts.Type, string[]>;
}

/** TypeScript's public API does not say whether a member of a mapped type is `readonly`. */
const internal = ts as typeof ts & { getCheckFlags(symbol: ts.Symbol): number; CheckFlags: { Readonly: number } };

const { TypeFlags, ObjectFlags, ElementFlags, SymbolFlags, ModifierFlags } = ts;
const IN_FULL = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias;

const DEPTHS = [2, 4, 8, 16, 32, 64, 128, 256];
/** The depth stops growing before the reference's type has more parts than this. */
const MOST_PARTS = 5_000;

class TooManyParts extends Error {}

/** The compiler gives up on a type, or cannot find it, by treating it as `any`. */
export function isUnresolved(type: ts.Type): boolean {
  return (type.flags & TypeFlags.Any) !== 0 && (type as { intrinsicName?: string }).intrinsicName !== 'any';
}

/** The type arguments of an array, a tuple, or an instance of a generic interface or class. */
export function typeArgumentsOf(checker: ts.TypeChecker, type: ts.Type): readonly ts.Type[] {
  if (!hasObjectFlag(type, ObjectFlags.Reference)) return [];
  const reference = type as ts.TypeReference;
  return checker.getTypeArguments(reference).slice(0, reference.target.typeParameters?.length ?? 0);
}

function hasObjectFlag(type: ts.Type, flag: ts.ObjectFlags): boolean {
  return (type.flags & TypeFlags.Object) !== 0 && ((type as ts.ObjectType).objectFlags & flag) !== 0;
}

/** An interface or class of the library or of a package, such as `Date` or `Promise`, is known by its name. */
function isKnownByName({ symbol }: ts.Type): boolean {
  const isNamed = symbol !== undefined && (symbol.flags & (SymbolFlags.Interface | SymbolFlags.Class)) !== 0;
  return isNamed && !(symbol.declarations ?? []).every(isInCodebase);
}

function modifiersOf({ valueDeclaration }: ts.Symbol): ts.ModifierFlags {
  return valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : ModifierFlags.None;
}

function isReadonly(member: ts.Symbol): boolean {
  if (internal.getCheckFlags(member) & internal.CheckFlags.Readonly) return true;
  if (member.flags & SymbolFlags.Accessor) return !(member.flags & SymbolFlags.SetAccessor);
  return (modifiersOf(member) & ModifierFlags.Readonly) !== 0;
}

class TypeDigester {
  /** Whether some part lay below the depth. */
  isCutShort = false;
  /** Whether some part was an intersection of object types. */
  hasIntersection = false;
  private parts = 0;

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly settings: DigestSettings,
    private readonly mostParts = Infinity,
  ) {}

  digestWhole(type: ts.Type): string {
    return this.digest(type, this.settings.depth, { names: new Map(), digests: new Map() });
  }

  private digest(type: ts.Type, depth: number, scope: Scope): string {
    const byDepth = scope.digests.get(type) ?? [];
    scope.digests.set(type, byDepth);
    if (byDepth[depth] === undefined) {
      const structure = this.describe(type, depth, scope);
      byDepth[depth] = typeof structure === 'string' ? structure : shortDigestOf(structure);
    }
    return byDepth[depth];
  }

  private describe(type: ts.Type, depth: number, scope: Scope): string | unknown[] {
    const digest = (part: ts.Type): string => this.digest(part, depth, scope);
    if (type.flags & TypeFlags.Any) return isUnresolved(type) ? 'unresolved' : 'any';
    if (type.isUnionOrIntersection()) return this.describeCombination(type, depth, scope);
    if (type.flags & TypeFlags.Object) return this.describeObject(type, depth, scope);
    if (type.flags & TypeFlags.Index) return ['keyof', digest((type as ts.IndexType).type)];
    if (type.flags & TypeFlags.IndexedAccess) {
      const { objectType, indexType } = type as ts.IndexedAccessType;
      return ['indexed', digest(objectType), digest(indexType)];
    }
    if (type.flags & TypeFlags.TemplateLiteral) {
      const { texts, types } = type as ts.TemplateLiteralType;
      return ['template', texts, types.map(digest)];
    }
    return scope.names.get(type) ?? this.printed(type, scope);
  }

  private describeCombination(type: ts.UnionOrIntersectionType, depth: number, scope: Scope): string | unknown[] {
    if (type.isIntersection()) {
      // An intersection such as `{ kind: 'a' } & { kind: 'b' }` has no value, and the compiler prints it as `never`.
      if (this.checker.isTypeAssignableTo(type, this.checker.getNeverType())) return 'never';
      const isOfObjects = type.types.every((member) => member.flags & TypeFlags.Object && !isKnownByName(member));
      this.hasIntersection ||= isOfObjects;
      if (isOfObjects && this.settings.mergesIntersections) return this.describeObject(type, depth, scope);
    }
    const members = new Set(type.types.map((member) => this.digest(member, depth, scope)));
    members.delete('never');
    const [first = 'never'] = members;
    return members.size > 1 ? [type.isUnion() ? 'union' : 'intersection', [...members].sort()] : first;
  }

  private describeObject(type: ts.Type, depth: number, scope: Scope): string | unknown[] {
    const { checker } = this;
    if (++this.parts > this.mostParts) throw new TooManyParts();
    this.isCutShort ||= depth === 0;
    if (depth === 0) return 'object type';
    const digest = (part: ts.Type): string => this.digest(part, depth - 1, scope);
    if (checker.isTupleType(type)) {
      const { readonly, elementFlags } = (type as ts.TupleTypeReference).target;
      return ['tuple', readonly, elementFlags, typeArgumentsOf(checker, type).map(digest)];
    }
    if (isKnownByName(type)) return ['named', type.symbol.name, typeArgumentsOf(checker, type).map(digest)];
    if (scope.names.size > 0 && this.isUnresolvedMapping(type)) return this.printed(type, scope);

    const describeMember = (member: ts.Symbol): string => {
      const isPrivate = modifiersOf(member) & ModifierFlags.NonPublicAccessibilityModifier || member.name[0] === '#';
      if (isPrivate && member.valueDeclaration) return 'private';
      // The name of a member whose key is a symbol ends with a number that differs between programs.
      const name = String(member.escapedName).replace(/^(__@.*)@\d+$/, '$1');
      const isOptional = (member.flags & SymbolFlags.Optional) !== 0;
      return JSON.stringify([name, isOptional, isReadonly(member), digest(checker.getTypeOfSymbol(member))]);
    };
    const indexes = checker.getIndexInfosOfType(type);
    return [
      [...new Set(checker.getPropertiesOfType(type).map(describeMember))].sort(),
      indexes.map((index) => [digest(index.keyType), index.isReadonly, digest(index.type)].join()).sort(),
      ...[type.getCallSignatures(), type.getConstructSignatures()].map((signatures) =>
        signatures.map((signature) => this.describeSignature(signature, depth - 1, scope)),
      ),
    ];
  }

  private describeSignature(signature: ts.Signature, depth: number, outer: Scope): unknown[] {
    const { checker } = this;
    const { typeParameters = [], thisParameter, parameters } = signature;
    const own = typeParameters.map((type, index) => [type, `#${outer.names.size + index}`] as const);
    const scope = own.length > 0 ? { names: new Map([...outer.names, ...own]), digests: new Map() } : outer;
    const digest = (type: ts.Type | undefined): string => (type ? this.digest(type, depth, scope) : 'unknown');
    const predicate = checker.getTypePredicateOfSignature(signature);
    return [
      typeParameters.map((parameter) => digest(declaredConstraint(parameter))),
      thisParameter && digest(checker.getTypeOfSymbol(thisParameter)),
      parameters.flatMap((parameter) => this.spread(parameter)).map(([flag, type]) => [flag, digest(type)]),
      predicate
        ? [predicate.kind, predicate.parameterIndex, digest(predicate.type)]
        : digest(signature.getReturnType()),
    ];
  }

  /** A parameter as the elements of a tuple, so that `(...args: [string]) => void` equals `(text: string) => void`. */
  private spread(parameter: ts.Symbol): [ts.ElementFlags, ts.Type][] {
    const { checker } = this;
    const type = checker.getTypeOfSymbol(parameter);
    const node = parameter.declarations?.find(ts.isParameter);
    if (!node?.dotDotDotToken)
      return [[node && checker.isOptionalParameter(node) ? ElementFlags.Optional : ElementFlags.Required, type]];
    if (!checker.isTupleType(type) && !checker.isArrayType(type)) return [[ElementFlags.Variadic, type]];
    const flags = (type as ts.TupleTypeReference).target.elementFlags as ts.ElementFlags[] | undefined;
    return typeArgumentsOf(checker, type).map((element, index) => [flags?.[index] ?? ElementFlags.Rest, element]);
  }

  /** Whether the keys of a mapped type still depend on a type parameter, so that it has no members yet. */
  private isUnresolvedMapping(type: ts.Type): boolean {
    if (!hasObjectFlag(type, ObjectFlags.Mapped)) return false;
    const node = this.checker.typeToTypeNode(type, undefined, ts.NodeBuilderFlags.InTypeAlias);
    return node !== undefined && ts.isMappedTypeNode(node);
  }

  /** A type as the compiler prints it, with each type parameter named by its position. */
  private printed(type: ts.Type, { names }: Scope): string {
    const text = this.checker.typeToString(type, undefined, IN_FULL);
    if (!(type.flags & (TypeFlags.Instantiable | TypeFlags.Object))) return text;
    const inner = [...text.matchAll(/\binfer (\w+)|\[(\w+) in /g)].map((match) => match[1] ?? match[2]);
    const positions = new Map([
      ...[...names].map(([{ symbol }, position]) => [symbol.name, position] as const),
      ...inner.map((name, index) => [name, `#inner${index}`] as const),
    ]);
    return text.replace(/"(\\.|[^"])*"|\w+/g, (word) => positions.get(word) ?? word);
  }
}

/** `getConstraint` turns `keyof T` into `PropertyKey`, and leaves the constraint as it was declared in a field. */
function declaredConstraint(parameter: ts.TypeParameter): ts.Type | undefined {
  const declarations = parameter.symbol.declarations ?? [];
  if (!declarations.some((node) => ts.isTypeParameterDeclaration(node) && node.constraint)) return undefined;
  parameter.getConstraint();
  return (parameter as { constraint?: ts.Type }).constraint;
}

export function typeDigest(checker: ts.TypeChecker, type: ts.Type, settings: DigestSettings): string {
  return new TypeDigester(checker, settings).digestWhole(type);
}

/**
 * How other types are compared with this one of the reference's. They are compared to its last level, if it has one.
 * If it leaves an intersection unmerged, the question cannot be about merging, so either form is right.
 */
export function digestSettingsFor(checker: ts.TypeChecker, type: ts.Type): DigestSettings {
  let chosen = { depth: 1, mergesIntersections: false };
  try {
    for (const depth of DEPTHS) {
      const digester = new TypeDigester(checker, { depth, mergesIntersections: true }, MOST_PARTS);
      digester.digestWhole(type);
      chosen = { depth, mergesIntersections: digester.hasIntersection };
      if (!digester.isCutShort) break;
    }
  } catch (error) {
    if (!(error instanceof TooManyParts)) throw error;
  }
  return chosen;
}
