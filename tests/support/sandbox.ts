import { compileSubmission } from '../../harness/compile/submission.js';
import type { Observation } from '../../harness/model/observation.js';
import { Launcher } from '../../harness/realm/launcher.js';
import { Sandbox } from '../../harness/realm/sandbox.js';

interface Options {
  stdin?: string;
  files?: Record<string, string>;
  seed?: number;
}

/** Source texts by path. The first file is the program. */
type Sources = Record<string, string>;

export function compileProgram(sources: Sources, types: 'warn' | 'skip' = 'skip') {
  const files = Object.entries(sources).map(([path, text]) => ({ path, text }));
  return compileSubmission({
    files,
    settings: { compilerOptions: {}, provide: ['random'], support: [], packages: [], packageEntries: [] },
    starter: [],
    solution: { files: [], names: [] },
    needs: [],
    types,
  });
}

export async function runPrograms(programs: { sources: Sources; options?: Options }[]) {
  const launcher = new Launcher();
  const sandbox = new Sandbox(launcher);
  const observations: Observation[] = [];
  try {
    for (const { sources, options } of programs) {
      const config = {
        modules: compileProgram(sources).modules,
        scope: [],
        lent: [],
        program: Object.keys(sources)[0],
        observe: [],
        provide: ['random'],
        limits: { memoryMb: 256, outputKb: 4096 },
        comparesOutput: true,
      };
      const input = { call: { kind: 'program' as const }, seed: 1, ...options };
      observations.push(...(await sandbox.run(config, [{ kind: 'case', input, needs: [], steps: 10_000_000 }])));
    }
    return observations;
  } finally {
    await launcher.close();
  }
}

export async function runProgram(sources: Sources, options?: Options) {
  return (await runPrograms([{ sources, options }]))[0]!;
}
