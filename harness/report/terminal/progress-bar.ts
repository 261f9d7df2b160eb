import { plainLine } from '../../model/plain-text.js';
import { fit, widthOf } from './layout.js';

const REDRAW_MS = 80;
const WIDEST_BAR = 30;
const CLEAR_LINE = '\r\x1b[K';

export function barText(share: number, width: number): string {
  const filled = Math.round(Math.min(1, Math.max(0, share || 0)) * width);
  return '█'.repeat(filled) + '░'.repeat(width - filled);
}

/** Draws a bar on standard error if that is a terminal, and erases it when it stops. */
export function progressBar(label: string): { update(done: number, total: number): void; stop(): void } {
  const { stderr } = process;
  let isLive = stderr.isTTY === true && process.env.TERM !== 'dumb';
  let drawnAt: number | undefined;
  return {
    update(done, total) {
      const now = performance.now();
      if (!isLive || (done < total && now - (drawnAt ?? -Infinity) < REDRAW_MS)) return;
      drawnAt = now;
      // A line that filled the last column would wrap, and could not be drawn over.
      const room = (stderr.columns || 80) - 1;
      const [name, tally] = [plainLine(label), `${done}/${total}`];
      const width = Math.max(0, Math.min(WIDEST_BAR, room - widthOf(name) - tally.length - 2));
      stderr.write(CLEAR_LINE + fit(`${name} ${barText(done / total, width)} ${tally}`, room));
    },
    stop() {
      if (isLive && drawnAt !== undefined) stderr.write(CLEAR_LINE);
      isLive = false;
    },
  };
}
