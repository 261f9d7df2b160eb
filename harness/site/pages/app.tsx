// The frame of every page. It finds out who is signed in, and chooses the page from the address.
import type { VNode } from 'preact';
import { Loaded, useLoaded } from './loading.js';
import { PageTitle } from './page-title.js';
import { hrefTo } from './router.js';

interface Me {
  id: string;
  name?: string;
  isStaff: boolean;
  course?: string;
}

export function App(): VNode {
  const me = useLoaded<Me>('me');
  return (
    <>
      <header class="bar-top">
        <a class="brand" href={hrefTo()}>
          {me.data?.course ?? 'Seedmark'}
        </a>
        {me.data && <bdi class="quiet">{me.data.name ?? me.data.id}</bdi>}
      </header>
      <main>
        {me.error?.status === 401 ? (
          <SignedOut />
        ) : (
          <Loaded from={me}>{() => <PageTitle>Assignments</PageTitle>}</Loaded>
        )}
      </main>
    </>
  );
}

function SignedOut(): VNode {
  return (
    <div class="narrow">
      <PageTitle>You are not signed in</PageTitle>
      <p>Open the personal link that your instructor gave you. If it no longer works, ask for a new one.</p>
    </div>
  );
}
