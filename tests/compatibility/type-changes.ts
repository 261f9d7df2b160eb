// Compares two versions of a module by the structure of their types, so a type that is not exported may be renamed.
// Assignability is not enough, since an object type stays assignable when it loses an optional field.
import ts from 'typescript';

const isOptional = (symbol: ts.Symbol) => Boolean(symbol.flags & ts.SymbolFlags.Optional);
const isReadonly = ({ valueDeclaration }: ts.Symbol) =>
  Boolean(valueDeclaration && ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Readonly);
const isStructured = (type: ts.Type) => Boolean(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection));
const fieldOf = (type: ts.Type, like: ts.Symbol) => type.getProperties().find(({ name }) => name === like.name);
const membersOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);

/** Lists every difference between the exports of two files, except new exports, optional fields and optional parameters. */
export function typeChanges(program: ts.Program, oldFile: string, newFile: string): string[] {
  const checker = program.getTypeChecker();
  const show = (type: ts.Type) => checker.typeToString(type);
  const compared = new Map<ts.Type, Map<ts.Type, string[]>>();

  /** Compares each pair once. A recursive type meets its own pair again, and finds no changes there. */
  function compare(path: string, before: ts.Type, after: ts.Type): string[] {
    if (before === after) return [];
    const known = compared.get(before) ?? new Map<ts.Type, string[]>();
    if (!known.has(after)) {
      compared.set(before, known.set(after, []));
      known.set(after, (before.isUnion() || after.isUnion() ? compareUnions : compareSingles)(before, after));
    }
    return known.get(after).map((change) => path + change);
  }

  function compareUnions(before: ts.Type, after: ts.Type) {
    const isSame = (a: ts.Type, b: ts.Type) => compare('', a, b).length === 0;
    const lost = membersOf(before).filter((a) => !membersOf(after).some((b) => isSame(a, b)));
    const gained = membersOf(after).filter((b) => !membersOf(before).some((a) => isSame(a, b)));
    if (lost.length === 1 && gained.length === 1) return compare('', lost[0], gained[0]);
    return [...lost.map((type) => ` lost ${show(type)}`), ...gained.map((type) => ` gained ${show(type)}`)];
  }

  /** Whether Node or the language declares the type, as they do `Promise` and `Readable`. */
  function isBuiltIn(type: ts.Type) {
    const files = type.getSymbol()?.declarations?.map((declaration) => declaration.getSourceFile().fileName) ?? [];
    const isNamed = Boolean(type.getSymbol()?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class));
    return checker.isTupleType(type) || (isNamed && files.some((file) => file.includes('/node_modules/')));
  }

  function compareSingles(before: ts.Type, after: ts.Type) {
    const changed = [` changed from ${show(before)} to ${show(after)}`];
    if (before.isTypeParameter() && after.isTypeParameter()) return [];
    if (!isStructured(before) || !isStructured(after)) return show(before) === show(after) ? [] : changed;
    if (!isBuiltIn(before) && !isBuiltIn(after)) return compareObjects(before, after);
    const [a, b] = [before, after] as ts.TypeReference[];
    // Two tuples whose elements have labels never share a target.
    const [kind, kindNow] = [a, b].map(({ target }) => (target as ts.TupleType)?.elementFlags?.join() ?? target);
    if (!kind || kind !== kindNow) return changed;
    return checker.getTypeArguments(a).flatMap((type, at) => compare('', type, checker.getTypeArguments(b)[at]));
  }

  function compareObjects(before: ts.Type, after: ts.Type) {
    const fields = before.getProperties().flatMap((field) => {
      const [place, now] = [`.${field.name}`, fieldOf(after, field)];
      if (!now) return [`${place} was removed`];
      if (field.valueDeclaration && field.valueDeclaration === now.valueDeclaration) return [];
      if (isOptional(field) !== isOptional(now))
        return [`${place} became ${isOptional(now) ? 'optional' : 'required'}`];
      if (isReadonly(now) && !isReadonly(field)) return [`${place} became readonly`];
      return compare(place, checker.getTypeOfSymbol(field), checker.getTypeOfSymbol(now));
    });
    const added = after.getProperties().filter((field) => !isOptional(field) && !fieldOf(before, field));
    const [values, valuesNow = checker.getNeverType()] = [before, after].map((type) => type.getStringIndexType());
    const signaturesOf = (type: ts.Type) => [...type.getCallSignatures(), ...type.getConstructSignatures()];
    return [
      ...fields,
      ...added.map(({ name }) => `.${name} is new and required`),
      ...(values ? compare(`[key]`, values, valuesNow) : []),
      ...signaturesOf(before).flatMap((signature, at) => compareSignatures(signature, signaturesOf(after)[at])),
    ];
  }

  function compareSignatures(before: ts.Signature, after?: ts.Signature) {
    if (!after) return [` cannot be called`];
    const required = ({ parameters }: ts.Signature) =>
      parameters.filter(({ valueDeclaration }) => {
        const declaration = valueDeclaration as ts.ParameterDeclaration;
        return !declaration.dotDotDotToken && !checker.isOptionalParameter(declaration);
      }).length;
    if (required(after) !== required(before) || after.parameters.length < before.parameters.length)
      return [` takes other parameters`];
    return [
      ...before.parameters.flatMap((_, at) =>
        compare(`(${at})`, before.getTypeParameterAtPosition(at), after.getTypeParameterAtPosition(at)),
      ),
      ...compare(`()`, before.getReturnType(), after.getReturnType()),
    ];
  }

  function exportsOf(file: string) {
    const types = new Map<string, ts.Type>();
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const isValue = symbol.flags & ts.SymbolFlags.Value;
      types.set(exported.name, isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol));
    }
    return types;
  }

  const now = exportsOf(newFile);
  return [...exportsOf(oldFile)].flatMap(([name, type]) =>
    now.has(name) ? compare(name, type, now.get(name)) : [`${name} was removed`],
  );
}
