// Compares what the compiler made of a test with a student's type and with the reference's. It compiles nothing.
import type { TestError, TypeObservation, TypeUse } from '../../compile/types/observe-type-tests.js';
import { describeVagueness, isVaguerThan } from '../../model/vagueness.js';
import type { CaseReport, FailureStatus } from '../../model/results.js';
import { isTooDeep } from './limits.js';
import type { Finished, PlannedTypeTest } from './types.js';

type Mismatch = Pick<CaseReport, 'message' | 'hint'> & { status: FailureStatus; got?: string };

export interface JudgedTest {
  report: CaseReport;
  /** Absent where the test passed. */
  status?: FailureStatus;
}

type Of<Kind> = Extract<Finished, { kind: Kind }>;

const TOO_DEEP: Mismatch = {
  status: 'limit-exceeded',
  got: 'too much for the compiler',
  message: 'The compiler gave up on your type, because it goes too deep or grows too large.',
  hint: 'A type that refers to itself needs a case in which it stops, and every step must get closer to that case.',
};

const VAGUE_HINTS: Record<string, string> = {
  any: '`any` switches type checking off, so it is never the same as a proper type.',
  never: '`never` often comes from the last branch of a conditional type, when the `extends` before it does not match.',
};

const isOneLine = ({ source }: PlannedTypeTest): boolean => !source.text.trim().includes('\n');

/** A type as it is printed, or whether and where code compiles. */
export function showObservation(test: PlannedTypeTest, seen: Finished): string {
  if (seen.kind === 'type') return seen.errors.length > 0 ? 'does not compile' : seen.printed;
  const firstErrors = seen.errors.filter(({ statement }, at) => seen.errors[at - 1]?.statement !== statement);
  const lines = [...new Set(firstErrors.map(({ line }) => line))].filter((line) => line > 0);
  if (seen.errors.length === 0) return 'compiles';
  if (isOneLine(test) || lines.length === 0) return 'does not compile';
  return `does not compile at line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}`;
}

function compareTypes(expected: Of<'type'>, got: Of<'type'>): Mismatch | undefined {
  const [error] = got.errors;
  if (error) return { status: 'wrong', message: `Your type does not accept these type arguments: ${error.message}` };
  if (got.digest === expected.digest) return undefined;
  if (got.isUnresolved)
    return { status: 'wrong', message: 'The compiler could not work your type out. Mend the type errors in it first.' };
  const message = 'Your type is not the same as the expected one.';
  if (got.merged === expected.merged) {
    const hint =
      'It has the right members, but as an intersection (&). Merge them into one object type, as `{ [K in keyof T]: T[K] }` does.';
    return { status: 'wrong', message, hint };
  }
  const hint =
    got.printed === expected.printed ? 'The two differ in a part that is too deep to show.' : VAGUE_HINTS[got.printed];
  return { status: 'wrong', message, hint };
}

function vagueUse(expected: TypeUse[], got: TypeUse[]): Mismatch | undefined {
  const use = got.find(({ vagueness }, index) => {
    const reference = expected[index];
    return isVaguerThan(vagueness, reference?.vagueness) && (!reference?.isInError || vagueness === 'unresolved');
  });
  if (!use) return undefined;
  const name = use.vagueness === 'unresolved' ? 'any' : (use.vagueness ?? '');
  const message = describeVagueness(use.text ?? '', use.vagueness!);
  return { status: 'wrong', got: `${use.text} is ${name}`, message, hint: VAGUE_HINTS[name] };
}

/** Right types can make the compiler word and place an error differently, so only its statement is compared. */
function compareCode(test: PlannedTypeTest, expected: Of<'code'>, got: Of<'code'>): Mismatch | undefined {
  const onlyIn = (some: TestError[], others: TestError[]): TestError | undefined =>
    some.find(({ statement }) => !others.some((other) => other.statement === statement));
  const where = ({ line, statement }: TestError): string => {
    if (statement >= 0 && !isOneLine(test)) return `Line ${line} of this code`;
    return statement > 0 || (statement === 0 && expected.errors.length > 0 && got.errors.length > 0)
      ? `Statement ${statement + 1} of this code`
      : 'This code';
  };
  const unwanted = onlyIn(got.errors, expected.errors);
  if (unwanted)
    return {
      status: 'wrong',
      message: `${where(unwanted)} should compile, but with your type it does not: ${unwanted.message}`,
    };
  const lacking = onlyIn(expected.errors, got.errors);
  if (lacking)
    return { status: 'wrong', message: `${where(lacking)} should be a type error, but your type allows it.` };
  return vagueUse(expected.uses, got.uses);
}

function mismatchOf(test: PlannedTypeTest, got: TypeObservation, lacking: string[]): Mismatch | undefined {
  const { expected, source } = test;
  const absent = source.names.find(({ name }) => lacking.includes(name))?.name;
  if (absent !== undefined) {
    const message = `This test needs \`${absent}\`, which your code does not have.`;
    return { status: 'missing', got: `${absent} is missing`, message };
  }
  if (!('errors' in got) || got.errors.some(isTooDeep)) return TOO_DEEP;
  return got.kind === 'type'
    ? compareTypes(expected as Of<'type'>, got)
    : compareCode(test, expected as Of<'code'>, got);
}

/** `lacking` holds the names that the student has not written. */
export function judgeTypeTest(test: PlannedTypeTest, seen: TypeObservation, lacking: string[]): JudgedTest {
  const { status, got, ...reasons } = mismatchOf(test, seen, lacking) ?? {};
  const { given, text, kind } = test.source;
  const expected = showObservation(test, test.expected);
  // The lines of a `code` test are counted from its own first line, so what it uses comes after it.
  const call = given === '' ? text : `${text}\n\n// where\n${given}`;
  const shown = kind === 'code' && !status ? expected : (got ?? showObservation(test, seen as Finished));
  return { status, report: { call, expected, got: shown, aspect: 'returned', ...reasons } };
}
