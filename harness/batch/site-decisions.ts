// Joins what staff have decided on the site with the rows of the overrides file.
import { shortDigestOf } from '../files/digest.js';
import { roundMark } from '../model/results.js';
import { counted } from '../model/show.js';
import { showTime } from '../model/time.js';
import { combineRows, type Override, type Overrides } from '../policy/overrides.js';
import type { ReadOverrides } from './overrides.js';

const MOST_DISAGREEMENTS = 20;

function disagreement(student: string, written: Override, decided: Override): string[] {
  const both = `The overrides file and the site disagree about ${student}.`;
  if (written.due && decided.due && Date.parse(written.due) !== Date.parse(decided.due)) {
    const [inFile, onSite] = [written.due, decided.due].map((due) => showTime(due));
    return [`${both} The due time is ${inFile} in the file, and ${onSite} on the site. The later one counts.`];
  }
  if (written.question !== decided.question || written.mark === undefined || decided.mark === undefined) return [];
  const [inFile, onSite] = [written.mark, decided.mark].map(roundMark);
  const what = decided.question === undefined ? 'The total' : `The mark for ${decided.question}`;
  return inFile === onSite
    ? []
    : [`${both} ${what} is ${inFile} in the file, and ${onSite} on the site, which counts.`];
}

export function disagreements(written: Overrides, decided: Overrides): string[] {
  const all = [...decided].flatMap(([student, rows]) =>
    rows.flatMap((row) => (written.get(student) ?? []).flatMap((other) => disagreement(student, other, row))),
  );
  const more = all.splice(MOST_DISAGREEMENTS).length;
  return more > 0 ? [...all, `The overrides file and the site disagree in ${counted(more, 'more place')}.`] : all;
}

export function withDecisions(file: ReadOverrides, site: ReadOverrides | undefined): ReadOverrides {
  if (!site) return file;
  const overrides = new Map(file.overrides);
  for (const [student, rows] of site.overrides)
    overrides.set(student, combineRows([...(overrides.get(student) ?? []), ...rows]));
  return { overrides, notices: [...file.notices, ...site.notices, ...disagreements(file.overrides, site.overrides)] };
}

export function decisionsDigest(rows: Override[] = []): string | undefined {
  return rows.length > 0 ? shortDigestOf(rows, 16) : undefined;
}
