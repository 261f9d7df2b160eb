// Uses Seedmark on Windows as an instructor and a student do, in a folder whose name is not ASCII. `.ci/wine` runs this
// under Wine. On Windows itself, run `node tests/windows/check.js` after `npm ci`. It installs from npm's registry.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

const home = mkdtempSync(join(tmpdir(), 'Jürgen 课程 '));
const [course, kit] = [join(home, 'course'), join(home, 'kit')];
const INSTALLED = 'node_modules/seedmark';

/** Types a command into the shell, and gives what it printed. */
function type(command, cwd, exitCode = 0) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
  assert.equal(status, exitCode, `${command}\n${stdout}${stderr}`);
  return stdout;
}

function install(folder) {
  type('npm install', folder);
  // Wine's cmd stops at a trick in the last line of npm's own launcher, so it gets a plain one.
  if (process.env.WINEPREFIX)
    write(folder, { 'node_modules/.bin/seedmark.cmd': '@node "%~dp0..\\seedmark\\harness\\cli\\seedmark.js" %*\r\n' });
}

function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

function assertHasSnapshot(folder) {
  assert.match(readdirSync(join(folder, INSTALLED, '.seedmark/snapshots')).join(), /^\w+\.blob$/);
}

// The reference names its locale and zone. A right answer leaves both to the machine.
const REFERENCE = `export function receipt(cents: number): string {
  const zone = '00:00:00 GMT+0000 (Coordinated Universal Time)';
  return [(cents / 100).toLocaleString('en-US'), '1/1/1970', zone, 'a and b'].join(' ');
}`;
const RIGHT = `export function receipt(cents: number): string {
  const [day, list] = [new Date(0), new Intl.ListFormat().format(['a', 'b'])];
  return [(cents / 100).toLocaleString(), day.toLocaleDateString(), day.toTimeString(), list].join(' ');
}`.replaceAll('\n', '\r\n');
const WRONG = RIGHT.replace('/ 100', '/ 10');
const ENDLESS = 'export function receipt(cents: number): string { for (;;) cents++; }';

test(`Node ${process.version} on Windows`, async (context) => {
  context.after(() => rmSync(home, { recursive: true, maxRetries: 5 }));
  assert.equal(process.platform, 'win32');
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  context.diagnostic(`The locale is ${locale}, the time zone ${timeZone}, and the folder ${home}.`);

  await context.test('grade marks a class, from a snapshot', () => {
    type(`node "${join(import.meta.dirname, '../../harness/cli/seedmark.js')}" init course`, home);
    install(course);
    write(course, {
      'questions/lab/receipt.json': {
        function: 'receipt',
        tests: [{ args: [123456], example: true }, { random: { count: 20 } }],
      },
      'reference/lab/lab.ts': REFERENCE,
      'submissions/lab/s001 ü/lab.ts': RIGHT,
      'submissions/lab/s002/lab.ts': WRONG,
      'submissions/lab/s003/lab.ts': ENDLESS,
    });
    const statuses = () =>
      JSON.parse(readFileSync(join(course, 'reports/lab/results.json'), 'utf8')).students.map(
        ({ id, questions }) => `${id}: ${questions[0].status}`,
      );
    type('npx seedmark grade lab', course);
    assert.deepEqual(statuses(), ['s001 ü: correct', 's002: wrong', 's003: limit-exceeded']);
    assertHasSnapshot(course);

    write(course, { 'submissions/lab/s002/lab.ts': RIGHT });
    assert.match(type('npx seedmark grade lab --student s002', course), /s002: 0 → 1/);
    assert.deepEqual(statuses(), ['s001 ü: correct', 's002: correct', 's003: limit-exceeded']);
  });

  await context.test("a kit's precheck fails the stub and passes a right answer, from a snapshot", () => {
    type('npx seedmark kit lab --out ../kit', course);
    install(kit);
    assert.match(type('npm test', kit, 1), /receipt: Missing/);
    write(kit, { 'lab.ts': RIGHT });
    assert.match(type('npx seedmark precheck . --question receipt', kit), /1 example passed/);
    assertHasSnapshot(kit);
  });

  await context.test('--watch checks again after each save', { timeout: 300_000 }, async () => {
    // Wine cannot end a tree of processes, so the command of `npm run watch` is started without npm.
    const [, ...args] = JSON.parse(readFileSync(join(kit, 'package.json'), 'utf8')).scripts.watch.split(' ');
    const watcher = spawn(process.execPath, [`${INSTALLED}/harness/cli/seedmark.js`, ...args], { cwd: kit });
    const output = watcher.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
    const waitFor = async (pattern) => {
      for (let printed = ''; !pattern.test(printed);) printed += (await output.next()).value ?? assert.fail(printed);
    };
    try {
      await waitFor(/1 example passed[^]*Watching/);
      write(kit, { 'lab.ts': WRONG });
      await waitFor(/Wrong answer[^]*Watching/);
      write(kit, { 'lab.ts': RIGHT });
      await waitFor(/1 example passed[^]*Watching/);
    } finally {
      watcher.kill();
      await once(watcher, 'exit');
    }
  });

  await context.test('a kit that was built again by another Seedmark installs over its lock file', () => {
    appendFileSync(join(course, INSTALLED, 'LICENSE'), 'Another build.');
    type('npx seedmark kit lab --out ../kit --force', course);
    install(kit);
    assert.match(readFileSync(join(kit, INSTALLED, 'LICENSE'), 'utf8'), /Another build/);
  });
});
