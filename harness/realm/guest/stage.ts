// What the current request has put on stage: its modules, names and settings.
import type { Place } from '../../model/problem.js';
import type { Binding, CompiledModule } from '../../model/program.js';
import type { DescribedModule, ModuleEntry, Skip, Stage } from '../protocol.js';
import { askHost } from './host.js';
import { WORKING_FOLDER } from './node/working-folder.js';
import { parse } from './primordials.js';
import { expectPromises } from './promises.js';

export interface StagedModule extends CompiledModule {
  id: number;
  importPaths: Map<string, string>;
  /** Where its code seems to lie. The instructor's has no name of its own. */
  filename: string;
  dirname: string;
}

interface Current extends Stage<ModuleEntry> {
  ids: Map<string, number>;
  bindings: Map<string, Binding[]>;
  lentBindings: Map<string, Binding[]>;
  skips: Skip[];
  careful: boolean;
}

const described = new Map<number, StagedModule>();

export let stage: Current;

export function setStage(json: string): void {
  const {
    stage: given,
    skips,
    careful,
  } = parse(json) as Pick<Current, 'skips' | 'careful'> & { stage: Stage<ModuleEntry> };
  const maps = { ids: new Map(given.modules), bindings: new Map(given.scope), lentBindings: new Map(given.lent) };
  stage = { ...given, ...maps, skips, careful };
}

export function moduleAt(path: string): StagedModule | undefined {
  const id = stage.ids.get(path);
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

/** The solution's own file and line for a frame of compiled code. */
export function sourcePlace(compiledFile: string, compiledLine: number): Place | undefined {
  const module = compiledFile.startsWith('module-')
    ? described.get(Number(compiledFile.slice('module-'.length)))
    : undefined;
  if (module?.owner !== 'solution' && !(module?.suite && stage.showsSuites)) return undefined;
  return { file: module.suite?.file ?? module.path, line: module.lines[compiledLine - 1] ?? 1 };
}

export function privateMembersOf(className: unknown): string[] {
  const members: string[] = [];
  described.forEach(({ path, id, privateMembers }) => {
    if (stage.ids.get(path) !== id) return;
    for (const [name, hidden] of privateMembers) if (name === className) members.push(...hidden);
  });
  return members;
}
