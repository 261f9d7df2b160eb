// Finds the features of vitest or Jest that a suite uses and the built-in runner lacks.
import { ts } from 'ts-morph';
import type { Problem } from '../model/problem.js';
import { MOST_RETRIES } from '../model/suite.js';
import { freeIdentifiers } from './free-names.js';
import { outline } from './outline.js';
import { lineAt, loadedSpecifier, memberName, nodesIn, outermost, unwrap, walk } from './syntax.js';

const RUNNER_MODULE = /^(vitest|@jest\/globals)$/;
const DECLARES = /^([xf]?(describe|it|test)|suite)\b/;

/** These members of `vi`, which is also `jest`, are supported. See realm/guest/suites/vi.ts. */
const SUPPORTED_VI =
  /^vi\.(fn|spyOn|isMockFunction|mocked|replaceProperty|(clear|reset|restore)AllMocks|stub(Global|Env)|unstubAll(Globals|Envs)|wait(For|Until)|setTimeout|setConfig|use(Fake|Real)Timers|isFakeTimers|setSystemTime|get(Mocked|Real)SystemTime|now|getTimerCount|clearAllTimers|runAllTicks|(run(All|OnlyPending)Timers|advanceTimers(ByTime|ToNextTimer))(Async)?)$/;

const WITHOUT_IT = 'Write the test without it.';
const NO_MOCKS = 'Modules cannot be mocked. Pass in a vi.fn, or use vi.spyOn on an object.';

/** Unsupported names such as `vi.mock`, each with its cause and advice. The first pattern that matches is used. */
const UNSUPPORTED: [name: RegExp, advice: string][] = [
  [/^vi\.(\w*[mM]ock(FromModule|Module)?|(import|require)Actual|(reset|isolate)Modules\w*)$/, NO_MOCKS],
  [/^vi\.hoisted$/, 'The solution is loaded before the suite starts. Use an ordinary variable.'],
  [/^vi\./, WITHOUT_IT],
  [/^((it|test)\.)?around(Each|All)$/, 'Use a hook before and a hook after.'],
  [/^(it|test)\.(scoped|override|describe|suite)$/, WITHOUT_IT],
  [/^expect\.([gs]etState|addSnapshotSerializer|assert)$/, WITHOUT_IT],
];

/** A student's own suite is run on planted bugs, which change no type. */
const UNSUPPORTED_FOR_STUDENTS: typeof UNSUPPORTED = [
  ...UNSUPPORTED,
  [
    /^(expectTypeOf|assertType)\b/,
    'The types in your tests are not checked, so this would always pass. Check a value with expect.',
  ],
];

/** What vitest exports, and a suite cannot import here. */
const MISSING_EXPORT = /^(bench|chai|createExpect|inject|recordArtifact)\b/;
const SNAPSHOTS = /^(to(Match|ThrowErrorMatching)(Inline|File)?Snapshot|matchSnapshot)$/;
const ENVIRONMENT_COMMENT = /(?:\/\/|\*)\s*(@(?:vitest|jest)-environment\s+(?!node\b)[\w-]+)/;
const CHANGES_SURROUNDINGS = /^vi\.(spyOn|stubGlobal|stubEnv|useFakeTimers|setSystemTime)$/;

type UnsupportedUse = [node: ts.Node, what: string, advice: string];

/** One use of a name of the runner. `name` is in its usual form: `vi.fn` for `jest.fn`, or for `v.fn` after `vi as v`. */
interface Use {
  node: ts.Node;
  name: string;
}

/** Each use of a global or of an import from the runner, with the member that is taken from it. */
function usesIn(tree: ts.SourceFile): (Use & { isImported: boolean })[] {
  const units = outline(tree);
  return tree.statements.flatMap(freeIdentifiers).flatMap((identifier) => {
    const unit = units.find(({ declares }) => declares.includes(identifier.text));
    const isType = ts.findAncestor(identifier, ts.isTypeNode) !== undefined;
    if (isType || (unit && !RUNNER_MODULE.test(unit.imported?.specifier ?? ''))) return [];
    const names = [unit?.imported?.name ?? identifier.text].filter((name) => name !== '*');
    let node = outermost(identifier);
    for (; names.length < 2 && ts.isPropertyAccessExpression(node.parent); node = node.parent)
      names.push(node.parent.name.text);
    return { node, name: names.join('.').replace(/^(jest|vitest)\b/, 'vi'), isImported: unit !== undefined };
  });
}

/** The arguments of each call in a chain such as `it.each(rows)('title', options, body)`, one list for each call. */
function callsAfter(node: ts.Node): (readonly ts.Expression[])[] {
  const { parent } = node;
  if (ts.isCallExpression(parent) && parent.expression === node) return [parent.arguments, ...callsAfter(parent)];
  return ts.isPropertyAccessExpression(parent) || ts.isTaggedTemplateExpression(parent) ? callsAfter(parent) : [];
}

/** The members of an object literal, which may be given by the name of a top-level constant. */
function optionsIn(given: ts.Expression | undefined): { node: ts.Node; name: string; value?: ts.Expression }[] {
  const written = given && unwrap(given);
  const isNamed = written && ts.isIdentifier(written);
  const object = isNamed
    ? outline(written.getSourceFile()).find(({ declares }) => declares.includes(written.text))?.value
    : written;
  if (!object || !ts.isObjectLiteralExpression(object)) return [];
  return object.properties.flatMap((node) => {
    const name = memberName(node.name);
    return name === undefined
      ? []
      : { node, name, value: ts.isPropertyAssignment(node) ? node.initializer : undefined };
  });
}

function refusedOptions({ node, name }: Use): UnsupportedUse[] {
  const only = (allowed: RegExp, given: ts.Expression | undefined, advice: string): UnsupportedUse[] =>
    optionsIn(given)
      .filter((option) => !allowed.test(option.name) && option.value?.kind !== ts.SyntaxKind.FalseKeyword)
      .map((option) => [option.node, `The option "${option.name}"`, advice]);
  const isCalledWithOptions = /^vi\.(setConfig|useFakeTimers)$/.test(name) || DECLARES.test(name);
  const calls = isCalledWithOptions ? callsAfter(node) : [];
  const settings = calls[0]?.[0];
  if (name === 'vi.setConfig') return only(/^testTimeout$/, settings, 'Only "testTimeout" can be set. Remove it.');
  if (name === 'vi.useFakeTimers')
    return only(/^(now|toFake|doNotFake)$/, settings, 'Remove it, and move the clock with vi.advanceTimersByTime.');
  if (name.endsWith('.extend')) {
    // A fixture's options follow its name, or its function in a list.
    const given = calls.flatMap(([first, second]) => [
      second,
      ...optionsIn(first).map(({ value }) =>
        value && ts.isArrayLiteralExpression(value) ? value.elements[1] : undefined,
      ),
    ]);
    return given
      .flatMap(optionsIn)
      .filter((option) => option.name === 'scope' && /file|worker/.test(option.value?.getText() ?? ''))
      .map((option) => [
        option.node,
        'The option "scope"',
        'A fixture is set up for each test. Use beforeAll to share one.',
      ]);
  }
  const [, ...rest] = calls.at(-1) ?? [];
  return rest.flatMap((given): UnsupportedUse[] => {
    const { value: retry } = optionsIn(given).find((option) => option.name === 'retry') ?? {};
    const count = optionsIn(retry).find((option) => option.name === 'count')?.value ?? retry;
    return [
      ...only(/^(?!repeats$)/, given, 'Use a loop inside the test.'),
      ...only(/^count$/, retry, 'Give "retry" a number.'),
      ...(count && Number(count.getText()) > MOST_RETRIES
        ? [[count, `A "retry" above ${MOST_RETRIES}`, 'Lower it.'] satisfies UnsupportedUse]
        : []),
      ...refusedContext(given),
    ];
  });
}

/** A test's context has `expect`, `skip`, the two `onTest…` hooks and the name of its `task`. */
function refusedContext(body: ts.Expression): UnsupportedUse[] {
  const takesRow = ts.isCallExpression(body.parent) && !ts.isIdentifier(body.parent.expression);
  const pattern = ts.isFunctionLike(body) && !takesRow ? body.parameters[0]?.name : undefined;
  if (!pattern || !ts.isObjectBindingPattern(pattern)) return [];
  return pattern.elements.flatMap((element): UnsupportedUse[] => {
    const name = (element.propertyName ?? element.name).getText();
    return /^(signal|annotate)$/.test(name) ? [[element, `"${name}" of a test's context`, WITHOUT_IT]] : [];
  });
}

/** In vitest, a file that is first imported after a spy was set runs its top level under that spy. */
function refusedLoads(
  tree: ts.SourceFile,
  uses: Use[],
  solutionFile: (specifier: string) => string | undefined,
): UnsupportedUse[] {
  const changedAt = uses.find(({ name }) => CHANGES_SURROUNDINGS.test(name))?.node.pos ?? Infinity;
  const imports = tree.statements.filter(ts.isImportDeclaration);
  const loaded = new Set(imports.map(({ moduleSpecifier }) => solutionFile(memberName(moduleSpecifier) ?? '')));
  const advice =
    'The solution is loaded before the suite starts. Import it at the top, and test what its functions do.';
  const refusals: UnsupportedUse[] = [];
  walk(tree, (node) => {
    const specifier = loadedSpecifier(node);
    const file = specifier === undefined ? undefined : solutionFile(specifier);
    if (file === undefined || loaded.has(file)) return;
    loaded.add(file);
    if (node.pos > changedAt) refusals.push([node, 'Loading the solution after a spy or stub is set', advice]);
  });
  return refusals;
}

/** `solutionFile` gives the file of the solution that an import stands for. */
export function unsupportedIn(
  tree: ts.SourceFile,
  isStudents: boolean,
  solutionFile: (specifier: string) => string | undefined,
): Problem[] {
  const unsupported = isStudents ? UNSUPPORTED_FOR_STUDENTS : UNSUPPORTED;
  const uses = usesIn(tree);
  const refusals = uses.flatMap((use): UnsupportedUse[] => {
    const { node, name, isImported } = use;
    const [, advice] = (SUPPORTED_VI.test(name) ? undefined : unsupported.find(([names]) => names.test(name))) ?? [];
    const isRefused = advice !== undefined || (isImported && MISSING_EXPORT.test(name));
    return isRefused ? [[node, node.getText().replace(/\s/g, ''), advice ?? WITHOUT_IT]] : refusedOptions(use);
  });
  refusals.push(...refusedLoads(tree, uses, solutionFile));
  for (const { name } of nodesIn(tree).filter(ts.isPropertyAccessExpression)) {
    if (SNAPSHOTS.test(name.text))
      refusals.push([name, name.text, 'There are no snapshots. Write the value out, with toEqual.']);
  }

  const found = refusals.map(([node, what, advice]) => ({ at: node.getStart(), what, advice }));
  const [, comment] = ENVIRONMENT_COMMENT.exec(tree.text) ?? [];
  if (comment)
    found.push({
      at: tree.text.indexOf(comment),
      what: comment,
      advice: 'There is no DOM. Remove the comment, and test code that needs none.',
    });
  return found
    .sort((a, b) => a.at - b.at)
    .map(({ at, what, advice }) => ({
      place: { file: tree.fileName, line: lineAt(tree, at) },
      message: `${what} is not supported. ${advice}`,
    }));
}
