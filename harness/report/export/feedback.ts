import { zipOf, type ArchivedFile } from '../../files/write-zip.js';
import { describeStudent } from '../../intake/roster/roster-match.js';
import { foldLetters } from '../../intake/roster/roster-names.js';
import { groupBy } from '../../model/group-by.js';
import type { Results, StudentResult } from '../../model/results.js';
import { studentView, type StudentView } from '../../model/student-view.js';
import { studentPage } from '../student-page.js';
import { listing, type Exported } from './exported.js';

const MOODLE_FOLDER = /^(.*)_\d+_assignsubmission_[a-z]+_?$/s;

const ORDER =
  'Upload the worksheet first. Moodle counts feedback files as a change of the grade, and then skips that row of a ' +
  'worksheet that was downloaded earlier.';
const TEAM_RISK =
  "Older versions of Moodle read a team's number as a participant's, and give its page to the wrong student. " +
  'Check the names that Moodle lists before you confirm the upload';

/** Zips each student's page under the folder name from Moodle's download, by which Moodle finds its owner. */
export async function feedbackZip(results: Results, students: StudentResult[]): Promise<Exported> {
  const teams = groupBy(results.students.filter(isInTeamFolder), ({ origin }) => origin);
  const chosenTeams = new Set(students.filter(isInTeamFolder).map(({ origin }) => origin));
  const singles = students.filter((student) => !isInTeamFolder(student));
  const views: [folder: string, view: StudentView][] = [
    ...[...chosenTeams].map((origin): [string, StudentView] => [origin!, teamView(results, teams.get(origin)!)]),
    ...singles.map((one): [string, StudentView] => [ownFolder(one) ?? one.id, studentView(results, one)]),
  ];
  const taken = new Set<string>();
  const pages: ArchivedFile[] = [];
  for (const [name, view] of views) {
    let folder = name.replace(/[\p{Cc}/\\:]|^\.|^$/gu, '_');
    while (taken.has(folder.toLowerCase())) folder += '_';
    taken.add(folder.toLowerCase());
    pages.push([`${folder}/feedback.html`, await studentPage(view)]);
  }

  const others = singles.filter((student) => !ownFolder(student)).map(describeStudent);
  const teamNames = [...chosenTeams].map((origin) => teams.get(origin)![0].group!);
  // Only a roster tells a team's folder from a student's.
  const mayBeTeams = !results.run.roster && teamNames.length === 0;
  const notices =
    others.length === students.length
      ? [
          "The folders are named by id. Moodle takes this zip only where the class was marked from Moodle's own download.",
        ]
      : [
          ...listing('Moodle will pass over the pages of those who are not in its download', others),
          ...listing(`Each team has one page. ${TEAM_RISK}. The teams`, teamNames),
          ...(mayBeTeams ? [`Did the class hand in as teams? ${TEAM_RISK}.`] : []),
          ORDER,
        ];
  return { content: await zipOf(pages), notices };
}

function isInTeamFolder({ origin = '', group }: StudentResult): boolean {
  const [, name] = MOODLE_FOLDER.exec(origin) ?? [];
  return name !== undefined && group !== undefined && foldLetters(name) === foldLetters(group);
}

/** Work that a partner handed in came from the partner's folder. */
function ownFolder({ origin = '', handedInAs }: StudentResult): string | undefined {
  return MOODLE_FOLDER.test(origin) && handedInAs === undefined ? origin : undefined;
}

/** Every member can read a team's page. So where their adjustments differ, it shows only what the tests gave. */
function teamView(results: Results, [first, ...others]: [StudentResult, ...StudentResult[]]): StudentView {
  const view = { ...studentView(results, first), id: first.group!, name: undefined, due: results.due };
  if (others.every(({ adjustments }) => JSON.stringify(adjustments) === JSON.stringify(first.adjustments))) return view;
  return {
    ...view,
    mark: view.rawMark,
    adjustments: [],
    intakeNotes: [...view.intakeNotes, 'These marks are what the tests gave. Your own grade in Moodle may differ.'],
    questions: view.questions.map((one) => (one.rawMark === undefined ? one : { ...one, mark: one.rawMark })),
  };
}
