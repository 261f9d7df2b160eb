import { baseName, withoutExtension } from '../model/resolve-import.js';
import type { Assignment } from '../model/spec.js';
import { isTestFile } from '../model/submission.js';

const IN_TEST_FOLDER = /(^|\/)(tests?|specs?|fixtures?|__\w+__)\//i;
const NAMED_AS_HELPER = /fixture|^(test|spec)[-_.]?(helper|util|data|case)/i;
const ASSERTS = /^\s*(await |return )?expect\(.*\)\s*\.(to|not|re)/m;
const IMPORTS_FRAMEWORK = /(from|require\()\s*['"](vitest|@jest\/globals)['"]/;

export function suiteFiles({ questions }: Assignment): string[] {
  const tests = questions.flatMap((question) => (question.kind === 'tested' ? question.tests : []));
  return tests.flatMap((test) => (test.kind === 'suite' ? test.file : []));
}

/** A file that is only called `helpers` may as well be the solution's. It is, if a file other than a test imports it. */
function isHelpersOfSuites({ reference }: Assignment, stem: string, suites: string[]): boolean {
  if (!/^helpers?$/i.test(stem)) return false;
  const importsIt = new RegExp(`/${stem}(\\.\\w+)?['"]`);
  return !reference.some(({ path, text }) => !isTestFile(path) && !suites.includes(path) && importsIt.test(text));
}

/** Whether a file of the reference folder is a suite or one's helper. Any other that a suite imports is the student's to write. */
export function isSuitePart(assignment: Assignment, path: string): boolean {
  const suites = suiteFiles(assignment);
  if (isTestFile(path) || suites.includes(path)) return true;
  if (suites.length === 0) return false;
  const stem = withoutExtension(baseName(path));
  if (suites.some((suite) => baseName(suite).startsWith(`${stem}.`))) return false;
  const text = assignment.reference.find((file) => file.path === path)?.text ?? '';
  const isNamedSo =
    IN_TEST_FOLDER.test(path) || NAMED_AS_HELPER.test(stem) || isHelpersOfSuites(assignment, stem, suites);
  return isNamedSo || IMPORTS_FRAMEWORK.test(text) || ASSERTS.test(text);
}
