// The frame of every page. It finds out who is signed in, and chooses the page from the address.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../model/problem.js';
import type { Me } from '../api.js';
import { actAs, signIn, signOut } from './api.js';
import { Loaded, useLoaded, Waiting } from './loading.js';
import { ltiStep, OPEN_AGAIN } from './lti/launch-session.js';
import { FailedScores, PlatformsPage } from './lti/platforms-page.js';
import { PageTitle } from './page-title.js';
import { hrefTo, useRoute } from './router.js';
import { CourseProblems, StaffPages } from './staff/staff-pages.js';
import { AssignmentList } from './student/assignment-list.js';
import { AssignmentPage } from './student/assignment-page.js';

export function App(): VNode {
  const route = useRoute();
  return route[0] === 'sign-in' && !ltiStep ? (
    <SigningIn key={route[1]} token={route[1] ?? ''} />
  ) : (
    <SignedIn route={route} />
  );
}

function SignedIn({ route }: { route: string[] }): VNode {
  const me = useLoaded<Me>('me');
  if (me.error?.status === 401)
    return (
      <NotSignedIn
        why={
          ltiStep
            ? OPEN_AGAIN
            : 'Open the personal link that your instructor gave you, or open Seedmark from your course.'
        }
      />
    );
  if (me.data) actAs(me.data.id);
  return (
    <>
      <TopBar me={me.data} section={route[0]} />
      <main>
        {me.data?.role === 'staff' && <CourseProblems />}
        {me.data?.role === 'staff' && route[0] !== 'platforms' && <FailedScores />}
        <Loaded from={me}>{(person) => pageAt(route, person)}</Loaded>
      </main>
    </>
  );
}

function pageAt(route: string[], me: Me): VNode {
  const [section, assignment, question] = route;
  if (section === 'staff' && me.role === 'staff') return <StaffPages route={route} />;
  if (section === 'platforms' && me.role === 'staff') return <PlatformsPage />;
  if (section === 'assignments' && assignment)
    return <AssignmentPage person={me.id} id={assignment} question={question} />;
  return <AssignmentList />;
}

function TopBar({ me, section }: { me?: Me; section?: string }): VNode {
  const [error, setError] = useState<string>();
  // Loading the page again drops all that it holds of this person's work.
  const leave = (): void =>
    void signOut().then(
      () => location.reload(),
      (failure) => setError(messageOf(failure)),
    );
  return (
    <header class="bar-top">
      <a class="brand" href={hrefTo()}>
        {me?.course ?? 'Seedmark'}
      </a>
      {me?.role === 'staff' && (
        <nav aria-label="Site">
          <a href={hrefTo('staff')} aria-current={section === 'staff' || undefined}>
            Classes
          </a>
          <a href={hrefTo('platforms')} aria-current={section === 'platforms' || undefined}>
            Platforms
          </a>
          <a href={hrefTo()} aria-current={(section !== 'staff' && section !== 'platforms') || undefined}>
            Try as a student
          </a>
        </nav>
      )}
      {me && (
        <div class="row">
          <bdi class="quiet">{me.name ?? me.id}</bdi>
          {!ltiStep && (
            <button class="plain" onClick={leave}>
              Sign out
            </button>
          )}
          {error && <span role="alert">{error}</span>}
        </div>
      )}
    </header>
  );
}

/** The Back button must not lead to the token, and the page must hold nothing of whoever was signed in before. */
function startAfresh(): void {
  history.replaceState(null, '', hrefTo());
  location.reload();
}

function SigningIn({ token }: { token: string }): VNode {
  const [error, setError] = useState<string>();
  useEffect(() => {
    signIn(token).then(startAfresh, (failure) => setError(messageOf(failure)));
  }, []);
  if (error) return <NotSignedIn why={error} />;
  return (
    <main>
      <Waiting>Signing you in…</Waiting>
    </main>
  );
}

function NotSignedIn({ why }: { why: string }): VNode {
  return (
    <>
      <TopBar />
      <main>
        <div class="narrow">
          <PageTitle>You are not signed in</PageTitle>
          <p>{why}</p>
        </div>
      </main>
    </>
  );
}
