/** The path that a `file:` URL names. Any other text is returned as it is. */
export function pathOfFileUrl(url: string): string {
  return url.startsWith('file://') ? decodeURIComponent(url.replace(/^file:\/\/(localhost)?|[?#].*/g, '')) : url;
}
