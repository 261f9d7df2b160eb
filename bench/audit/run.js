// Audits each assignment of this repository, and prints what the tests caught and how long that took.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { audit } from '../../dist/lib/index.js';

const course = join(import.meta.dirname, '../..');
const names = process.argv.length > 2 ? process.argv.slice(2) : readdirSync(join(course, 'questions'));

const rows = [];
for (const assignment of names) {
  const started = performance.now();
  const [{ mutants, killed }] = await audit({ course, assignment });
  rows.push({ assignment, mutants, killed, seconds: Math.round((performance.now() - started) / 100) / 10 });
}
console.table(rows);
