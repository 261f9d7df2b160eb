// Where things lie in a course.
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

export const cacheFolder = (course: string): string => join(course, '.seedmark', 'cache');
export const reportsFolder = (course: string, assignment: string): string => join(course, 'reports', assignment);
export const submissionsFolder = (course: string, assignment: string): string =>
  join(course, 'submissions', assignment);

/** A path as results and messages give it: relative to the course where it lies in it, so that the course can move. */
export function pathInCourse(course: string, path: string): string {
  const inside = relative(course, path);
  const outside = inside.split(sep)[0] === '..' || isAbsolute(inside);
  return outside ? resolve(path) : inside.replaceAll(sep, '/') || '.';
}
