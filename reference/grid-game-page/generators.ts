// Steps for the random tests. A generator cannot see the dice, so it clicks the square that the page marks as rolled.

interface Draw {
  int(min: number, max: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

type Step = [action: 'click', selector: string];

/** Each roll is followed by a click on any square, on the rolled one, or on both. */
export function someRolls(draw: Draw): { steps: Step[] } {
  const steps: Step[] = [['click', '#start']];
  for (let rolls = draw.int(3, 6); rolls > 0; rolls--) {
    const anySquare = `#r${draw.int(1, 4)}c${draw.int(1, 4)}`;
    const squares = draw.pick([['.rolled'], [anySquare, '.rolled'], [anySquare]]);
    steps.push(['click', '#roll'], ...squares.map((square): Step => ['click', square]));
  }
  return { steps };
}
