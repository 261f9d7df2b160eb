import type { Instructor } from '../../model/instructor.js';
import type { Recipe } from '../recipe.js';
import { keyOf } from '../values.js';

const MOST_CHARACTERS = 2_000_000;

interface Memory {
  answers: Map<string, unknown>;
  characters: number;
}

const memories = new WeakMap<Recipe, Memory>();

/** Students with the same mistake shrink along the same path, so the instructor's code is asked only once. */
export function remembering(instructor: Instructor, recipe: Recipe): Instructor {
  const memory = memories.get(recipe) ?? { answers: new Map(), characters: 0 };
  memories.set(recipe, memory);
  return {
    generate: (name, sources) => recall(memory, 'g', sources, (unknown) => instructor.generate(name, unknown)),
    satisfies: (where, inputs) => recall(memory, 'w', inputs, (unknown) => instructor.satisfies(where, unknown)),
    observe: (cases) => recall(memory, 'o', cases, (unknown) => instructor.observe(unknown)),
  };
}

async function recall<Asked, Answer>(
  memory: Memory,
  method: string,
  questions: Asked[],
  ask: (questions: Asked[]) => Promise<Answer[]>,
): Promise<Answer[]> {
  const keys = questions.map((question) => method + keyOf(question));
  const answers = keys.map((key) => memory.answers.get(key) as Answer | undefined);
  const open = [...answers.keys()].filter((at) => answers[at] === undefined);
  const replies = open.length > 0 ? await ask(open.map((at) => questions[at]!)) : [];
  for (const [index, at] of open.entries()) {
    answers[at] = replies[index];
    if (memory.characters > MOST_CHARACTERS) continue;
    memory.answers.set(keys[at]!, replies[index]);
    memory.characters += keys[at]!.length + keyOf(replies[index]).length;
  }
  return answers as Answer[];
}
