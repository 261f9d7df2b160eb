// A compiler process: it answers one task at a time, until its input ends.
import { startupSnapshot } from 'node:v8';
import { receive, send } from '../../isolate/channel.js';
import { messageOf } from '../../model/problem.js';
import { readCodebase } from '../codebase.js';
import { type TaskReply, type TaskRequest, tasks } from '../tasks.js';
import { joinLibrary, projectFor, typeErrorsIn } from '../type-check.js';

/** This is ordinary code with one mistake, so that checking it runs all the usual parts of TypeScript. */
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

/** Parses the standard library, and makes V8 compile TypeScript's functions, so that the snapshot holds both. */
function warmUp(): void {
  const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };
  const codebase = readCodebase([{ path: 'sample.ts', text: SAMPLE }], settings);
  joinLibrary(projectFor(codebase));
  typeErrorsIn(codebase, ['sample.ts']);
}

async function answer({ name, input }: TaskRequest): Promise<TaskReply> {
  try {
    return { kind: 'done', output: await tasks[name](input as never) };
  } catch (error) {
    if (error instanceof RangeError) return { kind: 'overflow' };
    return { kind: 'failed', message: (error instanceof Error && error.stack) || messageOf(error) };
  }
}

async function serve(): Promise<void> {
  for (;;) send([JSON.stringify(await answer(JSON.parse(receive()) as TaskRequest))]);
}

if (startupSnapshot.isBuildingSnapshot()) {
  warmUp();
  startupSnapshot.setDeserializeMainFunction(() => void serve());
} else void serve();
