// The commands and files of the site's guides, as they stand there.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { start } from '../batch/lab.js';
import { bin, run, seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { freePort } from '../support/ports.js';
import { findProgram } from '../support/programs.js';
import { invite, startSite, until } from '../support/site.js';
import { answer, RIGHT, siteCourse } from './course.js';

const [caddy, systemdAnalyze, curl, redisServer] = ['caddy', 'systemd-analyze', 'curl', 'redis-server'].map((name) =>
  findProgram(name),
);

const examples = (page: string, language: string) =>
  [
    ...readFileSync(join(repository, 'docs', page), 'utf8').matchAll(
      new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'),
    ),
  ].map(([, text]) => text!);

async function startUntil(ready: string, ...command: Parameters<typeof start>) {
  const started = start(...command);
  onTestFinished(async () => void (started.child.kill() && (await started.ended)));
  await until(() => started.output.includes(ready) || started.child.exitCode !== null);
  expect(started.output).toContain(ready);
  return started;
}

test.skipIf(!curl)("the guides' commands invite a class, check an answer, grade it and back it up", async () => {
  const cwd = join(makeFolder(), 'course');
  await seedmark(['init', cwd]);
  const settings = JSON.parse(examples('guides/site.md', 'json')[0]!.replace('2030-02-15', '2001-02-15'));
  writeTree(cwd, {
    'class.csv': 'id\ns001\n',
    'tutors.csv': 'id\nt001\n',
    'questions/warm-up/assignment.json': settings,
  });
  const [, invitations, grade] = examples('guides/site.md', 'sh');
  const type = async (lines: string) => {
    for (const line of lines.trim().split('\n'))
      expect(await seedmark(line.split(' ').slice(2), { cwd }), line).toMatchObject({ code: 0 });
  };
  await type(invitations!);
  const site = await startSite(cwd);
  onTestFinished(async () => void (await site.stop()));
  const TOKEN = readFileSync(join(cwd, 'site/links.csv'), 'utf8').trim().split(',').at(-1);
  const { stdout } = await run('sh', ['-c', examples('reference/site.md', 'sh')[0]!], {
    env: { SITE: site.url, TOKEN, no_proxy: '*' },
  });
  expect(JSON.parse(stdout)).toMatchObject({ status: 'wrong', attempts: 1, nextPenalty: 10 });
  await type(grade! + examples('guides/hosting.md', 'sh')[0]!.replace('/srv', cwd));
  expect(readFileSync(join(cwd, 'reports/warm-up/students/s001.md'), 'utf8')).toContain('Wrong answer');
});

test.skipIf(!caddy || !systemdAnalyze || !curl)("the service's command works behind the proxy, over TLS", async () => {
  const [course, home] = [siteCourse(), makeFolder()];
  const [sitePort, tlsPort] = [await freePort(), await freePort()];
  const origin = `https://localhost:${tlsPort}`;
  const here = (text: string) =>
    text
      .replaceAll('/srv/course', course)
      .replace('8080', `${sitePort}`)
      .replace('marks.example.edu', `localhost:${tlsPort}`);
  mkdirSync(join(course, 'node_modules/.bin'), { recursive: true });
  symlinkSync(bin, join(course, 'node_modules/.bin/seedmark'));
  const unit = here(examples('guides/hosting.md', 'ini')[0]!);
  const localOnly =
    '{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n';
  writeTree(home, {
    'seedmark.service': unit,
    Caddyfile: localOnly + here(examples('guides/hosting.md', 'caddyfile')[0]!),
  });
  const verified = await run(systemdAnalyze!, ['verify', join(home, 'seedmark.service')]);
  expect([verified.code, verified.stderr]).toEqual([0, expect.not.stringContaining('seedmark.service')]);

  const [program, ...args] = /^ExecStart=(.*)/m.exec(unit)![1]!.split(' ');
  const service = await startUntil('Ctrl-C', program!, args, { cwd: course });
  const env = { HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
  await startUntil('certificate obtained', caddy!, ['run', '--config', 'Caddyfile'], { cwd: home, env });
  const { link, token } = (await invite(course, ['s001'])).s001!;
  const browser = async (path: string, body: object, from = origin) => {
    const trust = ['--cacert', join(home, 'caddy/pki/authorities/local/root.crt'), '--noproxy', '*', '--ipv4'];
    const request = ['-b', 'jar', '-c', 'jar', '-H', `Origin: ${from}`, '-d', JSON.stringify(body), origin + path];
    return (await run(curl!, ['--silent', '--include', ...trust, ...request], { cwd: home })).stdout;
  };
  let signedIn = '';
  await until(async () => (signedIn = await browser('/session', { token })));
  expect(signedIn).toMatch(/set-cookie: __Host-seedmark.*HttpOnly; Secure[^]*strict-transport-security/i);
  const check = (from?: string) =>
    browser('/api/assignments/work/questions/double/check', { files: { 'work.ts': RIGHT } }, from);
  expect([await check(), await check('https://other.example')]).toEqual([
    expect.stringContaining('"status":"correct"'),
    expect.stringContaining(' 403'),
  ]);
  expect(link.startsWith(origin)).toBe(true);
  expect(service.output).not.toContain('sign-in');
  service.child.kill('SIGTERM');
  expect((await service.ended)[0]).toBe(0);
});

test.skipIf(!redisServer)('with --queue the workers mark, and their absence costs no attempt', async () => {
  const port = await freePort();
  const queue = `redis://127.0.0.1:${port}`;
  await startUntil('Ready to accept', redisServer!, ['--port', `${port}`, '--bind', '127.0.0.1', '--save', ''], {
    cwd: makeFolder(),
  });
  const startWorker = () => startUntil('is ready', process.execPath, [bin, 'worker', '--queue', queue, '--jobs', '1']);
  const worker = await startWorker();
  const site = await startSite(siteCourse({ penalties: '50' }), ['--queue', queue]);
  onTestFinished(async () => void (await site.stop()));
  expect((await site.staff.precheck('double', RIGHT)).passed).toBe(true);
  expect((await site.staff.check('double', RIGHT)).mark).toBe(1);

  worker.child.kill();
  await worker.ended;
  const right = answer('quadruple', '4 * n');
  expect(await site.staff.check('quadruple', right)).toMatchObject({ status: 'not-marked', attempts: 0 });
  await startWorker();
  expect(await site.staff.check('quadruple', right)).toMatchObject({ mark: 2, attempts: 1 });
});
