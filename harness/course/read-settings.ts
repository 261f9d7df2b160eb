import { nearest } from '../model/nearest.js';
import type { Assignment, RunnerName } from '../model/spec.js';
import { readPolicy } from './read-policy.js';
import type { ReferenceFolder } from './reference-folder.js';
import { type AssignmentJson, defined } from './spec-json.js';
import type { JsonNode } from './json-node.js';
import { quote } from './wording.js';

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

export function realRunnerOf(settings: AssignmentJson | undefined): RunnerName | undefined {
  return settings?.runner === 'built-in' ? undefined : settings?.runner;
}

function readRun(settings: JsonNode<AssignmentJson>, folder: ReferenceFolder): Assignment['run'] {
  const run = settings.optional('run');
  const [terminal, page] = [run?.optional('terminal'), run?.optional('page')].map((file) => file && folder.file(file));
  if (terminal) return { terminal };
  return page ? { page } : undefined;
}

/** The ids in the order that the settings give. The questions that they leave out follow, sorted by id. */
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
  return [...order, ...unlisted];
}

/** Where `id` is a typo of a question, that question is taken off `unlisted`, so that one mistake gives one problem. */
function wayOut(id: string, unlisted: Set<string>): string {
  const meant = nearest(id.replace(/\.json$/i, ''), unlisted);
  if (meant === undefined) return `Add the file ${quote(`${id}.json`)}, or take it off the list.`;
  unlisted.delete(meant);
  return `Did you mean ${quote(meant)}?`;
}
