// `any` fits everywhere, `never` accepts nothing and `unknown` accepts everything. A check that meets one of them where
// the reference has a proper type says nothing about the student's type, so it must not count as passed.

/** `any[]` and `Promise<any>` count as `any`. `unknown[]` is `holds-unknown`, which is a proper type. */
export type Vagueness = 'any' | 'never' | 'unknown' | 'unresolved' | 'holds-unknown';

const SIMILAR: Record<Vagueness, Vagueness[]> = {
  any: ['any', 'unknown', 'holds-unknown'],
  unknown: ['any', 'unknown'],
  never: ['never'],
  unresolved: [],
  'holds-unknown': [],
};

export function isVaguerThan(student: Vagueness | undefined, reference: Vagueness | undefined): boolean {
  if (student === undefined || student === 'holds-unknown' || reference === 'unresolved') return false;
  return reference === undefined || !SIMILAR[student].includes(reference);
}

/** Tells a student why a check of `code` did not count. */
export function describeVagueness(code: string, vagueness: Vagueness): string {
  if (vagueness === 'unresolved')
    return `The compiler could not work out \`${code}\`. Check that you have written it, with the right name and type parameters, and mend the type errors in it.`;
  return `With your types, \`${code}\` is ${vagueness === 'any' ? 'or holds ' : ''}\`${vagueness}\`, so this test proves nothing about it.`;
}
