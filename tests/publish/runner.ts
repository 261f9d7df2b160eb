// Runs the `run:` steps of a workflow or a composite action, as the Actions runner would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { run } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { OFFLINE } from './offline.js';
import { TOKEN, type StandIn } from './stand-in.js';

export interface Step {
  id?: string;
  if?: string;
  run?: string;
  uses?: string;
  with?: Record<string, string>;
  env?: Record<string, string>;
}

type Values = Record<string, string>;

export const readYaml = (...path: string[]) => parse(readFileSync(join(...path), 'utf8'));

const fill = (texts: Values = {}, values: Values): Values =>
  Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [
      name,
      text.replace(/\$\{\{ (\S+) \}\}/g, (_, key) => values[key] ?? ''),
    ]),
  );

/** Stops at the first step that fails. `given` holds the values of expressions, such as `inputs.send`. */
export async function runSteps(steps: Step[], cwd: string, server: StandIn, given: Values = {}) {
  const values: Values = { 'github.token': TOKEN, ...given };
  const job = { code: 0, log: '', values };
  for (const step of steps) {
    const [, not, input] = /(!?)(inputs\.\w+) \}\}$/.exec(step.if ?? '') ?? [];
    if (input && Boolean(values[input]) === Boolean(not)) continue;
    const done =
      step.uses === './'
        ? await runAction(fill(step.with, values), cwd, server)
        : step.run && (await runScript(step.run, cwd, server, fill(step.env, values)));
    if (!done) continue;
    for (const [name, value] of Object.entries(done.outputs)) values[`steps.${step.id}.outputs.${name}`] = value;
    Object.assign(job, { code: done.code, log: job.log + done.log });
    if (job.code !== 0) break;
  }
  return job;
}

export async function runAction(inputs: Values, cwd: string, server: StandIn): ReturnType<typeof runScript> {
  const action = readYaml(repository, 'action.yml');
  const fieldOfEach = (entries: Record<string, Values>, field: string) =>
    Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, entry[field] ?? '']));
  const all = { ...fill(fieldOfEach(action.inputs, 'default'), { 'github.token': TOKEN }), ...inputs };
  const given = Object.fromEntries(Object.entries(all).map(([name, value]) => [`inputs.${name}`, value]));
  const { code, log, values } = await runSteps(action.runs.steps, cwd, server, given);
  return { code, log, outputs: fill(fieldOfEach(action.outputs, 'value'), values) };
}

export async function runScript(script: string, cwd: string, server: StandIn, variables: Values) {
  const temp = makeFolder({ output: '' });
  const env = {
    ...OFFLINE,
    GITHUB_API_URL: server.origin,
    GITHUB_REPOSITORY: 'school/course',
    GITHUB_TOKEN: undefined,
    GITHUB_REF: 'refs/pull/7/merge',
    GITHUB_WORKSPACE: cwd,
    GITHUB_ACTION_PATH: repository,
    GITHUB_OUTPUT: join(temp, 'output'),
    RUNNER_TEMP: temp,
    CI_API_V4_URL: server.env.CI_API_V4_URL,
    CI_PROJECT_ID: server.env.CI_PROJECT_ID,
    GITLAB_TOKEN: undefined,
    ...variables,
  };
  const { code, stdout, stderr } = await run('bash', ['-eo', 'pipefail', '-c', script], { cwd, env });
  const lines = [...readFileSync(env.GITHUB_OUTPUT, 'utf8').matchAll(/^(\w+)=(.*)$/gm)];
  return { code, log: stdout + stderr, outputs: Object.fromEntries(lines.map((line) => line.slice(1))) as Values };
}
