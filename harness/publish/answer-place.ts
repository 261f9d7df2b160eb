import type { Place } from '../model/problem.js';
import type { StudentResult } from '../model/results.js';
import type { SourceFile } from '../model/submission.js';

const DECLARATION =
  /^(?:export\s+)?(?:default\s+)?(?:async\s+|abstract\s+)?(?:function\s*\*\s*|(?:function|class|const|let|var)\s+)([\p{ID_Continue}$]+)/u;
const CALLED = /(?<![.\p{ID_Continue}$])[\p{ID_Continue}$]+(?=[(<])/gu;

/** `count-vowels`, `countVowels` and `count_vowels` are one name. */
const keyOf = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/**
 * A wrong answer has no line of its own, so its annotation goes where the answer starts: at the top-level declaration
 * that is named like the question or that its tests call, or at the top of a program's file.
 */
export function answerPlaces({ files, questions }: StudentResult): Map<string, Place | undefined> {
  const declared = new Map(files.flatMap(declarationsIn).reverse());
  const places = questions.map(({ id, tests, counterexample }) => {
    const calls = [counterexample, ...tests.map(({ report }) => report)].flatMap((report) => report?.call ?? []);
    const names = [id, ...calls.flatMap((call) => call.match(CALLED) ?? [])];
    const program = files.find(({ path }) => calls.includes(path));
    const place = program
      ? { file: program.path, line: 1 }
      : names.map((name) => declared.get(keyOf(name))).find(Boolean);
    return [id, place] as const;
  });
  return new Map(places);
}

function declarationsIn({ path: file, text }: SourceFile): [string, Place][] {
  return text.split('\n').flatMap((code, index): [string, Place][] => {
    const name = DECLARATION.exec(code)?.[1];
    return name ? [[keyOf(name), { file, line: index + 1 }]] : [];
  });
}
