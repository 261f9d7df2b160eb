import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../support/browser.js';
import { ADD, counter, pageMarker, pageOf } from './support.js';

const prepare = pageMarker();

describe.skipIf(!chromiumPath)('a counter', () => {
  const question = { observe: ['#count'], tests: [{ example: true, steps: [ADD, ADD] }] };
  let prepared: ReturnType<typeof prepare> | undefined;
  const mark = async (files: Record<string, string>) => (await (prepared ??= prepare(question, counter()))).mark(files);

  test('is right in another layout, with a classic script and an update that comes later', async () => {
    const html = `<div style="height: 3000px"></div>
      <h1 id="count"><b>0</b></h1><a id="add" onclick="add()"><i style="position: absolute">+</i></a>
      <script>function add() { setTimeout(() => requestAnimationFrame(() => count.firstChild.innerText++)); }</script>`;
    expect(await mark({ 'counter.html': html })).toMatchObject({ status: 'correct', mark: 1 });
  });

  test('is right as a project for a bundler, whose script imports a style sheet and an image', async () => {
    const { 'index.html': html, 'main.ts': script } = counter(
      undefined,
      '<button id="add">+</button><p id="count" hidden>0</p>',
    );
    const files = {
      'index.html': html!.replace('main.js', '/src/main.ts'),
      'src/main.ts': `import './style.css'; import plus from './plus.svg'; new Image().src = plus; ${script}`,
      'src/style.css': '#count { display: block }',
      'src/plus.svg': '<svg/>',
    };
    expect(await mark(files)).toMatchObject({ status: 'correct' });
  });

  test('that is wrong gets its steps in words, and a screenshot of each page', async () => {
    const { status, mark: got, counterexample, tests } = await mark(counter('show(count * 2 + 1);'));
    expect([status, got]).toEqual(['wrong', 0]);
    expect(counterexample).toMatchObject({
      call: 'Open index.html\n1. Click #add\n2. Click #add',
      expected: '#count: "2"',
      got: '#count: "3"',
      message: 'After step 2, `#count` has the wrong text.',
    });
    const images = Object.values(tests[0]!.report!.screenshots!);
    expect(images.map((image) => atob(image).slice(8, 12))).toEqual(['WEBP', 'WEBP']);
    expect(images[0]).not.toBe(images[1]);
  });

  const button = '<button id="add">Add</button>';
  const count = '<p id="count">0</p>';
  const line4 = { file: 'main.ts', line: 4 };

  test.each([
    ['lacks a button', counter('', count), 'missing', 'your page has no element that matches `#add`', undefined],
    ['lacks the count', counter('', button), 'missing', 'shows no element that matches `#count`', undefined],
    [
      'covers its button',
      counter(undefined, `${button}${count}<div style="position: fixed; inset: 0"></div>`),
      'wrong',
      '`#add` is covered by another element',
      undefined,
    ],
    ['throws', counter("$('total').value = '1';"), 'runtime-error', 'A script stopped with an error: TypeError', line4],
    ['has a syntax error', counter('show(count + );'), 'compile-error', 'A script has a syntax error', line4],
    ['loops for ever', counter('debugger; for (;;);'), 'limit-exceeded', 'It may have an endless loop.', line4],
  ])('that %s is told so', async (_, files, status, message, place) => {
    const result = await mark(files);
    expect(result).toMatchObject({ status, mark: 0, counterexample: { message: expect.stringContaining(message) } });
    expect(result.counterexample!.place).toEqual(place);
  });

  test('that is not handed in is missing', async () => {
    expect(await mark({ 'main.ts': '' })).toMatchObject({
      status: 'missing',
      message: expect.stringMatching(/index\.html/),
    });
  });

  test('keeps its mark after an error that changes nothing on the page', async () => {
    expect(await mark(counter("show(count + 1); throw new Error('late');"))).toMatchObject({ status: 'correct' });
  });

  test('whose form reloads the page gets a hint', async () => {
    const files = counter(undefined, `<form>${button}</form>${count}`);
    expect((await mark(files)).counterexample!.hint).toContain('event.preventDefault()');
    const withoutScript = await mark({ 'index.html': files['index.html']! });
    expect(withoutScript.counterexample!.hint).toBe('The page asks for `main.js`, which is not among its files.');
  });

  test('cannot pass by changing how a page is read', async () => {
    const lie = "Object.defineProperty(Text.prototype, 'data', { get: () => String(count) }); count++;";
    expect(await mark(counter(lie))).toMatchObject({ status: 'wrong', counterexample: { got: '#count: "0"' } });
  });
});

describe.skipIf(!chromiumPath)('a question', () => {
  test('shrinks a random failure to its fewest steps', async () => {
    const { mark } = await prepare({ observe: ['#count'], tests: [{ random: { count: 4 } }] }, counter());
    const { counterexample } = await mark(counter('show(Math.min(2, count + 1));'));
    expect(counterexample!.call).toBe('Open index.html\n1. Click #add\n2. Click #add\n3. Click #add');
  });

  test('shows no steps of a random test that is hidden', async () => {
    const tests = [{ random: { count: 4 }, display: 'hide' }];
    const { mark } = await prepare({ observe: ['#count'], tests }, counter());
    const result = await mark(counter('show(0);'));
    expect(result).toMatchObject({ status: 'wrong', tests: [{ outcome: 'failed', hidden: true }] });
    expect(result.counterexample).toBeUndefined();
  });

  test("takes steps from a generator, and shares its marks by the tests' weights", async () => {
    const tests = [{ steps: [ADD], weight: 3 }, { random: { count: 2, generator: 'manyClicks' } }];
    const generators =
      "export const manyClicks = (draw) => ({ steps: Array(draw.int(2, 3)).fill(['click', '#add']) });";
    const question = { observe: ['#count'], marks: 4, allOrNothing: false, tests };
    const { mark } = await prepare(question, { ...counter(), 'generators.ts': generators });
    expect(await mark(counter('show(1);'))).toMatchObject({ mark: 3, passed: 1, total: 2 });
  });

  test('does every kind of step, and reads values, ticks, disabled controls and styles', async () => {
    const form = (bug = '') =>
      pageOf(
        `<input id="name"> <select id="size"><option>Small<option value="l">Large</select>
        <input id="tick" type="checkbox"> <button id="send">Send</button> <p id="log">log</p>`,
        `const log = (text: string) => ($('log').textContent = localStorage.log = text);
        log(localStorage.log ?? 'log');
        $('name').onkeydown = ({ key }) => void (key === 'Enter' && log($('name').value));
        $('size').onchange = () => log($('size').value);
        $('tick').onchange = () => ($('send').disabled = $('tick').checked);
        $('log').ondblclick = () => ($('log').style.color = 'red');
        $('send').onmouseover = () => log('over');
        ${bug}`,
      );
    const steps = [
      ...[
        ['fill', '#name', 'Ada'],
        ['press', 'Enter'],
        ['select', '#size', 'Large'],
        ['hover', '#send'],
      ],
      ...[['click', '#tick'], ['dblclick', '#log'], ['reload']],
    ];
    const observe = ['input', '#send', { select: '#log', style: ['color'] }];
    const { mark } = await prepare({ observe, tests: [{ example: true, steps }] }, form());
    const bugs = {
      "$('name').maxLength = 2;": 'After step 1, `input (number 1)` has the wrong value.',
      "$('name').onkeydown = null;": 'After step 2, `#log` has the wrong text.',
      "$('size').onchange = null;": 'After step 3, `#log` has the wrong text.',
      "$('send').onmouseover = null;": 'After step 4, `#log` has the wrong text.',
      "$('tick').onclick = () => false;": 'After step 5, `input (number 2)` should be ticked.',
      "$('tick').onchange = null;": 'After step 5, `#send` should be disabled.',
      "$('log').ondblclick = null;": 'After step 6, `#log` has the wrong color.',
      "log('log');": 'After step 7, `#log` has the wrong text.',
    };
    expect((await mark(form("$('log').style.color = '#fe0000';"))).counterexample).toMatchObject({
      expected: '#log: "log", color black',
      got: '#log: "log", color rgb(254, 0, 0)',
    });
    const messageFor = async (bug: string) => [bug, (await mark(form(bug))).counterexample?.message];
    expect(Object.fromEntries(await Promise.all(Object.keys(bugs).map(messageFor)))).toEqual(bugs);
  });
});
