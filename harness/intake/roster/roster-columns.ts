import { foldLetters } from './roster-names.js';

export type Role = 'id' | 'participant' | 'login' | 'name' | 'firstName' | 'lastName' | 'time' | 'repository';

/** Headers by their letters alone, as the platforms and people write them. */
const HEADERS: Record<Role, RegExp> = {
  id: /^((student|user|sisuser|sis|orgdefined|canvas|canvasuser|integration)?id(number)?|sid|student(number|no)|matrikelnummer|idnummer)$/,
  participant: /^identifi(er|ant|cador)$/,
  login:
    /^((sis)?login(id)?|user(name)?|netid|(student)?e?mail(address|adresse)?|(github|gitlab)(username|login|id)?|benutzername|anmeldename)$/,
  name: /^(student|(student|full|display|sortable)?name|vollstandigername|nomcomplet|nombrecompleto)$/,
  firstName: /^(first(name)?|givennames?|forename|vorname|prenom|nombre)$/,
  lastName: /^(last(name)?|surname|familyname|nachname|nom(defamille)?|apellidos?)$/,
  time: /^(handedin(at)?|(timeof)?handin(time)?|submitted(at|on)?|submission(time|date)|(date|time)submitted|lastmodifiedsubmission|time(stamp)?)$/,
  repository: /^(student|github|gitlab)?repo(sitory)?(url)?$/,
};

/** Moodle's worksheet names each row so, in the site's language: `Participant 12`, `Teilnehmer/in12`. */
export function participantId(cell: string): string | undefined {
  return /^\p{L}\D*(\d+)$/u.exec(cell)?.[1];
}

export function roleOf(header: string): Role | undefined {
  const letters = foldLetters(header);
  return (Object.keys(HEADERS) as Role[]).find((role) => HEADERS[role].test(letters));
}

/** In every language, Moodle's worksheet has a header like "Last modified (grade)" that names its grade column. */
export function worksheetGradeColumn(header: string[]): number | undefined {
  const named = header.flatMap((cell) => /[(（](.+)[)）]$/.exec(cell)?.[1] ?? []).map(foldLetters);
  const column = header.findIndex((cell) => cell !== '' && named.includes(foldLetters(cell)));
  return column > 0 ? column : undefined;
}

export function namesPeople(cells: string[]): boolean {
  const isPersonal = (role: Role | undefined): boolean =>
    role !== undefined && role !== 'time' && role !== 'repository';
  return cells.map(roleOf).some(isPersonal) || worksheetGradeColumn(cells) !== undefined;
}
