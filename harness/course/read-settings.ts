import { nearest } from '../model/nearest.js';
import type { Assignment } from '../model/spec.js';
import type { ReferenceFolder } from './reference-folder.js';
import { type AssignmentJson, defined } from './spec-json.js';
import type { JsonNode } from './json-node.js';
import { quote, quoteAll } from './wording.js';

type AssignmentSettings = Omit<Assignment, 'name' | 'courseDir' | 'questions' | 'reference'>;

export function readSettings(
  name: string,
  node: JsonNode<AssignmentJson> | undefined,
  folder: ReferenceFolder,
): AssignmentSettings {
  const { title = name, seed = name, typeErrors = 'warn', compilerOptions = {}, provide, packages } = node?.value ?? {};
  const starter = node?.optional('starter');
  return defined({
    title,
    seed: String(seed),
    typeErrors,
    compilerOptions,
    provide: [...new Set(provide)],
    packages: [...new Set(packages)],
    starter: starter && folder.takeStarter(starter),
    support: [...new Set(node?.itemsOf('support').flatMap((entry) => folder.expand(entry)))].sort(),
    run: node && readRun(node, folder),
    ...(node && readPolicy(node)),
  });
}

function readRun(settings: JsonNode<AssignmentJson>, folder: ReferenceFolder): Assignment['run'] {
  const run = settings.optional('run');
  const [terminal, page] = [run?.optional('terminal'), run?.optional('page')].map((file) => file && folder.file(file));
  if (terminal) return { terminal };
  return page ? { page } : undefined;
}

/** The ids in the order that the settings give. A question that they leave out would silently go unmarked. */
export function orderQuestions(ids: string[], settings: JsonNode<AssignmentJson> | undefined): string[] {
  if (!settings?.value.questions) return ids;
  const known = new Set(ids);
  const given = new Set(settings.value.questions);
  const unlisted = new Set(ids.filter((id) => !given.has(id)));
  const order = new Set<string>();
  for (const entry of settings.itemsOf('questions')) {
    const id = entry.value;
    if (order.has(id)) entry.report(`${quote(id)} is listed twice. Remove one of them.`);
    else if (known.has(id)) order.add(id);
    else entry.report(`There is no question ${quote(id)}. ${wayOut(id, unlisted)}`);
  }
  if (unlisted.size > 0) {
    const message = `"questions" leaves out ${quoteAll([...unlisted], 'and')}. List every question, or move its file out of the folder.`;
    settings.at('questions').report(message);
  }
  return [...order];
}

/** Where `id` is a typo of a question, that question is taken off `unlisted`, so that one mistake gives one problem. */
function wayOut(id: string, unlisted: Set<string>): string {
  const meant = nearest(id.replace(/\.json$/i, ''), unlisted);
  if (meant === undefined) return `Add the file ${quote(`${id}.json`)}, or take it off the list.`;
  unlisted.delete(meant);
  return `Did you mean ${quote(meant)}?`;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?$/;
const TIME_EXAMPLE = '"2030-03-01T17:00:00+13:00"';

/** The settings that change a mark after the tests have given it. */
function readPolicy(settings: JsonNode<AssignmentJson>): Pick<Assignment, 'due' | 'late' | 'penalties' | 'disputes'> {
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

function readDue(node: JsonNode<string>): string {
  const [, day, time, zone] = ISO_TIME.exec(node.value.trim().toUpperCase()) ?? [];
  const offset = zone?.replace(/^(...):?(..)?$/, (_, hours: string, minutes = '00') => `${hours}:${minutes}`);
  const due = `${day}T${time}${offset}`;
  if (!day) {
    node.report(`"due" must be an ISO time with its zone, such as ${TIME_EXAMPLE}, but it is ${quote(node.value)}.`);
  } else if (!zone) {
    node.report(`"due" has no time zone. Add your offset, as in "${day}T${time}+13:00", or Z for UTC.`);
  } else if (Number.isNaN(Date.parse(due)) || !new Date(day).toISOString().startsWith(day)) {
    node.report(`There is no such time as ${quote(node.value)}. The order is year, month, day, as in ${TIME_EXAMPLE}.`);
  }
  return due;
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
