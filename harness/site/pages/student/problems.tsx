// The syntax and type errors of an answer, which are asked for whenever the student stops typing.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { describePlace, type Place } from '../../../model/problem.js';
import type { Diagnostic } from '../../../model/results.js';
import { counted } from '../../../model/show.js';
import { isCodeFile } from '../../../model/submission.js';
import { DIAGNOSTIC_WORDS } from '../../../report/wording.js';
import type { DiagnosticsReply, Files } from '../../api.js';
import { request } from '../api.js';

const PAUSE_MS = 600;
const RETRY_MS = 10_000;
const MOST_LISTED = 20;

/** The last problems that were found. There are none while the site cannot be asked. */
export interface Problems extends Partial<DiagnosticsReply> {
  /** Whether they are those of the files as they are now. */
  isCurrent: boolean;
}

export function useProblems(questionPath: string, files: Files): Problems {
  const [last, setLast] = useState<{ files: Files; reply: DiagnosticsReply }>();
  useEffect(() => {
    if (!Object.keys(files).some(isCodeFile)) return setLast(undefined);
    const stopper = new AbortController();
    const ask = async (): Promise<void> => {
      const path = `${questionPath}/diagnostics`;
      const reply = await request<DiagnosticsReply>('POST', path, { files }, stopper.signal).catch(() => undefined);
      if (stopper.signal.aborted) return;
      setLast(reply && { files, reply });
      if (!reply) timer = window.setTimeout(() => void ask(), RETRY_MS);
    };
    let timer = window.setTimeout(() => void ask(), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stopper.abort();
    };
  }, [questionPath, files]);
  return { ...last?.reply, isCurrent: last?.files === files };
}

export function problemCount({ diagnostics = [], checksTypes }: Problems): string {
  const errors = diagnostics.filter(({ kind }) => kind !== 'note');
  if (errors.length > 0) return counted(errors.length, 'error');
  return checksTypes ? 'No errors found' : '';
}

/** An underline explains itself only under a mouse, so the same problems are listed for keyboards and phones. */
export function ProblemList({
  found = [],
  onGoTo,
}: {
  found?: Diagnostic[];
  onGoTo(place: Place): void;
}): VNode | null {
  if (found.length === 0) return null;
  return (
    <ul class="problems" aria-label="Problems in your code">
      {found.slice(0, MOST_LISTED).map(({ kind, message, place }) => (
        <li class={kind === 'note' ? 'open' : 'bad'}>
          {place && (
            <button class="place" onClick={() => onGoTo(place)}>
              {describePlace(place)}
            </button>
          )}{' '}
          <strong>{DIAGNOSTIC_WORDS[kind]}:</strong> {message}
        </li>
      ))}
      {found.length > MOST_LISTED && <li>… and {found.length - MOST_LISTED} more</li>}
    </ul>
  );
}
