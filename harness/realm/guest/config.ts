// The modules, names and settings of the batch that is running.
import type { Binding } from '../../model/program.js';
import type { BatchConfig, DescribedModule, ModuleEntry, Skip } from '../protocol.js';
import type { Frame } from './errors.js';
import { askHost } from './host.js';
import { WORKING_FOLDER } from './node/paths.js';
import { parse } from './primordials.js';

export interface RealmModule extends DescribedModule {
  id: number;
  importPaths: Map<string, string>;
  /** The path that the module's code sees as its own. The instructor's files do not show their real names. */
  filename: string;
  dirname: string;
}

interface CurrentConfig extends BatchConfig<ModuleEntry> {
  ids: Map<string, number>;
  bindings: Map<string, Binding[]>;
  lentBindings: Map<string, Binding[]>;
  skips: Skip[];
  unbuffered: boolean;
}

const described = new Map<number, RealmModule>();

export let config: CurrentConfig;

export function setConfig(json: string): void {
  const {
    config: given,
    skips,
    unbuffered,
  } = parse(json) as Pick<CurrentConfig, 'skips' | 'unbuffered'> & { config: BatchConfig<ModuleEntry> };
  const maps = { ids: new Map(given.modules), bindings: new Map(given.scope), lentBindings: new Map(given.lent) };
  config = { ...given, ...maps, skips, unbuffered };
}

export function moduleAt(path: string): RealmModule | undefined {
  const id = config.ids.get(path);
  if (id === undefined) return undefined;
  if (!described.has(id)) {
    const module = parse(askHost((host) => host.describe(id))) as DescribedModule;
    if (module.couldMakePromises) expectPromises();
    const isHidden = module.owner === 'test' || module.owner === 'lent';
    const filename = `${WORKING_FOLDER}/${module.suite?.file ?? (isHidden ? 'test.ts' : path)}`;
    const dirname = filename.slice(0, filename.lastIndexOf('/'));
    described.set(id, { ...module, id, importPaths: new Map(module.imports), filename, dirname });
  }
  return described.get(id);
}

/** The file and line for a frame of compiled code. The code that is running may not see those that are `isSecret`. */
export function sourcePlace(compiledFile: string, compiledLine: number): Frame | undefined {
  const module = compiledFile.startsWith('module-')
    ? described.get(Number(compiledFile.slice('module-'.length)))
    : undefined;
  if (module?.owner !== 'solution' && !module?.suite) return undefined;
  const place = { file: module.suite?.file ?? module.path, line: module.lines[compiledLine - 1] ?? 1 };
  return { place, isSecret: module.owner !== 'solution' && !config.showsSuites };
}

export function privateMembersOf(className: unknown): string[] {
  const members: string[] = [];
  described.forEach(({ path, id, privateMembers }) => {
    if (config.ids.get(path) !== id) return;
    for (const [name, hidden] of privateMembers) if (name === className) members.push(...hidden);
  });
  return members;
}

/** Pausing for promise callbacks is slow, so it starts only once code that could make a promise has been loaded. */
let areExpected = false;

export function expectPromises(): void {
  areExpected = true;
}

export function expectsPromises(): boolean {
  return areExpected;
}
