// What the staff's pages share: their addresses, the form for a change, and the list of changes.
import type { ComponentChildren, TargetedEvent, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { HandMarking } from '../../../model/hand-marking.js';
import { messageOf } from '../../../model/problem.js';
import { counted } from '../../../model/show.js';
import { showTime, type Zoned } from '../../../model/time.js';
import { signed } from '../../../report/wording.js';
import { SITE_LIMITS } from '../../limits.js';
import type { Change, StudentName } from '../../staff/api.js';
import { hrefTo } from '../router.js';

/** The first parts of the address of a class, which are the same for its page and in the API. */
export type ClassAddress = ['staff', assignment: string, source: string];

export const MOST_TEXT = SITE_LIMITS.staffTextCharacters;

export const nameOf = ({ id, name }: StudentName): string => (name ? `${name} (${id})` : id);

/** Calls `reload` at intervals while the page is in sight. */
export function usePolling(reload: () => void, everyMs: number): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}

export function Trail({ at, title }: { at?: ClassAddress; title?: string }): VNode {
  return (
    <nav class="trail" aria-label="Breadcrumb">
      <a href={hrefTo('staff')}>Classes</a> {at && <a href={hrefTo(...at)}>{title}</a>}
    </nav>
  );
}

export function Alert({ children }: { children: ComponentChildren }): VNode | null {
  return children ? (
    <div class="callout bad message" role="alert">
      {children}
    </div>
  ) : null;
}

interface ChangeFormProps {
  /** The button's text. */
  action: string;
  /** It is given the text of each field, by its name. */
  send(fields: Record<string, string>): Promise<unknown>;
  /** It is called after a refusal too, since someone else's change may be the cause. */
  onSent(isSaved: boolean): void;
  withoutWhy?: boolean;
  children?: ComponentChildren;
}

export function ChangeForm({ action, send, onSent, withoutWhy, children }: ChangeFormProps): VNode {
  const [state, setState] = useState<{ isSending?: true; isSaved?: true; error?: string }>({});
  function submit(event: TargetedEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (state.isSending) return;
    const form = event.currentTarget;
    setState({ isSending: true });
    send(Object.fromEntries(new FormData(form)) as Record<string, string>).then(
      () => {
        form.reset();
        setState({ isSaved: true });
        onSent(true);
      },
      (failure) => {
        setState({ error: messageOf(failure) });
        onSent(false);
      },
    );
  }
  return (
    <form class="change-form" onSubmit={submit}>
      {children}
      {!withoutWhy && (
        <label>
          Why? Only staff read this. <input name="why" required maxLength={MOST_TEXT} />
        </label>
      )}
      <Alert>{state.error}</Alert>
      <div class="row">
        <button aria-disabled={state.isSending}>{action}</button>
        <span class="quiet" role="status">
          {state.isSaved && 'Saved.'}
        </span>
      </div>
    </form>
  );
}

export function Panel({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <details class="card">
      <summary>
        <h3>{title}</h3>
      </summary>
      {children}
    </details>
  );
}

function markingText({ ticked, mark, lineComments }: HandMarking): string {
  const items = ticked && (ticked.length > 0 ? `ticked ${ticked.join(', ')}` : 'no item applies');
  const comments = lineComments.length > 0 ? `, with ${counted(lineComments.length, 'line comment')}` : '';
  return `${mark === undefined ? (items ?? 'no mark yet') : `the mark ${mark}`}${comments}`;
}

function changeText(change: Change, zone: Zoned): string {
  const { student, question } = change;
  switch (change.kind) {
    case 'marking':
      return `Marked ${question} by hand: ${markingText(change.marking)}.`;
    case 'override':
      return change.mark === null
        ? `Took back the override of ${question || 'the total'} for ${student}.`
        : `Set ${question || 'the total'} to ${change.mark} for ${student}.`;
    case 'extension':
      return change.due === null
        ? `Took back the extension of ${student}.`
        : `Gave ${student} until ${showTime(change.due, zone)}.`;
    case 'reply':
      return `Replied to ${student} about ${question}: ${change.text}`;
    case 'rubric': {
      const [before, after] = [change.before, change.after].map(
        (item) => item && `“${item.text}” (${signed(item.marks)})`,
      );
      return `In the rubric of ${question}, ${before ? `changed ${before} to` : 'added'} ${after}.`;
    }
    case 'release':
      return `Students ${change.handMarks ? 'see' : 'do not see'} the marks given by hand, and ${change.hiddenTests ? 'see' : 'do not see'} the hidden tests.`;
    case 'regrade':
      return `Started a regrade${change.keepHigher ? ' that keeps higher marks' : ''}.`;
    case 'regraded':
      return `The regrade has ended. ${change.outcome}`;
  }
}

export function ChangeList({ changes, zone }: { changes: Change[]; zone: Zoned }): VNode {
  return (
    <section>
      <h2>Changes</h2>
      {changes.length === 0 ? (
        <p class="quiet">Staff have changed nothing yet.</p>
      ) : (
        <ol class="card plain-list changes">
          {changes.map((change) => (
            <li key={change.id}>
              <p class="message">{changeText(change, zone)}</p>
              <p class="quiet">
                <bdi>{change.by}</bdi>, {showTime(change.at, zone)}
                {change.why && `. Why: ${change.why}`}
              </p>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
