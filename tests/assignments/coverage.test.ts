// What the drawn cases of the shipped assignments reach.
import { afterAll, expect, test } from 'vitest';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { LocalEngine } from '../../harness/engine/local-engine.js';
import type { PlannedCase } from '../../harness/model/plan.js';
import { repository } from '../support/folders.js';

const engine = new LocalEngine();
afterAll(() => engine.close());

/** Prepares an assignment, which must raise no warning, and gives the cases of a question by its id. */
async function prepare(assignment: string) {
  const plan = await engine.prepare(await readAssignment(repository, assignment));
  expect(plan.warnings).toEqual([]);
  return (id: string, kind?: 'random') =>
    plan.questions
      .flatMap((question) => (question.id === id && question.kind === 'tested' ? question.tests : []))
      .flatMap((planned) => (!kind || planned.kind === kind ? planned.cases : []));
}

const argsOf = ({ input: { call } }: PlannedCase) => ('args' in call ? call.args : []) as [string[], number, number];

test('coin-strip tries all 126 strips and every distance, and only inputs that the task allows', async () => {
  const casesOf = await prepare('coin-strip');
  expect(new Set(casesOf('check-game-finished').map((planned) => argsOf(planned)[0].join(''))).size).toBe(126);

  const moves = casesOf('validate-move').map((planned) => [argsOf(planned)[2], planned.expected.outcome]);
  for (const places of [1, 2, 3, 4, 5]) {
    for (const value of [true, false]) expect(moves).toContainEqual([places, { kind: 'returned', value }]);
  }

  const [judged, made] = ['validate-move', 'move-dollar-to-the-left'].map((id) => casesOf(id).map(argsOf));
  const others = ['display-coins-list', 'check-game-finished', 'validate-index'].flatMap((id) =>
    casesOf(id).map(argsOf),
  );
  for (const [coins] of [...judged, ...made, ...others]) expect(coins.toSorted().join('')).toBe('$$$$-----');
  for (const [coins, position] of judged) expect(coins[position - 1]).toBe('$');
  for (const [coins, position, places] of made)
    expect(coins.slice(0, position).join('')).toMatch(RegExp(`-{${places}}\\$$`));
});

test('every generated round of grid-game reaches the ending that it is about', async () => {
  const casesOf = await prepare('grid-game');
  for (const value of ['full-grid', 'three-same']) {
    const endings = casesOf(`round-${value}`, 'random').map(({ expected }) =>
      JSON.stringify(expected.moments?.at(-1)?.observed),
    );
    expect(new Set(endings)).toEqual(new Set([JSON.stringify([['ending', { kind: 'returned', value }]])]));
  }
});

test('every generated play of coin-strip-game runs to a win, and both errors come up', async () => {
  const casesOf = await prepare('coin-strip-game');
  const transcripts = casesOf('whole-game', 'random').map(({ expected }) => expected.printed);
  expect(transcripts.filter((text) => text.includes('H A V E   W O N'))).toHaveLength(40);
  expect(transcripts.join('')).toContain('ERROR: Invalid position number!');
  expect(transcripts.join('')).toContain('ERROR: Invalid move!');
});
