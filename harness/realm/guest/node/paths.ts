/** Where code seems to run. It is the same on every machine, and exists on none. */
export const WORKING_FOLDER = '/submission';

/** The path that a `file:` URL names. Any other text is returned as it is. */
export function pathOfFileUrl(url: string): string {
  return url.startsWith('file://') ? decodeURIComponent(url.replace(/^file:\/\/(localhost)?|[?#].*/g, '')) : url;
}
