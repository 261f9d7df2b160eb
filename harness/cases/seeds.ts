import type { DrawSource } from '../model/case.js';
import { randomStream } from '../model/draw.js';
import type { RandomTest, Test } from '../model/spec.js';
import type { Drawing } from './drawn-case.js';
import { keyOf } from './values.js';

const FIRST_BOUNDARY_ROUNDS = 3;
const BOUNDARY_ROUNDS = 24;

/** Returns the seed of `Math.random` and `random` in one case. */
export function caseSeed(seed: string, questionId: string, entry: number, index: number): number {
  return seedAt(JSON.stringify([seed, questionId, entry]), index);
}

export function seedAt(key: string, index: number): number {
  return Math.floor(randomStream(`${index} seed ${key}`)() * 2 ** 31);
}

/** The key depends on what a test draws and not on its position, so adding a test changes no other's cases. */
export function testKey({ seed, question, entry }: Drawing, test: RandomTest): string {
  const twins = question.tests.slice(0, entry).filter((other) => contentOf(other) === contentOf(test));
  const content = seedAt(contentOf(test), 0);
  return JSON.stringify([seed, question.id, content, twins.length]);
}

function contentOf(test: Test): string {
  if (test.kind !== 'random') return '';
  const { source, where = '' } = test;
  const detail = source.kind === 'generator' ? source.name : source.kind === 'schema' ? keyOf(source.args) : '';
  return `${source.kind} ${detail} ${where}`;
}

/** Returns the random stream of one draw. The first draws aim at boundaries, and then every second one does. */
export function sourceAt(key: string, index: number): DrawSource {
  const later = index - FIRST_BOUNDARY_ROUNDS;
  const boundary = later < 0 ? index : FIRST_BOUNDARY_ROUNDS + (later - 1) / 2;
  const isBoundary = Number.isInteger(boundary) && boundary < BOUNDARY_ROUNDS;
  return { kind: 'stream', key: `${index} ${key}`, ...(isBoundary && { boundary }) };
}
