import { isCodeFile } from './submission.js';

const TYPES = new Map([
  ['html', 'text/html'],
  ['htm', 'text/html'],
  ['css', 'text/css'],
  ['svg', 'image/svg+xml'],
  ['json', 'application/json'],
  ['xml', 'application/xml'],
]);

/** The media type with which a page's text file is served. */
export function mediaTypeOf(path: string): string {
  if (isCodeFile(path)) return 'text/javascript';
  return TYPES.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase()) ?? 'text/plain';
}
