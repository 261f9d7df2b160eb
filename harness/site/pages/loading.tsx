import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type ApiError, request } from './api.js';

export interface Loading<Data> {
  data?: Data;
  error?: ApiError;
  /** Asks again. The data that is there stays until the answer comes. */
  reload(): void;
}

/** Gets `path` from the API, and gets it again when the path changes. */
export function useLoaded<Data>(path: string): Loading<Data> {
  const [last, setLast] = useState<{ path?: string; data?: Data; error?: ApiError }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isWanted = true;
    request<Data>('GET', path).then(
      (data) => isWanted && setLast({ path, data }),
      (error: ApiError) => isWanted && setLast((before) => ({ ...(before.path === path && before), path, error })),
    );
    return () => void (isWanted = false);
  }, [path, round]);
  return { ...(last.path === path && last), reload: () => setRound((before) => before + 1) };
}

/** Shows `children` once there is data. Until then it shows that the page waits, or why the request failed. */
export function Loaded<Data>(props: { from: Loading<Data>; children: (data: Data) => ComponentChildren }): VNode {
  const { data, error, reload } = props.from;
  if (data !== undefined) return <>{props.children(data)}</>;
  if (!error) return <Waiting>Loading…</Waiting>;
  return (
    <div class="callout bad" role="alert">
      <p>{error.message}</p>
      <button onClick={reload}>Try again</button>
    </div>
  );
}

export function Waiting({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="waiting" role="status">
      {children}
    </p>
  );
}
