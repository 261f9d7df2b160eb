// This file defines when one input is simpler than another.
import { childrenOf, type Value } from '../../model/value.js';
import type { CandidateInput, Input } from '../drawn-case.js';
import { DIGITS, leavesOf, LOWER, sum, UPPER } from '../values.js';
import { numberComplexity } from './edits.js';

/** The parts are compared in order: the input's length, its number of draws, then how large its values are. */
export type Complexity = [size: number, draws: number, magnitude: number];

export function complexityOf({ input, tape }: CandidateInput): Complexity {
  const parts = partsOf(input);
  const leaves = tape.length > 0 ? tape : leavesOf(parts);
  return [sizeOf(parts), tape.length, sum(leaves.map(leafComplexity))];
}

export function compareComplexity(a: Complexity, b: Complexity): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

function partsOf({ call, stdin = '', files = {} }: Input): Value[] {
  const texts = [stdin, ...Object.values(files), call.kind === 'code' ? call.code : ''];
  const actions = call.kind === 'class' ? call.actions : [];
  const calls = actions.map((action) =>
    action.kind === 'call' ? action.args : action.kind === 'wait' ? action.ms : 0,
  );
  return [...texts, 'args' in call ? call.args : [], calls];
}

function sizeOf(value: Value): number {
  return 1 + (typeof value === 'string' ? value.length : sum(childrenOf(value).map(sizeOf)));
}

export function leafComplexity(leaf: Value): number {
  if (typeof leaf === 'number') return numberComplexity(leaf);
  return typeof leaf === 'string' ? sum([...leaf].map(characterComplexity)) : Number(leaf === true);
}

function characterComplexity(character: string): number {
  const rank = Math.max(DIGITS.indexOf(character), (LOWER + UPPER).indexOf(character));
  return (rank < 0 ? 52 + character.codePointAt(0)! : rank) / 8;
}
