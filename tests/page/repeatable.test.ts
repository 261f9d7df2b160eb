// A page gets a virtual clock, seeded random numbers, empty storage and no network.
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { describe, expect, test } from 'vitest';
import type { PagePlan } from '../../harness/kinds/page/types.js';
import { chromiumPath } from '../support/browser.js';
import { ADD, counter, pageMarker, pageOf } from './support.js';

const prepare = pageMarker();
const showing = (script: string) =>
  pageOf('<p id="out"></p>', `const show = (text: unknown) => ($('out').textContent = String(text));\n${script}`);

/** For each test, the text of the observed element at its end. */
function lastTexts({ plan }: Awaited<ReturnType<typeof prepare>>) {
  return (plan.questions[0] as PagePlan).tests.map(({ cases }) => cases[0]!.expected.at(-1)!.elements[0]![0]!.text);
}

describe.skipIf(!chromiumPath)('a page', () => {
  test('waits an hour at once, and every way to tell the time agrees', async () => {
    const question = { observe: ['#out'], tests: [{ steps: [{ wait: 2_400 }, { wait: 3_600_000 }] }] };
    const prepared = await prepare(question, showing('let s = 0; show(0); setInterval(() => show(++s), 1000);'));
    expect(lastTexts(prepared)).toEqual(['3602']);
    const byClock = (now: string, again: string) =>
      showing(`const t = ${now}; (function tick() { show(Math.floor((${now} - t) / 1000)); ${again}; })();`);
    const results = await Promise.all(
      [
        byClock('Date.now()', 'setTimeout(tick, 1000)'),
        byClock('performance.now()', 'requestAnimationFrame(tick)'),
        showing('let s = 0; show(0); setInterval(() => show(++s), 1001);'),
      ].map(prepared.mark),
    );
    expect(results.map(({ status }) => status)).toEqual(['correct', 'correct', 'wrong']);
  });

  test("draws from the test's seed", async () => {
    const question = { observe: ['#out'], tests: [{ seed: 1 }, { seed: 1 }, { seed: 2 }] };
    const prepared = await prepare(question, showing('show(Math.random());'));
    const [first, again, other] = lastTexts(prepared);
    expect([again === first, other === first]).toEqual([true, false]);
    expect(await prepared.mark(showing('show(Math.random() * 1);'))).toMatchObject({ status: 'correct' });
  });

  test('finds nothing that an earlier case stored', async () => {
    const script = `show(localStorage.length + sessionStorage.length + document.cookie.length + window.name.length);
      localStorage.a = sessionStorage.a = window.name = 'a';
      document.cookie = 'a=1';`;
    expect(lastTexts(await prepare({ observe: ['#out'], tests: [{}, {}] }, showing(script)))).toEqual(['0', '0']);
  });

  test("reads its own files and the support files, but none of the reference's", async () => {
    const reading = (...paths: string[]) =>
      showing(`const read = (path: string) => fetch(path).then((reply) => reply.text());
        Promise.all(${JSON.stringify(paths)}.map(read)).then((texts) => show(texts.join('+')));`);
    const reference = { ...reading('given.txt', 'own.txt'), 'given.txt': 'given', 'own.txt': 'own' };
    const question = { observe: ['#out'], tests: [{ example: true }] };
    const { mark } = await prepare(question, reference, { support: ['given.txt'] });
    const right = { ...reading('given.txt', 'mine.txt'), 'given.txt': 'changed', 'mine.txt': 'own' };
    expect(await mark(right)).toMatchObject({ status: 'correct' });
    expect((await mark(reading('given.txt', 'own.txt'))).counterexample).toMatchObject({
      got: '#out: "given+"',
      hint: 'The page asks for `own.txt`, which is not among its files.',
    });
  });

  test('cannot reach a server, and is told so', async () => {
    let connections = 0;
    const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { mark } = await prepare({ observe: ['#count'], tests: [{ example: true, steps: [ADD, ADD] }] }, counter());
    const attempts = [
      `fetch('http://${host}/')`,
      `navigator.sendBeacon('https://${host}/')`,
      `new WebSocket('wss://${host}/')`,
      `new EventSource('https://${host}/')`,
      `open('http://${host}/')`,
      `location.assign('http://${host}/')`,
    ];
    const body = `<button id="add">Add</button> <p id="count">0</p> <img src="https://${host}/a.png">
      <link rel="preconnect" href="https://${host}"> <iframe src="https://${host}/"></iframe>
      <script src="https://${host}/library.js"></script>`;
    const tries = attempts.map((attempt) => `try { ${attempt}; } catch {}`).join(' ');
    const { counterexample } = await mark(counter(`show(1); ${tries}`, body));
    server.close();
    expect(counterexample).toMatchObject({ got: '#count: "1"', hint: expect.stringContaining('it has no network') });
    expect(connections).toBe(0);
  });

  test("cannot keep a hidden test's text, and show it in another test", async () => {
    const echo = (script: string) =>
      pageOf('<input id="in"> <p id="out"></p>', `$('in').oninput = () => { ${script} };`);
    const tests = [{ steps: [['fill', '#in', 'secret']] }, { example: true, steps: [['fill', '#in', 'a']] }];
    const { mark } = await prepare({ observe: ['#out'], tests }, echo("$('out').textContent = $('in').value;"));
    const result = await mark(
      echo(`$('out').textContent = '?' + document.cookie + window.name;
        window.name = $('in').value;
        document.cookie = 'kept=' + $('in').value + '; domain=' + location.hostname.split('.').slice(1).join('.');`),
    );
    expect(result.tests.map(({ outcome, hidden }) => [outcome, hidden])).toEqual([
      ['failed', true],
      ['failed', false],
    ]);
    expect(result.counterexample!.got).toBe('#out: "?"');
  });
});
