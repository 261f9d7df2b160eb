import { QueueFullError } from './engine.js';

/** Runs at most `size` calls at once. Unlike with p-limit, the queue has a limit and a waiting call can leave it. */
export class Slots {
  private taken = 0;
  /** For each waiting call, oldest first, the function that gives it a slot. */
  private readonly waiting = new Set<() => void>();

  constructor(
    private readonly size: number,
    private readonly mostWaiting = Infinity,
  ) {}

  /** The signal cancels only the waiting. Work that has started keeps its slot until it ends. */
  async run<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    if (this.taken < this.size) this.taken++;
    else await this.waitForSlot(signal);
    try {
      return await work();
    } finally {
      const [next] = this.waiting;
      if (next) next();
      else this.taken--;
    }
  }

  private waitForSlot(signal?: AbortSignal): Promise<void> {
    if (this.waiting.size >= this.mostWaiting) throw new QueueFullError(this.mostWaiting);
    return new Promise((resolve, reject) => {
      const start = (): void => {
        this.waiting.delete(start);
        signal?.removeEventListener('abort', leave);
        resolve();
      };
      const leave = (): void => {
        this.waiting.delete(start);
        reject(signal?.reason);
      };
      this.waiting.add(start);
      signal?.addEventListener('abort', leave, { once: true });
    });
  }
}
