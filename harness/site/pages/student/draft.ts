// Keeps what a student types. Each change goes to the browser's storage at once, and to the site after a pause.
import { useEffect, useState } from 'preact/hooks';
import type { Answer, Draft } from '../../api.js';
import { type ApiError, request } from '../api.js';
import { withStorage } from '../storage.js';

const PAUSE_MS = 800;
const RETRY_MS = 5_000;

/** Changes that have not reached the site, with the time of the site's draft that they started from. */
interface Unsent {
  answer: Answer;
  basedOn?: string;
}

export function isSameAnswer(a: Answer, b: Answer): boolean {
  const isSame = (x: Answer['files'] = {}, y: Answer['files'] = {}): boolean =>
    Object.keys({ ...x, ...y }).every((path) => x[path] === y[path]);
  return isSame(a.files, b.files) && isSame(a.binaryFiles, b.binaryFiles);
}

export class DraftKeeper extends EventTarget {
  answer: Answer;
  /** Whether the site has `answer`. */
  isSaved = true;
  /** Whether the browser's storage has the changes that the site lacks. */
  isStored = false;
  /** Why the last try to save failed. */
  error?: ApiError;
  /** The answer that was there before the whole of it was replaced, and a sentence that says why it was. */
  replaced?: { answer: Answer; why: string };
  private savedAt?: string;
  private isSending = false;
  private timer?: number;

  constructor(
    private readonly key: string,
    private readonly path: string,
    starter: Answer,
    draft?: Draft,
  ) {
    super();
    this.answer = draft ? { files: draft.files, binaryFiles: draft.binaryFiles } : starter;
    this.savedAt = draft?.savedAt;
    const unsent = withStorage(
      'localStorage',
      (storage) => JSON.parse(storage.getItem(key) ?? 'null') as Unsent | null,
    );
    if (!unsent || isSameAnswer(unsent.answer, this.answer))
      withStorage('localStorage', (storage) => storage.removeItem(key));
    else if (unsent.basedOn === this.savedAt) this.change(unsent.answer);
    else
      this.replace(
        unsent.answer,
        'This browser had changes that never reached the site. They replaced the saved draft.',
      );
    addEventListener('online', () => void this.send());
    addEventListener('beforeunload', (event) => {
      if (!this.isSaved && !this.isStored) event.preventDefault();
    });
  }

  change(answer: Answer): void {
    this.answer = answer;
    this.isSaved = false;
    this.store();
    this.sendAfter(PAUSE_MS);
    this.announce();
  }

  /** Like `change`, but the student is told, and can undo it. */
  replace(answer: Answer, why: string): void {
    this.replaced = { answer: this.answer, why };
    this.change(answer);
  }

  settleReplacement(choice: 'keep' | 'undo'): void {
    const before = this.replaced?.answer;
    this.replaced = undefined;
    if (before && choice === 'undo') this.change(before);
    else this.announce();
  }

  /** Takes a draft that was saved from another tab or device, unless there are changes here that it would drop. */
  adopt({ savedAt, ...answer }: Draft): void {
    if (!this.isSaved || savedAt <= (this.savedAt ?? '')) return;
    this.savedAt = savedAt;
    if (isSameAnswer(answer, this.answer)) return;
    this.replaced = { answer: this.answer, why: 'This is the newer draft that you saved in another window.' };
    this.answer = answer;
    this.announce();
  }

  private store(): void {
    const unsent: Unsent = { answer: this.answer, basedOn: this.savedAt };
    // If the new text does not fit, an older one must not stay behind and come back after a reload.
    withStorage('localStorage', (storage) => storage.removeItem(this.key));
    if (this.isSaved) return;
    this.isStored =
      withStorage('localStorage', (storage) => (storage.setItem(this.key, JSON.stringify(unsent)), true)) ?? false;
  }

  private sendAfter(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.send(), delayMs);
  }

  /** One request is under way at a time, so an older text cannot overtake a newer one. */
  private async send(): Promise<void> {
    if (this.isSaved || this.isSending) return;
    const sent = this.answer;
    this.isSending = true;
    try {
      ({ savedAt: this.savedAt } = await request<Pick<Draft, 'savedAt'>>('PUT', this.path, sent));
      this.error = undefined;
      this.isSaved = sent === this.answer;
      this.store();
    } catch (error) {
      this.error = error as ApiError;
    }
    this.isSending = false;
    const isTooLarge = this.error?.status === 413 && sent === this.answer;
    if (!this.isSaved && !isTooLarge) this.sendAfter(this.error ? RETRY_MS : PAUSE_MS);
    this.announce();
  }

  private announce(): void {
    this.dispatchEvent(new Event('change'));
  }
}

/** A keeper outlives its question's page, so it goes on saving after the student has moved to another. */
const keepers = new Map<string, DraftKeeper>();

/** `key` names the person and the draft. `path` is where the API takes it. */
export function useDraft(key: string, path: string, starter: Answer, draft?: Draft): DraftKeeper {
  const keeper = keepers.get(key) ?? new DraftKeeper(key, path, starter, draft);
  keepers.set(key, keeper);
  const [, setChanges] = useState(0);
  useEffect(() => {
    const show = (): void => setChanges((count) => count + 1);
    keeper.addEventListener('change', show);
    return () => keeper.removeEventListener('change', show);
  }, [keeper]);
  useEffect(() => draft && keeper.adopt(draft), [keeper, draft]);
  return keeper;
}
