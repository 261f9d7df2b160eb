import { beforeAll, describe, expect, test } from 'vitest';
import { runPrograms } from '../support/sandbox.js';
import { readPrograms, runInNode } from './plain-node.js';

/** A pipe shows no typed answers, so they are taken out of what the sandbox printed. */
function asThroughPipe({ printed, echoes = [], outcome }) {
  const withoutEchoes = echoes.reduceRight((text, [start, end]) => text.slice(0, start) + text.slice(end), printed);
  return { printed: withoutEchoes, code: outcome.kind === 'returned' ? 0 : (outcome.code ?? outcome) };
}

describe.each([
  ['programs', ''],
  ['input', '1 2 3\n  héllo \n\nlast\n'],
])('the same in Node and in the sandbox: %s', (folder, stdin) => {
  const programs = readPrograms(folder);
  let observations;
  beforeAll(async () => {
    observations = await runPrograms(programs.map(([, sources]) => ({ sources, options: { stdin } })));
  });

  test.each(programs.map(([name, files], index) => [name, files, index]))('%s', async (name, files, index) => {
    const inNode = await runInNode(files, stdin, name.startsWith('asks-'));
    expect(inNode.printed).not.toBe('');
    expect(asThroughPipe(observations[index])).toEqual(inNode);
  });
});
