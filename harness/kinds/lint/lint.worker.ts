// The process in which the course's ESLint runs. Its folder holds the instructor's files, and its argument is the
// configuration. It reads a student's code and never runs it.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { ESLint, Linter, loadESLint } from 'eslint';
import { messageOf } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { type LintJob, type LintMessage, type LintReply, REPLY_PREFIX } from './protocol.js';

/** These rules see only the file that they are given, and remember nothing of it. */
const SELF_CONTAINED_RULE = /^(@typescript-eslint\/|@stylistic\/|react\/|react-hooks\/)?[\w-]+$/;

async function openEslint(config: string): Promise<ESLint> {
  const eslint = createRequire(resolve('package.json'))('eslint') as { loadESLint?: typeof loadESLint };
  if (!eslint.loadESLint) throw new Error('This ESLint is too old. Install version 8.57 or a later one.');
  const isLegacy = config.includes('.eslintrc');
  const Chosen = (await eslint.loadESLint({ useFlatConfig: !isLegacy })) as typeof ESLint;
  return new Chosen({ overrideConfigFile: config, allowInlineConfig: false, ...(isLegacy && { useEslintrc: false }) });
}

/** The rules that are switched on for a path, and whether they need the types of other files. */
async function settingsFor(eslint: ESLint, path: string): Promise<{ rules: string[]; needsTypes: boolean }> {
  const config = (await eslint.isPathIgnored(path))
    ? {}
    : ((await eslint.calculateConfigForFile(path)) as Linter.Config & Pick<Linter.LegacyConfig, 'parserOptions'>);
  const isOn = (entry: unknown): boolean => ![0, 'off'].includes([entry].flat()[0] as string);
  const { project, projectService } = (config.languageOptions?.parserOptions ?? config.parserOptions ?? {}) as Record<
    string,
    unknown
  >;
  const rules = Object.entries(config.rules ?? {}).flatMap(([name, entry]) => (isOn(entry) ? name : []));
  return { rules, needsTypes: Boolean(project || projectService) };
}

function writeIfAbsent({ path, text }: SourceFile): void {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function lint(eslint: ESLint, { paths, needed, standIn, files }: LintJob): Promise<LintReply> {
  // This loads the configuration and its plugins, before any file of the student's is in the folder.
  const settings = new Map<string, Awaited<ReturnType<typeof settingsFor>>>();
  for (const path of [...paths, ...(standIn ? [standIn] : [])]) settings.set(path, await settingsFor(eslint, path));
  const canBeReused = [...settings.values()].every(
    ({ rules, needsTypes }) => !needsTypes && rules.every((rule) => SELF_CONTAINED_RULE.test(rule)),
  );
  if (!canBeReused) [...files, ...(standIn ? [{ path: standIn, text: '' }] : [])].forEach(writeIfAbsent);

  /** Gives undefined if no rule covers the path, or if the parser's tsconfig.json leaves it out. */
  async function lintAs(text: string, filePath: string): Promise<Linter.LintMessage[] | undefined> {
    if (!settings.get(filePath)?.rules.length) return undefined;
    const messages = (await eslint.lintText(text, { filePath })).flatMap((result) => result.messages);
    const refusal = messages.find(({ fatal, line }) => fatal && !line);
    if (refusal && (standIn ?? filePath) === filePath) throw new Error(refusal.message);
    return refusal ? undefined : messages.filter(({ fatal, ruleId }) => fatal || ruleId);
  }

  const [covered, messages]: [string[], LintMessage[]] = [[], []];
  for (const { path, text } of files.filter((file) => paths.includes(file.path))) {
    const found =
      (await lintAs(text, path)) ?? (standIn && needed.includes(path) ? await lintAs(text, standIn) : undefined);
    if (!found) continue;
    covered.push(path);
    for (const { line, message, ruleId } of found)
      messages.push({ file: path, line, message, rule: ruleId ?? undefined });
  }
  return { kind: 'linted', covered, messages, canBeReused };
}

let opened: Promise<ESLint> | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  const reply = await (opened ??= openEslint(process.argv[2] ?? ''))
    .then((eslint) => lint(eslint, JSON.parse(line) as LintJob))
    .catch((error: unknown): LintReply => ({ kind: 'failed', message: messageOf(error) }));
  process.stdout.write(`\n${REPLY_PREFIX}${JSON.stringify(reply)}\n`);
}
