// A compiler process: it answers one task at a time, until its input ends.
import { startupSnapshot } from 'node:v8';
import { receive, send } from '../../isolate/channel.js';
import { messageOf } from '../../model/problem.js';
import { readCodebase } from '../codebase.js';
import { type TaskReply, type TaskRequest, tasks } from '../tasks.js';
import { joinLibrary } from '../standard-library.js';
import { analyse } from '../static-analysis.js';
import { programFor, projectFor, typeErrorsIn } from '../type-check.js';

/** This is ordinary code with two mistakes, so that compiling it runs all the usual parts of TypeScript. */
const SAMPLE = [
  'interface Item { name: string; price?: number }',
  'export class Basket { private items: Item[] = []; get size(): number { return this.items.length; } }',
  'export const total = (items: Item[]): number => items.reduce((sum, { price }) => sum + (price ?? 0), 0);',
  'export function tidy(cells: string[], at: number): void {',
  '  let [first, last] = [Number(prompt("?")), parseInt(cells[0]!, 10) as number];',
  '  if (at < 1 || cells.every((cell) => cell !== "-")) return; else [cells[first], cells[at]] = [cells[at], "-"];',
  '  cells.push(...cells.splice(last--, 1), first);',
  '  switch (typeof at) { case "number": first += -at; break; default: throw new Error("-".repeat(at)); }',
  '}',
  'export async function ask(words: string[]): Promise<boolean> {',
  '  const seen = new Map<string, number>();',
  '  for (let i = 0; i < words.length; i++) if (!seen.has(words[i]) && i % 2 === 0) seen.set(words[i], Math.floor(i));',
  '  for (const word of [...words].slice(1)) while (word.length > 9) console.log(`${word}!`, { word, size: total([]) });',
  '  return words.join().split("") ? "no" : false;',
  '}',
].join('\n');

/** Parses the standard library, and makes V8 compile the functions that most tasks use, so that the snapshot holds both. */
function warmUp(): void {
  const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };
  const importing = `import { createInterface } from 'node:readline';\ncreateInterface({ input: process.stdin });`;
  const files = [
    { path: 'sample.ts', text: SAMPLE },
    { path: 'importing.ts', text: `${importing}\n${SAMPLE}` },
  ];
  const codebase = readCodebase(files, settings, { starter: files, traceBranches: true });
  joinLibrary(projectFor(codebase));
  typeErrorsIn(codebase, ['sample.ts', 'importing.ts']);
  const subject = { name: 'ask', aliases: [] };
  const uses = [{ name: 'total', aliases: [] }];
  const facts = { starter: files, solution: { files: [], names: [] }, types: 'warn' as const };
  analyse(codebase, { subject, helpers: [], uses }, facts, []);
  tasks.outlineReference({ files, settings });
  // The sample's program and its types need not be in the snapshot.
  programFor(readCodebase([], settings));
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
