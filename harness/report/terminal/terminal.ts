import picocolors from 'picocolors';
import type { Tone } from '../wording.js';

export type Paint = (text: string) => string;

export interface Terminal {
  /** The width is infinite in a pipe, whose reader wraps the lines itself. */
  width: number;
  paint: Record<Tone | 'bold' | 'dim', Paint>;
}

const NARROWEST = 30;
/** A table is kept to this even where lines may be longer. */
export const WIDEST_TABLE = 120;

export function makeTerminal(width: number, coloured: boolean): Terminal {
  const { green, yellow, red, cyan, bold, dim } = picocolors.createColors(coloured);
  return { width: Math.max(NARROWEST, width), paint: { good: green, partly: yellow, bad: red, open: cyan, bold, dim } };
}

/** Text that goes into a file or a comment has no colour and no limit on its width. */
export const PLAIN_TERMINAL = makeTerminal(Infinity, false);

/** Colour is decided here, since picocolors would colour any pipe on Windows or in CI. */
export function standardTerminal(): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env;
  const { isTTY, columns } = process.stdout;
  const wanted = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : isTTY === true && TERM !== 'dumb';
  return makeTerminal(columns || Number(COLUMNS) || Infinity, wanted && !NO_COLOR);
}
