import { zipOf, type ArchivedFile } from '../../files/write-zip.js';
import type { Results, StudentResult } from '../../model/results.js';
import { describeStudent } from '../../intake/roster/roster-match.js';
import { studentView } from '../../model/student-view.js';
import { studentPage } from '../student-page.js';
import { listing, type Exported } from './exported.js';

const MOODLE_FOLDER = /_\d+_assignsubmission_[a-z]+_?$/;

/** Zips each student's page under the folder name from Moodle's download, by which Moodle finds its owner. */
export async function feedbackZip(results: Results, students: StudentResult[]): Promise<Exported> {
  const isFromMoodle = ({ origin = '' }: StudentResult): boolean => MOODLE_FOLDER.test(origin);
  const taken = new Set<string>();
  const pages: ArchivedFile[] = [];
  for (const student of students) {
    let folder = folderName((isFromMoodle(student) && student.origin) || student.id);
    while (taken.has(folder.toLowerCase())) folder += '_';
    taken.add(folder.toLowerCase());
    pages.push([`${folder}/feedback.html`, await studentPage(studentView(results, student))]);
  }
  const others = students.filter((student) => !isFromMoodle(student)).map(describeStudent);
  const notices =
    others.length === students.length
      ? [
          "The folders are named by id. Moodle takes this zip only where the class was marked from Moodle's own download.",
        ]
      : listing('Moodle will pass over the pages of those who are not in its download', others);
  return { content: await zipOf(pages), notices };
}

function folderName(text: string): string {
  return text.replace(/[\p{Cc}/\\:]|^\.|^$/gu, '_');
}
