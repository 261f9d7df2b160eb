// The settings of assignment.json that change a mark after the tests have given it.
import { nearest } from '../model/nearest.js';
import type { Assignment } from '../model/spec.js';
import { inTimeZone, isTimeZone } from '../model/time.js';
import type { JsonNode } from './json-node.js';
import type { AssignmentJson } from './spec-json.js';
import { quote } from './wording.js';

export type PolicySettings = Pick<
  Assignment,
  'opens' | 'due' | 'timeZone' | 'late' | 'penalties' | 'groups' | 'disputes'
>;

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?$/;
const TIME_EXAMPLE = '"2030-03-01T17:00:00+13:00"';

export function readPolicy(settings: JsonNode<AssignmentJson>): PolicySettings {
  const [opens, due, zone, penalties] = (['opens', 'due', 'timeZone', 'penalties'] as const).map((key) =>
    settings.optional(key),
  );
  const timeZone = zone && readTimeZone(zone);
  const { late, groups, disputes } = settings.value;
  if (late && !due && settings.isWhole)
    settings.at('late').report(`"late" needs a "due" time, such as ${TIME_EXAMPLE}.`);
  const times = { opens: opens && readTime('opens', opens, timeZone), due: due && readTime('due', due, timeZone) };
  if (Date.parse(times.opens ?? '') >= Date.parse(times.due ?? ''))
    opens!.report('"opens" must be earlier than "due", or nobody can answer in time.');
  return {
    ...times,
    timeZone,
    late: late && { percentPerDay: 0, graceMinutes: 0, ...late },
    penalties: penalties && readPenalties(penalties),
    groups,
    disputes,
  };
}

/** An abbreviation such as EST is refused, because it means one offset all year, or another place than was meant. */
function readTimeZone(node: JsonNode<string>): string {
  const written = node.value.trim().replaceAll(' ', '_');
  const zones = ['UTC', ...Intl.supportedValuesOf('timeZone')];
  if (/\/|^utc$/i.test(written) && isTimeZone(written))
    return zones.find((zone) => zone.toLowerCase() === written.toLowerCase()) ?? written;
  const city = written.replace(/.*\//, '').toLowerCase();
  const meant = zones.find((zone) => zone.toLowerCase().endsWith(`/${city}`)) ?? nearest(written, zones.slice(1));
  const wayOut = meant ? `Did you mean ${quote(meant)}?` : 'Write a region and a city, such as "America/New_York".';
  node.report(`${quote(node.value)} is not the name of a time zone. ${wayOut}`);
  return 'UTC';
}

function readTime(field: string, node: JsonNode<string>, timeZone: string | undefined): string {
  const [, day, time, zone] = ISO_TIME.exec(node.value.trim().toUpperCase()) ?? [];
  const offset = zone?.replace(/^(...):?(..)?$/, (_, hours: string, minutes = '00') => `${hours}:${minutes}`);
  const instant = `${day}T${time}${offset ?? 'Z'}`;
  if (!day) {
    node.report(
      `"${field}" must be an ISO time with its zone, such as ${TIME_EXAMPLE}, but it is ${quote(node.value)}.`,
    );
  } else if (!zone && !timeZone) {
    node.report(
      `"${field}" has no time zone. Add your offset, as in "${day}T${time}+13:00", or Z for UTC. Or set "timeZone".`,
    );
  } else if (Number.isNaN(Date.parse(instant)) || !new Date(day).toISOString().startsWith(day)) {
    node.report(`There is no such time as ${quote(node.value)}. The order is year, month, day, as in ${TIME_EXAMPLE}.`);
  } else if (!zone && timeZone) {
    return inTimeZone(`${day}T${time}`, timeZone);
  }
  return instant;
}

/** Gives the penalties as percentages between commas. A final "..." means that they keep rising by the last step. */
function readPenalties(node: JsonNode<string>): string {
  const text = node.value.trim();
  const listed = text.replace(/[,\s]*(\.\.\.|…)$/, '');
  const goesOn = listed !== text;
  const words = listed.split(/\s*,\s*|\s+(?![\s%])/);
  const percents = words.map((word) => (/^\d+(\.\d+)?\s*%?$/.test(word) ? parseFloat(word) : NaN));
  const [beforeLast = Infinity, last = -Infinity] = percents.slice(-2);
  if (!percents.every((percent) => percent <= 100)) {
    node.report(`"penalties" must be percentages from 0 to 100, such as "10, 20, ...", but it is ${quote(text)}.`);
  } else if (goesOn && last <= beforeLast) {
    node.report('The "..." in "penalties" must follow two rising percentages, as in "10, 20, ...".');
  }
  return [...percents, ...(goesOn ? ['...'] : [])].join(', ');
}
