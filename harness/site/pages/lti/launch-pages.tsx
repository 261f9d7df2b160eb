// The pages that a platform opens: the steps of a launch, the choice of an assignment, and the end of a registration.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../model/problem.js';
import type { DeepLinkForm, LaunchOutcome, LtiStep } from '../../lti/api.js';
import { postToLti } from '../api.js';
import { App } from '../app.js';
import { Waiting } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { Alert } from '../staff/parts.js';
import { keepToken } from './launch-session.js';
import { keepSecret, takeSecret } from './login-secret.js';

type Step<Name> = Extract<LtiStep, { step: Name }>;

export function LaunchPages({ at }: { at: LtiStep }): VNode {
  switch (at.step) {
    case 'login':
      return <Login {...at} />;
    case 'launch':
      return <Launch {...at} />;
    case 'app':
      return <App />;
    case 'registered':
      return <Registered />;
    case 'problem':
      return <Problem message={at.message} />;
  }
}

function Notice({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <main>
      <div class="narrow">
        <PageTitle>{title}</PageTitle>
        {children}
      </div>
    </main>
  );
}

function Problem({ message }: { message: string }): VNode {
  return (
    <Notice title="Seedmark cannot be opened">
      <Alert>{message}</Alert>
    </Notice>
  );
}

function SigningIn(): VNode {
  return (
    <main>
      <Waiting>Signing you in…</Waiting>
    </main>
  );
}

function Login({ state, secret, storage, next, again }: Step<'login'>): VNode {
  const [isBlocked, setBlocked] = useState(false);
  useEffect(() => {
    void keepSecret(state, secret, storage).then((isKept) => (isKept ? location.replace(next) : setBlocked(true)));
  }, []);
  if (!isBlocked) return <SigningIn />;
  if (parent === window)
    return <Problem message="Your browser lets this site store nothing. Allow its cookies, and try again." />;
  return (
    <Notice title="Seedmark needs its own window">
      <p>Your browser does not let Seedmark sign you in inside this page.</p>
      <a class="button primary" href={again} target="_blank">
        Open Seedmark in a new window
      </a>
    </Notice>
  );
}

function Launch({ state, idToken, storage }: Step<'launch'>): VNode {
  const [outcome, setOutcome] = useState<LaunchOutcome>();
  const [error, setError] = useState<string>();
  async function finish(): Promise<void> {
    const secret = (await takeSecret(state, storage)) ?? '';
    const reply = await postToLti<LaunchOutcome>('session', { state, secret, idToken });
    if (reply.kind === 'signed-in') {
      keepToken(reply.token);
      history.replaceState(null, '', `/lti/app${hrefTo(...reply.route)}`);
    }
    setOutcome(reply);
  }
  useEffect(() => void finish().catch((failure) => setError(messageOf(failure))), []);

  if (error) return <Problem message={error} />;
  if (!outcome) return <SigningIn />;
  if (outcome.kind === 'signed-in') return <App />;
  if (outcome.kind === 'pick') return <Picker {...outcome} />;
  return (
    <Notice title="Connect this course">
      <p>
        This course is not connected to {outcome.site} yet. Sign in there with a staff link, open <b>Platforms</b>, and
        enter this code. Then open Seedmark here again.
      </p>
      <p class="total-mark">
        <strong>{outcome.code}</strong>
      </p>
    </Notice>
  );
}

function Picker({ ticket, assignments }: Extract<LaunchOutcome, { kind: 'pick' }>): VNode {
  const [answer, setAnswer] = useState<DeepLinkForm>();
  const [error, setError] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.submit(), [answer]);
  const choose = (assignment: string): void =>
    void postToLti<DeepLinkForm>('choice', { ticket, assignment }).then(setAnswer, (failure) =>
      setError(messageOf(failure)),
    );
  return (
    <Notice title="Choose an assignment">
      {answer ? (
        <form ref={form} method="post" action={answer.action}>
          <input type="hidden" name="JWT" value={answer.jwt} />
          <Waiting>Adding it to the course…</Waiting>
        </form>
      ) : (
        <>
          <Alert>{error}</Alert>
          <ul class="card plain-list">
            {assignments.map(({ id, title }) => (
              <li key={id}>
                <button onClick={() => choose(id)}>{title}</button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Notice>
  );
}

function Registered(): VNode {
  useEffect(() => ((opener as Window | null) ?? parent).postMessage({ subject: 'org.imsglobal.lti.close' }, '*'), []);
  return (
    <Notice title="Seedmark is registered">
      <p>Close this window, and turn the tool on in the platform.</p>
    </Notice>
  );
}
