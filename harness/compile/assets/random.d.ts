/** Draws exactly as Python's module of this name does. */
declare const random: {
  seed(seed?: number | bigint): void;
  /** From 0 up to, but not including, 1. */
  random(): number;
  /** A whole number from `start` up to, but not including, `stop`. With one argument, from 0 up to that. */
  randrange(start: number, stop?: number, step?: number): number;
  /** A whole number from `min` to `max`, both included. */
  randint(min: number, max: number): number;
  choice<Item>(items: ArrayLike<Item>): Item;
  /** Shuffles in place. */
  shuffle(items: unknown[]): void;
  uniform(min: number, max: number): number;
};
