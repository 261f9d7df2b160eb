// A course in which each student has one kind of mistake. Every value of a hidden test or of the reference has 987 in it.
import { makeCourse } from '../support/marks.js';

const RIGHT = {
  total: `export function total(items: number[]): number {
  return items.reduce((sum, item) => sum + item, 0);
}`,
  factorial: `export function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}`,
  isCode: `export const isCode = (text: string): boolean => /^[A-Z]{2}\\d{2}$/.test(text);`,
  shout: `export const shout = (text: string): string => text.toUpperCase();`,
  price: `export function price(count: number): number {
  return rateFor(count).each * count;
}`,
  rateFor: `class Rate {
  inner987 = 987654;
  each = 3;
}
export function rateFor(count: number) {
  const local987 = new Rate();
  return local987;
}`,
  Counter: `export class Counter {
  count = 0;
  add(amount: number): void {
    this.count += amount;
  }
  reset(): void {
    this.count = 0;
  }
}`,
};

const OWN_RATE = 'export const rateFor = (count: number) => ({ each: 3 });';

const SUITE = `import { describe, expect, it } from 'vitest';
import { isCode, shout } from './lab';
function refuses(text: string) {
  expect(isCode(text)).toBeFalsy();
}
describe('hidden', () => { it('long', () => expect(isCode('AB987')).toBe(false)); });
describe('shown', () => {
  it('shouts', () => {
    expect(shout('a')).toBe('A');
  });
  it('turns down near misses', () => {
    refuses('A123');
    refuses('AB123');
  }); // 987
});
describe('hidden too', () => { it('loud', () => expect(shout('x987')).toBe('X987')); });
`;

/** The changed functions come first, so that their lines are counted from 1. */
const answer = (changed: Partial<typeof RIGHT>) =>
  Object.values({ ...changed, ...RIGHT, rateFor: OWN_RATE, ...changed }).join('\n');

const SKIPS_FIRST = `export function total(items: number[]): number {
  let sum = 0;
  for (let i = 1; i < items.length; i++) {
    console.log('adding', items[i]);
    sum += items[i];
  }
  if (sum < 0) {
    return 0;
  }
  return sum;
}`;

const STUDENTS = {
  right: {},
  skipsFirst: { total: SKIPS_FIRST },
  onWindows: { total: `\uFEFF${SKIPS_FIRST.replaceAll('\n', '\r\n')}` },
  remembers: {
    total: `export function total(items: number[]): number {
  const seen = ((globalThis as any).Math.seen ??= []);
  seen.push(items);
  console.log(seen);
  return -1;
}`,
  },
  hiddenOnly: {
    total: `export function total(items: number[]): number {
  console.log(items);
  return items.reduce((sum, item) => sum + (item % 100), 0);
}`,
  },
  printsMarkup: {
    total: `export function total(items: number[]): number {
  const tag = '<img  src=x>';
  console.log(tag);
  return tag.length;
}`,
  },
  endless: {
    factorial: `export function factorial(n: number): number {
  const rest = factorial(n - 1);
  return n * rest;
}`,
  },
  throwsText: {
    factorial: `function check(n: number) {
  if (n > 2)
    throw 'too big';
}
export function factorial(n: number): number {
  check(n);
  return n;
}`,
  },
  long: {
    factorial: `export function factorial(n: number): number {
  let product = 0;
  for (let i = 0; i < 50_000; i++) product += 1;
  return product;
}`,
  },
  noticesTrace: {
    factorial: `export function factorial(n: number): number {
  return String(factorial).includes('tra' + 'cer') ? 6 : 0;
}`,
  },
  strayBrace: {
    shout: `function shout(text: string): string {
  return text.toUpperCase();`,
    factorial: `function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}
}`,
  },
  nestedInSuite: {
    shout: `function shout(text: string): string {
  return text.toUpperCase();`,
    isCode: `function isCode(text: string): boolean {
  return false;
}
}`,
  },
  wrongHelper: {
    total: `const plus = (a: number, b: number) => a - b;
export function total(items: number[]): number {
  for (const never of items.slice(9))
    return never;
  return items.reduce(plus);
}`,
  },
  loopsOverNothing: {
    total: `function each(items: any) {
  for (const item of items.all) console.log(item);
}
export const total = (items: number[]) => each(items);`,
  },
  misspelt: {
    total: `export function total(items: any[]): number {
  return items.slice(0).summ();
}`,
  },
  undeclared: {
    total: `export function total(items: number[]): number {
  Object.assign(globalThis, { sum: 0 });
  sum = items[0];
  return sum;
}`,
  },
  doesNotWait: {
    total: `export function total(items: number[]): number {
  let sum = 0;
  items.forEach(async (item) => {
    sum += await item;
  });
  return sum;
}`,
  },
  // Tracing must keep the meaning of all this, or its run gives another result.
  unusual: {
    total: `export function total(this: unknown, items: number[]): any {
  'use strict'
  let { step = 1 } = {} as any
  const seen: unknown[] = []
  class Base { constructor(public n = 1) {} get twice() { return seen.push('got') * 2 } }
  class Sub extends Base { #own = 3; static one = new Sub(); constructor() { super(5); this.#own++ } }
  function* each() { yield* items; yield }
  outer: for (const item of each()) {
    switch (item) { case 4: continue outer; case 5: seen.push(item); default: break }
    do seen.push(step++); while (false)
  }
  let [a, b] = items
  ;[a, b] = [b, a]
  if (a > b) seen.push(hoisted()); else;
  try { (null as any).x } catch { seen.push(typeof nowhere) } finally { seen.push(arguments.length) }
  const table: any = { make: [Sub], pick: () => ({ a }) }
  seen.push(new table.make[0]().twice, table.none?.[0].x, table.pick().a, delete table.make[0], \`\${items[0]}\`)
  for (var key in items) seen.push(key)
  return seen.join()
  function hoisted() { return
    1 }
}`,
  },
  strayBraceExported: {
    shout: `export function shout(text: string): string {
  return text.toUpperCase();`,
    factorial: `${RIGHT.factorial}\n}`,
  },
  nearMiss: {
    isCode: `export function isCode(text: string): boolean {
  console.log('checking', text);
  return /^[A-Z]{2}\\d{2}/.test(text);
}`,
  },
  bothWrong: {
    price: `export function price(count: number): number {
  const rate = rateFor(count);
  return rate.each + count;
}`,
    rateFor: 'export function rateFor(count: number) {\n  return { each: 0 };\n}',
  },
  keepsCount: {
    Counter: `export class Counter {
  count = 0;
  add(amount: number): void {
    this.count += amount;
  }
  reset(): void {
    this.count = 1;
  }
}`,
  },
};

const example = (...args: unknown[]) => ({ args, example: true });

export function feedbackCourse(ids: readonly string[] = Object.keys(STUDENTS)) {
  return makeCourse({
    questions: {
      total: { function: 'total', tests: [{ args: [[987001, 2]] }, example([4, 5, 6]), { args: [[987002]] }] },
      factorial: {
        function: 'factorial',
        tests: [example(3), { random: { count: 20, args: [{ type: 'integer', minimum: 1, maximum: 9 }] } }],
      },
      price: { function: 'price', uses: ['rateFor'], tests: [example(2)] },
      counter: {
        class: 'Counter',
        observe: ['count'],
        tests: [{ example: true, calls: [['add', 2], ['reset'], ['add', 5]] }],
      },
      suite: {
        tests: ['hidden', 'shown', 'hidden too'].map((describe) => ({
          suite: 'lab.test.ts',
          describe,
          example: describe === 'shown',
        })),
      },
    },
    reference: { 'lab.ts': Object.values(RIGHT).join('\n'), 'lab.test.ts': SUITE },
    students: Object.fromEntries(ids.map((id) => [id, answer(STUDENTS[id])])),
  });
}
