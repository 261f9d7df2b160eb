import type { Assignment } from '../model/spec.js';
import type { AssignmentJson } from './spec-json.js';
import type { JsonNode } from './json-node.js';
import { quote } from './wording.js';

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?$/;
const TIME_EXAMPLE = '"2030-03-01T17:00:00+13:00"';

/** The settings that change a mark after the tests have given it. */
export function readPolicy(
  settings: JsonNode<AssignmentJson>,
): Pick<Assignment, 'due' | 'late' | 'penalties' | 'disputes'> {
  const [due, penalties] = [settings.optional('due'), settings.optional('penalties')];
  const { late, disputes } = settings.value;
  if (late && !due && settings.isWhole)
    settings.at('late').report(`"late" needs a "due" time, such as ${TIME_EXAMPLE}.`);
  return {
    due: due && readDue(due),
    late: late && { percentPerDay: 0, graceMinutes: 0, ...late },
    penalties: penalties && readPenalties(penalties),
    disputes,
  };
}

function readDue(spot: JsonNode<string>): string {
  const [, day, time, zone] = ISO_TIME.exec(spot.value.trim().toUpperCase()) ?? [];
  const offset = zone?.replace(/^(...):?(..)?$/, (_, hours: string, minutes = '00') => `${hours}:${minutes}`);
  const due = `${day}T${time}${offset}`;
  if (!day) {
    spot.report(`"due" must be an ISO time with its zone, such as ${TIME_EXAMPLE}, but it is ${quote(spot.value)}.`);
  } else if (!zone) {
    spot.report(`"due" has no time zone. Add your offset, as in "${day}T${time}+13:00", or Z for UTC.`);
  } else if (Number.isNaN(Date.parse(due)) || !new Date(day).toISOString().startsWith(day)) {
    spot.report(`There is no such time as ${quote(spot.value)}. The order is year, month, day, as in ${TIME_EXAMPLE}.`);
  }
  return due;
}

/** The regime in its plain form: percentages between commas, and perhaps "..." to go on by the last step. */
function readPenalties(spot: JsonNode<string>): string {
  const text = spot.value.trim();
  const listed = text.replace(/[,\s]*(\.\.\.|…)$/, '');
  const goesOn = listed !== text;
  const words = listed.split(/\s*,\s*|\s+(?![\s%])/);
  const percents = words.map((word) => (/^\d+(\.\d+)?\s*%?$/.test(word) ? parseFloat(word) : NaN));
  const [beforeLast = Infinity, last = -Infinity] = percents.slice(-2);
  if (!percents.every((percent) => percent <= 100)) {
    spot.report(`"penalties" must be percentages from 0 to 100, such as "10, 20, ...", but it is ${quote(text)}.`);
  } else if (goesOn && last <= beforeLast) {
    spot.report('The "..." in "penalties" must follow two rising percentages, as in "10, 20, ...".');
  }
  return [...percents, ...(goesOn ? ['...'] : [])].join(', ');
}
