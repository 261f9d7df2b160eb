// Holds the marking of one answer. A change shows at once, and is then saved after those before it.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { HandMarking } from '../../../model/hand-marking.js';
import type { Change, MarkingSheet } from '../../staff/api.js';
import { type ApiError, request } from '../api.js';

export interface Marker {
  marking: HandMarking;
  /** The last saved marking that this page has made or shown. */
  seen?: Change<'marking'>;
  isSaving: boolean;
  /** Why the marking that is shown is not saved. */
  error?: ApiError;
  change(edit: (marking: HandMarking) => Partial<HandMarking>): void;
  /** Takes note of what is stored, and either shows that or saves this page's marking in its place. */
  settle(stored: Change<'marking'> | undefined, keep: 'stored' | 'mine'): void;
  /** Waits for the saves, and says whether they went well. */
  isSaved(): Promise<boolean>;
}

const BLANK: HandMarking = { lineComments: [] };

/** `onSaved` is called after each save, also after one that failed. */
export function useMarking(path: string, { last, work }: MarkingSheet, onSaved: () => void): Marker {
  // Two keys can come before the page is drawn again, so the state is changed in place.
  const state = useRef({
    marking: last?.marking ?? BLANK,
    seen: last,
    error: undefined as ApiError | undefined,
    unsaved: 0,
    saves: Promise.resolve(),
  }).current;
  const [, setDrawn] = useState({});

  async function save(marking: HandMarking): Promise<void> {
    try {
      state.seen = await request('PUT', path, { marking, work, seen: state.seen?.id ?? 0 });
      state.error = undefined;
    } catch (error) {
      state.error = error as ApiError;
    }
    state.unsaved--;
    setDrawn({});
    onSaved();
  }

  function change(edit: (marking: HandMarking) => Partial<HandMarking>): void {
    const marking = { ...state.marking, ...edit(state.marking) };
    Object.assign(state, { marking, unsaved: state.unsaved + 1, saves: state.saves.then(() => save(marking)) });
    setDrawn({});
  }

  useEffect(() => {
    const warn = (event: Event): void => void ((state.unsaved > 0 || state.error) && event.preventDefault());
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, []);

  return {
    marking: state.marking,
    seen: state.seen,
    isSaving: state.unsaved > 0,
    error: state.error,
    change,
    settle(stored, keep) {
      state.seen = stored;
      if (keep === 'mine') return change(() => ({}));
      Object.assign(state, { marking: stored?.marking ?? BLANK, error: undefined });
      setDrawn({});
    },
    isSaved: () => state.saves.then(() => !state.error),
  };
}
