// A run reads the submissions and the roster that the last run read, unless it is given others.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Results } from '../../model/results.js';
import { pathInCourse, submissionsFolder } from '../locations.js';
import type { GradeOptions } from '../options.js';
import { SITE_FOLDER } from './site-records.js';

/** The paths are as `pathInCourse` gives them. `roster` is null after `--no-roster`. */
export type Sources = Pick<Results['run'], 'submissions' | 'roster'>;

/** The sources that the options name, and otherwise the `usual` ones. */
export function givenSources(course: string, options: GradeOptions, usual: Sources): Sources {
  const given = (path?: string): string | undefined => path && pathInCourse(course, path);
  return {
    submissions: given(options.submissions) ?? usual.submissions,
    roster: options.noRoster ? null : (given(options.roster) ?? usual.roster),
  };
}

/** Where the class is read. What is given with `--student` is about that student, and does not change it. */
export function classSources(course: string, name: string, options: GradeOptions, last?: Results): Sources {
  if (options.site) return { submissions: SITE_FOLDER };
  const folder = submissionsFolder(course, name);
  const { submissions = pathInCourse(course, folder), roster } = last?.run ?? {};
  const given = givenSources(course, options, { submissions, roster });
  if (options.student === undefined) return given;
  if (last) return { submissions, roster };
  return existsSync(folder) ? { ...given, submissions } : given;
}

/** A source's path as it is opened and shown: from the current folder, if it lies in that. */
export function pathFromHere(course: string, source: string): string {
  return pathInCourse('.', resolve(course, source));
}
