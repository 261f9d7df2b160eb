// Keeps a login's secret while the frame visits the platform. It shows that a launch ends in the browser that began it.
// Browsers differ in what they allow a frame, so it goes to session storage, to a partitioned cookie and to the platform.
import type { PlatformStorage } from '../../lti/api.js';
import { SITE_LIMITS } from '../../limits.js';
import { withStorage } from '../storage.js';

const REPLY_WAIT_MS = 5_000;

interface Reply {
  subject?: string;
  message_id?: string;
  value?: string;
  error?: unknown;
}

/** With this prefix, a neighbouring host cannot set the cookie. */
const keyOf = (state: string): string => `__Host-seedmark-login-${state}`;

function setCookie(key: string, value: string, lifetimeMs: number): void {
  document.cookie = `${key}=${value}; Max-Age=${lifetimeMs / 1000}; Path=/; Secure; SameSite=None; Partitioned`;
}

function keptInBrowser(key: string): string | undefined {
  const cookie = document.cookie.split('; ').find((pair) => pair.startsWith(`${key}=`));
  return withStorage('sessionStorage', (storage) => storage.getItem(key)) ?? cookie?.slice(key.length + 1);
}

/** Sends one message of LTI's platform storage. It gives undefined if the platform refuses or does not reply. */
function ask({ frame, origin }: PlatformStorage, subject: string, fields: object): Promise<Reply | undefined> {
  const id = crypto.randomUUID();
  return new Promise<Reply | undefined>((resolve) => {
    addEventListener('message', ({ origin: sender, data }: MessageEvent<Reply | null>) => {
      if (sender === origin && data?.message_id === id && data.subject === `${subject}.response`)
        resolve(data.error ? undefined : data);
    });
    setTimeout(resolve, REPLY_WAIT_MS);
    const target = frame === '_parent' ? parent : (parent.frames as unknown as Record<string, Window>)[frame]!;
    target.postMessage({ subject, message_id: id, ...fields }, origin);
  }).catch(() => undefined);
}

/** Gives false if neither the browser nor the platform will keep it. */
export async function keepSecret(state: string, secret: string, platform?: PlatformStorage): Promise<boolean> {
  const key = keyOf(state);
  const atPlatform = platform && ask(platform, 'lti.put_data', { key, value: secret });
  withStorage('sessionStorage', (storage) => storage.setItem(key, secret));
  setCookie(key, secret, SITE_LIMITS.lti.loginMs);
  return keptInBrowser(key) === secret || (await atPlatform) !== undefined;
}

export async function takeSecret(state: string, platform?: PlatformStorage): Promise<string | undefined> {
  const key = keyOf(state);
  const own = keptInBrowser(key);
  withStorage('sessionStorage', (storage) => storage.removeItem(key));
  setCookie(key, '', 0);
  return own ?? (platform && (await ask(platform, 'lti.get_data', { key }))?.value);
}
