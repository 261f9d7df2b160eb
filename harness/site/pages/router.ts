// A page's address is in the hash, such as `#/assignments/lab-1`, so the server has only one page to serve.
import { useEffect, useState } from 'preact/hooks';
import { pathOf } from './api.js';

export function hrefTo(...parts: (string | number)[]): string {
  return `#/${pathOf(...parts)}`;
}

function currentRoute(): string[] {
  try {
    return location.hash.split('/').slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    // The address was cut in the middle of an escape.
    return [];
  }
}

/** The parts of the current address. */
export function useRoute(): string[] {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
