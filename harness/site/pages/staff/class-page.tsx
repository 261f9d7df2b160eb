// A class as it works: who has begun, who is stuck, what goes wrong, and what waits for staff.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../model/show.js';
import { showTime } from '../../../model/time.js';
import { searchText } from '../../../report/search-text.js';
import { markText, statusText, toneOf } from '../../../report/wording.js';
import type { ClassOverview, StudentRow } from '../../staff/api.js';
import { pathOf, request } from '../api.js';
import { Loaded, useLoaded } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { Alert, ChangeForm, ChangeList, type ClassAddress, nameOf, Panel, Trail, usePolling } from './parts.js';

const POLL_MS = { usual: 5_000, regrading: 1_000 };
/** Laying out thousands of rows at every poll would make the page slow. */
const MOST_ROWS = 500;

interface ClassProps {
  at: ClassAddress;
  overview: ClassOverview;
}

const isLive = ([, , source]: ClassAddress): boolean => source === 'site';

export function ClassPage({ at }: { at: ClassAddress }): VNode {
  const loading = useLoaded<ClassOverview>(pathOf(...at));
  usePolling(loading.reload, loading.data?.isRegrading ? POLL_MS.regrading : POLL_MS.usual);
  return (
    <div class="staff-page">
      <Trail />
      <Loaded from={loading}>
        {(overview) => (
          <>
            <Heading at={at} overview={overview} />
            <Alert>{loading.error && `This page is out of date. ${loading.error.message}`}</Alert>
            {overview.notices.map((notice) => (
              <p class="callout partly" key={notice}>
                {notice}
              </p>
            ))}
            <div dangerouslySetInnerHTML={{ __html: overview.warningsHtml }} />
            <div class="columns">
              <Waiting at={at} overview={overview} />
              <Actions at={at} overview={overview} onChange={loading.reload} />
            </div>
            <StudentTable at={at} overview={overview} />
            <section>
              <h2>Common mistakes</h2>
              <div dangerouslySetInnerHTML={{ __html: overview.mistakesHtml }} />
            </section>
            <ChangeList changes={overview.changes} zone={overview} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function Heading({ at, overview }: ClassProps): VNode {
  const { title, due, students, maxMark } = overview;
  const figures = {
    Students: students.length,
    [isLive(at) ? 'Have begun' : 'Handed in']: students.filter(({ hasBegun }) => hasBegun).length,
    ...(isLive(at) && { Stuck: students.filter(({ stuckOn }) => stuckOn.length > 0).length }),
    'Full marks': students.filter(({ mark }) => mark !== null && mark >= maxMark).length,
  };
  return (
    <div class="heading">
      <div>
        <PageTitle>{title}</PageTitle>
        <p class="quiet">
          {isLive(at) ? 'The class on the site, live.' : 'The class of the last download.'}
          {due && ` Due ${showTime(due, overview)}.`}
        </p>
      </div>
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt class="label">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Waiting({ at, overview: { byHand, openAppeals, students } }: ClassProps): VNode {
  const link = (id: string): VNode => <a href={hrefTo(...at, 'students', id)}>{id}</a>;
  const items = [
    ...byHand.map(({ question, marked, total }) => (
      <>
        <a href={hrefTo(...at, 'marking', question)}>Mark {question} by hand</a>: {marked} of {total} marked
      </>
    )),
    ...openAppeals.map(({ student, question }) => (
      <>
        {link(student)} asks for a second look at {question}
      </>
    )),
    ...students
      .filter(({ stuckOn }) => stuckOn.length > 0)
      .map(({ id, stuckOn }) => (
        <>
          {link(id)} is stuck on {stuckOn.map(({ question, checks }) => `${question} (${checks} Checks)`).join(', ')}
        </>
      )),
  ];
  return (
    <section>
      <h2>Needs you</h2>
      <ul class="card plain-list needs-you">
        {items.length === 0 && <li class="quiet">Nobody is stuck, and nothing waits for you.</li>}
        {items.map((item) => (
          <li>{item}</li>
        ))}
      </ul>
    </section>
  );
}

function Actions({ at, overview, onChange }: ClassProps & { onChange(): void }): VNode {
  const { release, outdated, isRegrading, keepsHigher, changes } = overview;
  const last = changes.find(({ kind }) => kind === 'regrade' || kind === 'regraded');
  const sendRelease = ({ handMarks, hiddenTests, why }: Record<string, string>): Promise<unknown> =>
    request('PUT', pathOf(...at, 'release'), { handMarks: Boolean(handMarks), hiddenTests: Boolean(hiddenTests), why });
  const released = [release.handMarks && 'marks given by hand', release.hiddenTests && 'hidden tests'].filter(Boolean);
  return (
    <section>
      <h2>For the whole class</h2>
      {isLive(at) && (
        <Panel title={`Release: ${released.join(' and ') || 'nothing yet'}`}>
          <ChangeForm action="Save the release" send={sendRelease} onSent={onChange}>
            <label class="choice">
              <input type="checkbox" name="handMarks" defaultChecked={release.handMarks} /> Students see the marks given
              by hand, with their comments.
            </label>
            <label class="choice">
              <input type="checkbox" name="hiddenTests" defaultChecked={release.hiddenTests} /> Students see the hidden
              tests that they fail, even those who can still press Check.
            </label>
          </ChangeForm>
        </Panel>
      )}
      <Panel title="Regrade">
        <p>
          {isLive(at)
            ? 'This marks the attempts at each changed question again. A mark can rise or fall.'
            : 'This runs seedmark grade again, so that the reports and exports have all that staff have stored here.'}
        </p>
        <ChangeForm
          action="Start the regrade"
          send={({ keepHigher, why }) =>
            request('POST', pathOf(...at, 'regrade'), { keepHigher: Boolean(keepHigher), why })
          }
          onSent={onChange}
        >
          <label class="choice">
            <input type="checkbox" name="keepHigher" defaultChecked={keepsHigher} /> Keep higher marks, so that no
            change to a question lowers one.
          </label>
        </ChangeForm>
      </Panel>
      <div role="status">
        {isRegrading && <p class="waiting">A regrade is running.</p>}
        {!isRegrading && outdated > 0 && (
          <p class="callout partly">
            The marks of {counted(outdated, 'student')} may be out of date. Regrade to renew them.
          </p>
        )}
        {!isRegrading && last?.kind === 'regraded' && <p class="quiet message">The last regrade: {last.outcome}</p>}
      </div>
    </section>
  );
}

function StudentTable({ at, overview }: ClassProps): VNode {
  const { students, questions, maxMark } = overview;
  const [query, setQuery] = useState('');
  const words = query.split(/\s+/).map(searchText);
  const found = students.filter((student) => words.every((word) => searchText(nameOf(student)).includes(word)));
  const rowOf = (student: StudentRow): VNode => (
    <tr key={student.id}>
      <th scope="row">
        <a href={hrefTo(...at, 'students', student.id)}>{nameOf(student)}</a>
      </th>
      <td class="number">{markText(student.mark, maxMark)}</td>
      {student.questions.map((question) =>
        isLive(at) && question.status === 'missing' && question.mark === 0 ? (
          <td key={question.id} />
        ) : (
          <td key={question.id} class={`mark ${toneOf(question)}`} title={statusText(question)}>
            {question.mark ?? '–'}
          </td>
        ),
      )}
      {isLive(at) && (
        <td class="quiet when">{student.lastActive ? showTime(student.lastActive, overview) : 'Has not begun'}</td>
      )}
    </tr>
  );
  return (
    <section>
      <h2>Students</h2>
      <p class="row">
        <label>
          Search{' '}
          <input
            type="search"
            placeholder="Id or name"
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
        </label>
        <span class="quiet" role="status">
          Showing {Math.min(found.length, MOST_ROWS)} of {students.length}
        </span>
      </p>
      <div class="card class-table" role="region" aria-label="Marks of each student" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Student</th>
              <th scope="col" class="number">
                Total
              </th>
              {questions.map((id) => (
                <th scope="col" class="mark" key={id}>
                  <span>{id}</span>
                </th>
              ))}
              {isLive(at) && <th scope="col">Last active</th>}
            </tr>
          </thead>
          <tbody>{found.slice(0, MOST_ROWS).map(rowOf)}</tbody>
        </table>
      </div>
    </section>
  );
}
