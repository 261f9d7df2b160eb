import { existsSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { type Graded, gradeCourse } from '../support/marks.js';
import { findProgram } from '../support/programs.js';
import { makeProjectCourse, shop, shopProject } from './project.js';

const IMPORTS = "import fs from 'node:fs'; import net from 'node:net'; import { spawn } from 'node:child_process';";
const inTax = (code: string) => shop({ top: IMPORTS, tax: `${code}; return price / 10;` });

describe.skipIf(!findProgram('bwrap'))('inside bubblewrap', () => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy()));
  let course: string;
  let graded: Graded;
  afterAll(() => void server.close());

  beforeAll(async () => {
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const { port } = server.address() as AddressInfo;
    const project = shopProject('mocha');
    const tax = { limits: { memoryMb: 300, outputKb: 500 }, tests: [{ suite: 'test/tax.test.js', display: 'show' }] };
    course = makeProjectCourse({ ...project, questions: { tax }, students: {} });
    const listens = shop({
      top: `${IMPORTS} await new Promise((done, fail) => net.createServer().on('error', fail).listen(${port}, '127.0.0.1', done));`,
    });
    const students = {
      listens,
      listensToo: listens,
      connects: shop({
        top: `${IMPORTS} await new Promise((done, fail) => net.connect(${port}, '127.0.0.1', done).on('error', fail));`,
      }),
      readsReference: inTax(`fs.readFileSync(${JSON.stringify(join(course, 'reference/work/src/shop.js'))})`),
      changesPackage: inTax("fs.writeFileSync('node_modules/mocha/changed.txt', '')"),
      fillsDisk: inTax("for (let i = 0; i < 300; i++) fs.appendFileSync('big', Buffer.alloc(2 ** 20))"),
      fillsMemory: inTax('for (const all = []; ; ) all.push(Buffer.alloc(2 ** 20, 1))'),
      prints: inTax("for (;;) try { fs.writeSync(1, 'again\\n'.repeat(100)); } catch {}"),
      forks: inTax("for (let i = 0; i < 80; i++) spawn('sleep', ['60']); for (;;);"),
    };
    for (const [id, text] of Object.entries(students))
      writeTree(course, { [`submissions/work/${id}/src/shop.js`]: text });
    graded = await gradeCourse(course, ['--jobs', '2']);
  }, 300_000);

  const failure = (id: string) => graded.question(id, 'tax').counterexample;

  test('two students listen on a port that this machine uses, and none reaches the machine', () => {
    expect([graded.lost('listens'), graded.lost('listensToo')]).toEqual([{}, {}]);
    expect(failure('connects')?.got).toContain('ECONNREFUSED');
    expect(connections).toBe(0);
  });

  test('the course cannot be read, nor a package changed', () => {
    expect(failure('readsReference')?.got).toContain('ENOENT');
    expect(failure('changesPackage')?.got).toContain('EROFS');
    expect(existsSync(join(course, 'node_modules/mocha/changed.txt'))).toBe(false);
  });

  test('disk, memory, output and processes are capped', () => {
    expect(failure('fillsDisk')?.got).toContain('ENOSPC');
    expect(failure('fillsMemory')?.message).toContain('too much memory');
    expect(failure('prints')?.message).toContain('printed too much');
    expect(failure('forks')?.message).toContain('more than 64 processes');
  });
});

test('without bubblewrap, marking needs a flag and precheck does not', async () => {
  const cwd = makeProjectCourse({ ...shopProject('node'), students: { s001: shop({ tax: 'return 0;' }) } });
  const options = { cwd, env: { PATH: makeFolder() } };
  const refused = await seedmark(['grade'], options);
  expect(refused).toMatchObject({ code: 3, stderr: expect.stringMatching(/needs bubblewrap.*--trust-submissions/s) });
  expect(existsSync(join(cwd, 'reports/work'))).toBe(false);

  expect(await seedmark(['precheck', 'submissions/work/s001', '--assignment', 'work'], options)).toMatchObject({
    code: 0,
  });
  expect(await seedmark(['grade', '--trust-submissions'], options)).toMatchObject({ code: 0 });
  expect(JSON.parse(readFileSync(join(cwd, 'reports/work/results.json'), 'utf8')).students[0].mark).toBe(3);
  const explain = ['explain', 'work', '--student', 's001', '--question', 'tax'];
  expect((await seedmark(explain, options)).stdout).not.toContain('Case 1');
  expect((await seedmark([...explain, '--trust-submissions'], options)).stdout).toContain('✗ Case 1, is a tenth');
});
