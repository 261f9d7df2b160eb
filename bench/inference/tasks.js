// Reads a file of tasks. Each is a heading with a name and three examples, the reference, a right solution and a bug:
//   ### name [[args], [args], [args]]
//   --- right
//   --- bug                  followed by its code, or
//   --- bug: old ==> new     for one change to the reference
import { readFileSync } from 'node:fs';

export function readTasks(set) {
  const text = readFileSync(new URL(`fixtures/${set}.txt`, import.meta.url), 'utf8');
  return text.split(/^### /m).slice(1).map(readTask);
}

function readTask(text) {
  const [, name, examples, reference, right, change, bugCode] =
    /^(\w+) (.*)\n([^]*)^--- right\n([^]*)^--- bug(?:: (.*))?\n([^]*)/m.exec(text);
  const [before, after = ''] = change?.split(/ ==> ?/) ?? [];
  if (change && !reference.includes(before)) throw new Error(`The reference of ${name} has no "${before}".`);
  const bug = change ? reference.replace(before, () => after) : bugCode;
  return { name, examples: JSON.parse(examples), reference, right, bug };
}

/** A course with one assignment, `tasks`, and two students, `right` and `bug`. */
export function courseOf(tasks) {
  const files = tasks.flatMap(({ name, examples, reference, right, bug }) => {
    const fixed = examples.map((example) => ({
      ...(Array.isArray(example) ? { args: example } : example),
      example: true,
    }));
    const subject = Array.isArray(examples[0]) ? { function: name } : { class: name };
    const question = { ...subject, tests: [...fixed, { random: { count: 100 } }] };
    return [
      [`questions/tasks/${name}.json`, JSON.stringify(question)],
      [`reference/tasks/${name}.ts`, reference],
      [`submissions/tasks/right/${name}.ts`, right],
      [`submissions/tasks/bug/${name}.ts`, bug],
    ];
  });
  // Some references are untyped.
  const settings = JSON.stringify({ compilerOptions: { strict: false } });
  return { ...Object.fromEntries(files), 'questions/tasks/assignment.json': settings };
}
