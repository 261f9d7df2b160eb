// A student's earlier attempts at one question.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { showTime, type Zoned } from '../../../model/time.js';
import { STATUS_WORDS } from '../../../report/wording.js';
import type { Answer, AttemptDetail, AttemptSummary } from '../../api.js';
import { Loaded, type Loading, useLoaded, Waiting } from '../loading.js';
import { renderFeedback, ReportHtml, type Result } from './results.js';
import { showMark } from './wording.js';

interface History {
  /** The question's path in the API. */
  path: string;
  history: AttemptSummary[];
}

/** Fetches an attempt, and fetches it again when it has been marked or regraded. */
function useAttempt(path: string, { id, status, mark }: AttemptSummary): Loading<AttemptDetail> {
  const loading = useLoaded<AttemptDetail>(`${path}/attempts/${id}`);
  const { data } = loading;
  useEffect(() => {
    if (data && (data.status !== status || data.mark !== mark)) loading.reload();
  }, [status, mark, data === undefined]);
  return loading;
}

/** A question opens with the feedback on its last attempt. */
export function LastAttempt({ path, history, show }: History & { show(result: Result): VNode }): VNode | null {
  const last = history.at(-1);
  if (last?.status === 'pending') return <Waiting>Your answer has arrived, and is being marked…</Waiting>;
  return last ? <MarkedAttempt {...{ path, show }} summary={last} /> : null;
}

function MarkedAttempt(props: { path: string; summary: AttemptSummary; show(result: Result): VNode }): VNode | null {
  const { data } = useAttempt(props.path, props.summary);
  return data?.feedback
    ? props.show({ action: 'check', answer: data, attempt: { ...data, feedback: data.feedback } })
    : null;
}

interface AttemptsProps extends History {
  zone: Zoned;
  onRestore(answer: Answer, why: string): void;
}

export function Attempts({ history, ...shared }: AttemptsProps): VNode | null {
  if (history.length === 0) return null;
  return (
    <details class="card">
      <summary>
        <h2>Your attempts ({history.length})</h2>
      </summary>
      {history.toReversed().map((summary) => (
        <AttemptRow key={summary.id} summary={summary} {...shared} />
      ))}
    </details>
  );
}

type AttemptProps = Omit<AttemptsProps, 'history'> & { summary: AttemptSummary };

function AttemptRow(props: AttemptProps): VNode {
  const { number, arrivedAt, status, mark, penalty } = props.summary;
  const [isOpen, setOpen] = useState(false);
  const words = status === 'pending' ? 'Being marked' : status === 'manual' ? 'Handed in' : STATUS_WORDS[status];
  return (
    <details class="attempt" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span class="attempt-name">
          <strong>{number === undefined ? words : `Attempt ${number}: ${words}`}</strong>{' '}
          <span class="quiet">{showTime(arrivedAt, props.zone)}</span>
        </span>
        {number !== undefined && (
          <span class="number">
            {penalty > 0 && <span class="quiet">−{penalty}% </span>}
            {showMark(mark)}
          </span>
        )}
      </summary>
      {isOpen && <AttemptBody {...props} />}
    </details>
  );
}

function AttemptBody({ path, summary, zone, onRestore }: AttemptProps): VNode {
  const why = `This is the answer that you sent on ${showTime(summary.arrivedAt, zone)}.`;
  return (
    <Loaded from={useAttempt(path, summary)}>
      {({ files, binaryFiles, feedback, whyFree }) => {
        const shown = feedback && renderFeedback(feedback, { files });
        return (
          <>
            {whyFree && <p class="quiet">{whyFree}</p>}
            {shown && <ReportHtml class="feedback" content={[shown.listing, shown.feedback]} />}
            <p>
              <button onClick={() => onRestore({ files, binaryFiles }, why)}>Restore this answer</button>
            </p>
          </>
        );
      }}
    </Loaded>
  );
}
