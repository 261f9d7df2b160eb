// The staff's page about Canvas and Moodle: what is connected, and which marks have not arrived.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../model/show.js';
import type { CourseOverview, LtiOverview, Registration } from '../../lti/api.js';
import { pathOf, request } from '../api.js';
import { Loaded, useLoaded } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { Alert, ChangeForm, nameOf, Panel, usePolling } from '../staff/parts.js';

const POLL_MS = 10_000;

const REGISTRATION_LABELS: Record<keyof Registration, string> = {
  issuer: 'Issuer (platform ID)',
  clientId: 'Client ID',
  authUrl: 'Authentication address',
  tokenUrl: 'Access token address',
  keysUrl: 'Public keyset address',
};

interface Props {
  overview: LtiOverview;
  reload: () => void;
}

/** It stands above every page that staff open. */
export function FailedScores(): VNode | null {
  const { data: count, reload } = useLoaded<number>('lti/failures');
  usePolling(reload, POLL_MS);
  if (!count) return null;
  return (
    <Alert>
      The gradebook lacks {counted(count, 'mark')}. <a href={hrefTo('platforms')}>See why.</a>
    </Alert>
  );
}

export function PlatformsPage(): VNode {
  const loading = useLoaded<LtiOverview>('lti');
  const { reload } = loading;
  usePolling(reload, POLL_MS);
  return (
    <div class="narrow platforms">
      <PageTitle>Platforms</PageTitle>
      <Loaded from={loading}>
        {(overview) => (
          <>
            {overview.platforms.length === 0 && (
              <p>Register Canvas or Moodle here, and students can open this site from their course.</p>
            )}
            <PlatformList overview={overview} reload={reload} />
            {overview.platformStudents.length > 0 && overview.invitedOnly.length > 0 && (
              <InvitedOnly overview={overview} reload={reload} />
            )}
            {overview.mayManage ? (
              <SetUp overview={overview} reload={reload} />
            ) : (
              <p class="quiet">To change what is connected, sign in with one of the site's own staff links.</p>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

function PlatformList({ overview: { platforms, mayManage }, reload }: Props): VNode {
  const removal = (action: string, path: string): VNode | false =>
    mayManage && (
      <details>
        <summary>{action}…</summary>
        <ChangeForm action={action} withoutWhy send={() => request('DELETE', path)} onSent={reload}>
          <p>Launches and the sending of marks stop. The students' work stays on this site.</p>
        </ChangeForm>
      </details>
    );
  return (
    <>
      {platforms.map(({ id, issuer, clientId, courses }) => (
        <section key={id}>
          <h2>{issuer}</h2>
          <p class="quiet">
            Client ID {clientId}. {courses.length === 0 && 'No course is connected yet.'}
          </p>
          {courses.map((course) => (
            <section key={course.id}>
              <Course course={course} reload={reload} />
              {removal('Disconnect this course', pathOf('lti', 'courses', course.id))}
            </section>
          ))}
          {removal('Remove this platform', pathOf('lti', 'platforms', id))}
        </section>
      ))}
    </>
  );
}

function Course({ course, reload }: { course: CourseOverview; reload: () => void }): VNode {
  const { title, students, graded, rosterProblem, unsent } = course;
  return (
    <>
      <h3>{title}</h3>
      <p>
        It has {counted(students, 'student')}.{' '}
        {graded.length > 0
          ? `Its gradebook gets the marks of ${graded.join(', ')}.`
          : 'Its gradebook gets no marks yet.'}{' '}
        An assignment is added when someone first opens its link there.
      </p>
      <Alert>
        {rosterProblem && `The roster could not be read, so students appear only as they arrive. ${rosterProblem}`}
      </Alert>
      {unsent.length === 0 ? (
        graded.length > 0 && <p>Every mark has arrived.</p>
      ) : (
        <ChangeForm action="Try again now" withoutWhy send={() => request('POST', 'lti/retry')} onSent={reload}>
          <table>
            <caption>Marks that have not arrived</caption>
            <thead>
              <tr>
                {['Student', 'Assignment', 'Mark', 'Why'].map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {unsent.map(({ student, name, assignment, mark, problem }, at) => (
                <tr key={at}>
                  <td>{nameOf({ id: student, name })}</td>
                  <td>{assignment}</td>
                  <td>{mark ?? 'none'}</td>
                  <td class="message">{problem ?? 'It waits for its turn.'}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </ChangeForm>
      )}
    </>
  );
}

function InvitedOnly({ overview: { invitedOnly, platformStudents, mayManage }, reload }: Props): VNode {
  return (
    <section>
      <h2>Invited students whom no platform knows</h2>
      <p>The marks of these students reach no gradebook.</p>
      <ul>
        {invitedOnly.map((student) => (
          <li key={student.id}>
            {nameOf(student)}
            {student.likely && `, who may be ${student.likely} on the platform`}
          </li>
        ))}
      </ul>
      {mayManage && (
        <Panel title="Join two records of one student">
          <ChangeForm
            action="Join them"
            withoutWhy
            send={(fields) => request('POST', 'lti/joins', fields)}
            onSent={reload}
          >
            <p>The attempts of both then count as one student's. This cannot be undone.</p>
            <StudentChoice label="The invited student" name="invited" students={invitedOnly} />
            <StudentChoice label="The same student on the platform" name="launched" students={platformStudents} />
          </ChangeForm>
        </Panel>
      )}
    </section>
  );
}

function StudentChoice(props: { label: string; name: string; students: LtiOverview['platformStudents'] }): VNode {
  return (
    <label>
      {props.label}
      <select name={props.name} required>
        <option value="">Choose…</option>
        {props.students.map((student) => (
          <option key={student.id} value={student.id}>
            {nameOf(student)} {student.email}
          </option>
        ))}
      </select>
    </label>
  );
}

function SetUp({ overview, reload }: Props): VNode {
  const [address, setAddress] = useState<string>();
  const makeAddress = async (): Promise<void> =>
    setAddress((await request<{ address: string }>('POST', 'lti/registration')).address);
  return (
    <section>
      <h2>Set up</h2>
      <Panel title="Register a platform by one address">
        <ChangeForm action="Make a registration address" withoutWhy send={makeAddress} onSent={reload}>
          <p>
            Give the address to the platform's administrator, for dynamic registration. It works once, within 7 days.
          </p>
          {address && (
            <label>
              Registration address <input readOnly value={address} defaultValue={address} />
            </label>
          )}
        </ChangeForm>
      </Panel>
      <Panel title="Register a platform by hand">
        <p>The platform's administrator needs these, and then gives you the five values below.</p>
        <dl>
          {overview.toolSettings.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <pre>{value}</pre>
              </dd>
            </div>
          ))}
        </dl>
        <ChangeForm
          action="Register"
          withoutWhy
          send={(fields) => request('POST', 'lti/platforms', fields)}
          onSent={reload}
        >
          {Object.entries(REGISTRATION_LABELS).map(([name, label]) => (
            <label key={name}>
              {label} <input name={name} required />
            </label>
          ))}
        </ChangeForm>
      </Panel>
      <Panel title="Connect a course">
        <ChangeForm
          action="Connect"
          withoutWhy
          send={(fields) => request('POST', 'lti/courses', fields)}
          onSent={reload}
        >
          <p>
            Open Seedmark in the course as its instructor, and it shows a code. Every instructor and teaching assistant
            of that course becomes staff here, and can read the hidden tests. Enter only a code from your own course.
          </p>
          <label>
            Code <input name="code" required autocomplete="off" />
          </label>
        </ChangeForm>
      </Panel>
    </section>
  );
}
