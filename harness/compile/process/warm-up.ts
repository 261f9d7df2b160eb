import { readCodebase } from '../codebase.js';
import { joinLibrary, projectFor, typeErrorsIn } from '../type-check.js';

/** Ordinary code with one mistake, so that the compiler's usual paths have all been taken. */
const SAMPLE = [
  "import { createInterface } from 'node:readline';",
  'interface Item { name: string; price?: number }',
  'export class Basket { private items: Item[] = []; get size(): number { return this.items.length; } }',
  'export const total = (items: Item[]): number => items.reduce((sum, { price }) => sum + (price ?? 0), 0);',
  'export async function ask(words: string[]): Promise<boolean> {',
  '  const seen = new Map<string, number>();',
  '  for (let i = 0; i < words.length; i++) if (!seen.has(words[i]) && i % 2 === 0) seen.set(words[i], Math.floor(i));',
  "  for (const word of [...words].slice(1)) while (word.length > 9) console.log(`${word}!`, prompt('?'), createInterface);",
  '  return words.join().split("") ? "no" : false;',
  '}',
].join('\n');

/** Parses the standard library and compiles the compiler, for a snapshot to keep. */
export function warmUp(): void {
  const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };
  const codebase = readCodebase([{ path: 'sample.ts', text: SAMPLE }], settings);
  joinLibrary(projectFor(codebase));
  typeErrorsIn(codebase, ['sample.ts']);
}
