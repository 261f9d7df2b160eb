// A made-up class of distinct coin-strip submissions, a third of them wrong.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { rightAnswers, wrongAnswers } from './answers.js';

export const repository = join(import.meta.dirname, '../..');

export const isWrong = (index) => index % 3 === 0;

export function submission(index) {
  const random = seedrandom(`student ${index}`);
  const [wrongName, wrongBody] = isWrong(index) ? wrongAnswers[(index / 3) % wrongAnswers.length] : [];
  const functions = Object.entries(rightAnswers).map(([signature, bodies]) => {
    const body = signature.startsWith(`${wrongName}(`) ? wrongBody : bodies[Math.floor(random() * bodies.length)];
    return `export function ${signature} {\n${body.replace(/^/gm, '  ')}\n}\n`;
  });
  // Names of the student's own make every function differ, as code and not only as text.
  return functions.join('\n').replace(/\b(coins|player|answer|stars)\b/g, `$1${index}`);
}

export const studentId = (index) => `s${String(index + 1).padStart(4, '0')}`;

/** A course with the shipped coin-strip questions as they are. */
export function writeCourse(folder, students) {
  for (const part of ['questions', 'reference']) {
    cpSync(join(repository, part, 'coin-strip'), join(folder, part, 'coin-strip'), { recursive: true });
  }
  for (let index = 0; index < students; index++) {
    const home = join(folder, 'submissions/coin-strip', studentId(index));
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, 'coin-strip.ts'), submission(index));
  }
  return folder;
}
