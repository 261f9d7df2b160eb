// A student's requests for a second look at a question's mark, with the replies.
import type { TargetedEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../model/problem.js';
import { showTime, type Zoned } from '../../../model/time.js';
import type { QuestionDetail } from '../../api.js';
import { SITE_LIMITS } from '../../limits.js';
import { request } from '../api.js';

interface AppealsProps {
  /** The question's path in the API. */
  path: string;
  question: QuestionDetail;
  zone: Zoned;
  onChange(): void;
}

export function Appeals({ path, question: { appeals, state, history }, zone, onChange }: AppealsProps): VNode | null {
  const [isSending, setSending] = useState(false);
  const [error, setError] = useState<string>();
  if (state === 'not-complete' && history.length === 0 && appeals.length === 0) return null;

  function ask(event: TargetedEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isSending) return;
    setSending(true);
    setError(undefined);
    request('POST', `${path}/appeals`, { text: new FormData(event.currentTarget).get('text') })
      .then(onChange, (failure) => setError(messageOf(failure)))
      .finally(() => setSending(false));
  }

  const isWaiting = appeals.some(({ reply }) => !reply);
  return (
    <details class="card appeals" open={appeals.length > 0}>
      <summary>
        <h2>{appeals.length > 0 ? 'Second look' : 'Ask for a second look'}</h2>
      </summary>
      {appeals.map(({ id, text, askedAt, reply }) => (
        <div key={id}>
          <p class="label">You asked on {showTime(askedAt, zone)}</p>
          <p class="message">{text}</p>
          {reply && (
            <div class="callout open">
              <p class="label">Staff replied on {showTime(reply.at, zone)}</p>
              <p class="message">{reply.text}</p>
            </div>
          )}
        </div>
      ))}
      <p class="quiet" role="status">
        {isWaiting && 'Staff have your request. Their reply will be here.'}
      </p>
      {!isWaiting && (
        <form onSubmit={ask}>
          <label for="appeal">Why should staff look at this mark again?</label>
          <textarea id="appeal" name="text" rows={3} required maxLength={SITE_LIMITS.appealCharacters} />
          {error && (
            <p class="callout bad" role="alert">
              {error}
            </p>
          )}
          <p>
            <button aria-disabled={isSending}>Send to staff</button>
          </p>
        </form>
      )}
    </details>
  );
}
