// Chooses a staff page from the address. The first of them lists the classes.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../model/problem.js';
import { counted } from '../../../model/show.js';
import type { Source, StaffAssignment } from '../../staff/api.js';
import { download } from '../api.js';
import { Loaded, useLoaded } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { ClassPage } from './class-page.js';
import { MarkingPage } from './marking-page.js';
import { Alert, type ClassAddress, usePolling } from './parts.js';
import { StudentPage } from './student-page.js';

const POLL_MS = 10_000;

export function StaffPages({ route }: { route: string[] }): VNode {
  const [, assignment, source, section, id, , student] = route;
  if (!assignment || !source) return <ClassList />;
  const at: ClassAddress = ['staff', assignment, source];
  const key = route.slice(0, 5).join('/');
  if (section === 'students' && id) return <StudentPage key={key} at={at} id={id} />;
  if (section === 'marking' && id) return <MarkingPage key={key} at={at} question={id} student={student} />;
  return <ClassPage key={key} at={at} />;
}

/** What is wrong in the course's files. It stands above every page that staff open. */
export function CourseProblems(): VNode {
  const problems = useLoaded<{ message: string }[]>('problems');
  usePolling(problems.reload, POLL_MS);
  return (
    <>
      {problems.data?.map(({ message }) => (
        <Alert key={message}>{message}</Alert>
      ))}
    </>
  );
}

function ClassList(): VNode {
  const assignments = useLoaded<StaffAssignment[]>('staff');
  usePolling(assignments.reload, POLL_MS);
  return (
    <div class="narrow">
      <PageTitle>Classes</PageTitle>
      <Loaded from={assignments}>
        {(all) => (
          <>
            <ul class="card plain-list">{all.map(classesOf)}</ul>
            <GradebookButtons hasChoice={all.some(({ answered, hasDownload }) => answered > 0 && hasDownload)} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function classesOf({ id, title, answered, hasDownload, openAppeals }: StaffAssignment): VNode {
  return (
    <li key={id}>
      <h2>{title}</h2>
      <p class="row">
        <a href={hrefTo('staff', id, 'site')}>On the site</a>
        <span class="quiet">{counted(answered, 'student')} answered</span>
        {openAppeals > 0 && <span class="badge partly">{counted(openAppeals, 'appeal')} to answer</span>}
      </p>
      {hasDownload && (
        <p class="row">
          <a href={hrefTo('staff', id, 'download')}>From the download</a>
          <span class="quiet">as seedmark grade marked it</span>
        </p>
      )}
    </li>
  );
}

/** `hasChoice` says that some assignment has a class of each kind. */
function GradebookButtons({ hasChoice }: { hasChoice: boolean }): VNode {
  const [error, setError] = useState<string>();
  const button = (preferred: Source, text: string): VNode => (
    <button
      onClick={() =>
        void download(`staff/gradebook.csv?prefer=${preferred}`, 'gradebook.csv').then(
          () => setError(undefined),
          (failure) => setError(messageOf(failure)),
        )
      }
    >
      {text}
    </button>
  );
  return (
    <section>
      <h2>Gradebook</h2>
      {hasChoice && <p>An assignment has work both on the site and from a download. Choose which of them counts.</p>}
      <div class="row">
        {button('site', hasChoice ? 'Get the gradebook, by the site' : 'Download the gradebook')}
        {hasChoice && button('download', 'Get the gradebook, by the download')}
      </div>
      <Alert>{error}</Alert>
    </section>
  );
}
