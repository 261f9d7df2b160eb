// One student, for staff: their marks and appeals, and the forms for an override and an extension.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../model/problem.js';
import { showTime } from '../../../model/time.js';
import { markText, signed, statusText, toneOf } from '../../../report/wording.js';
import type { StudentAppeal, StudentSheet } from '../../staff/api.js';
import { download, pathOf, request } from '../api.js';
import { Loaded, useLoaded } from '../loading.js';
import { ltiStep } from '../lti/launch-session.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { ChangeForm, ChangeList, type ClassAddress, MOST_TEXT, nameOf, Panel, Trail } from './parts.js';

interface SheetProps {
  /** The student's path in the API. */
  path: string;
  sheet: StudentSheet;
  onChange(): void;
}

export function StudentPage({ at, id }: { at: ClassAddress; id: string }): VNode {
  const path = pathOf(...at, 'students', id);
  const loading = useLoaded<StudentSheet>(path);
  return (
    <div class="narrow">
      <Loaded from={loading}>
        {(sheet) => (
          <>
            <Trail at={at} title={sheet.title} />
            <div class="heading">
              <div>
                <PageTitle>{nameOf(sheet)}</PageTitle>
                <p class="quiet">
                  {sheet.handedInAt && `Handed in ${showTime(sheet.handedInAt, sheet)}. `}
                  <ReportLink path={`${path}/report`} student={sheet.id} />
                </p>
              </div>
              <p class="total-mark number">
                <strong>{markText(sheet.mark, sheet.maxMark)}</strong>
              </p>
            </div>
            {sheet.isOutdated && (
              <p class="callout partly">These marks may be out of date until the class is regraded.</p>
            )}
            {sheet.appeals.map((appeal) => (
              <AppealCard key={appeal.id} {...{ appeal, path, sheet }} onChange={loading.reload} />
            ))}
            <MarkTable at={at} sheet={sheet} />
            <Decisions path={path} sheet={sheet} onChange={loading.reload} />
            <ChangeList changes={sheet.changes} zone={sheet} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function AppealCard({ appeal, path, sheet, onChange }: SheetProps & { appeal: StudentAppeal }): VNode {
  const { id, question, text, askedAt, reply } = appeal;
  return (
    <section class="card appeal">
      <h2>A second look at {question}</h2>
      <p class="label">Asked on {showTime(askedAt, sheet)}</p>
      <p class="message">{text}</p>
      {reply ? (
        <div class="callout open">
          <p class="label">Answered on {showTime(reply.at, sheet)}</p>
          <p class="message">{reply.text}</p>
        </div>
      ) : (
        <ChangeForm
          action="Send the reply"
          withoutWhy
          send={(fields) => request('PUT', `${path}/appeals/${id}`, fields)}
          onSent={onChange}
        >
          <label>
            Your reply <textarea name="text" rows={3} required maxLength={MOST_TEXT} />
          </label>
        </ChangeForm>
      )}
    </section>
  );
}

function MarkTable({ at, sheet }: { at: ClassAddress; sheet: StudentSheet }): VNode {
  return (
    <section>
      <h2>Marks</h2>
      <ul class="card plain-list">
        {sheet.questions.map((question) => (
          <li class="row" key={question.id}>
            <span class="grows">
              {question.isMarkedByHand ? (
                <a href={hrefTo(...at, 'marking', question.id, 'students', sheet.id)}>{question.id}</a>
              ) : (
                question.id
              )}
            </span>
            <span class={`badge ${toneOf(question)}`}>{statusText(question)}</span>
            <span class="number">{markText(question.mark, question.maxMark)}</span>
          </li>
        ))}
      </ul>
      {sheet.adjustments.map(({ question, reason, change }) => (
        <p class="quiet">
          <strong>{signed(change)}</strong>
          {question && ` on ${question}`}: {reason}
        </p>
      ))}
    </section>
  );
}

function Decisions({ path, sheet, onChange }: SheetProps): VNode {
  const seen = sheet.changes[0]?.id ?? 0;
  const override = ({ mark, ...fields }: Record<string, string>): Promise<unknown> =>
    request('PUT', `${path}/override`, { ...fields, mark: mark ? Number(mark) : null, seen });
  const extend = ({ due, why }: Record<string, string>): Promise<unknown> =>
    request('PUT', `${path}/extension`, { due: due || null, why, seen });
  return (
    <section>
      <h2>Make an exception</h2>
      <Panel title="Override a mark">
        <ChangeForm action="Save the override" send={override} onSent={onChange}>
          <label>
            Mark to set
            <select name="question">
              {sheet.questions.map(({ id, isMarkedByHand }) => isMarkedByHand || <option key={id}>{id}</option>)}
              <option value="">The total</option>
            </select>
          </label>
          <label>
            New mark. Leave it empty to take an override back. <input name="mark" type="number" min={0} step="any" />
          </label>
          <label>
            Comment for the student <input name="comment" maxLength={MOST_TEXT} />
          </label>
        </ChangeForm>
      </Panel>
      {sheet.due && (
        <Panel title="Give an extension">
          <p>The class's due time is {showTime(sheet.due, sheet)}. The new one is in the same zone.</p>
          <ChangeForm action="Save the extension" send={extend} onSent={onChange}>
            <label>
              New due time. Leave it empty to take an extension back. <input name="due" type="datetime-local" />
            </label>
          </ChangeForm>
        </Panel>
      )}
    </section>
  );
}

/** A session from a platform has no cookie, so a new tab would not be signed in. There the report is saved as a file. */
function ReportLink({ path, student }: { path: string; student: string }): VNode {
  const [error, setError] = useState<string>();
  const save = (): void => void download(path, `${student}.html`).catch((failure) => setError(messageOf(failure)));
  return ltiStep ? (
    <>
      <button class="plain" onClick={save}>
        Save the report, with the code and the hidden tests
      </button>
      {error && <span role="alert">{error}</span>}
    </>
  ) : (
    <a href={`/api/${path}`} target="_blank">
      Open the report, with the code and the hidden tests
    </a>
  );
}
