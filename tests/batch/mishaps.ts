// Runs the real command on a machine that goes wrong.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bin, run } from '../support/command.js';

const withScript = (script: string, args: string[], cwd: string) =>
  run(process.execPath, ['--import', `data:text/javascript,${encodeURIComponent(script)}`, bin, ...args], { cwd });

/** No process can be started, and the cache has lost its marks. It still has the plans, so marking does begin. */
export function withoutProcesses(args: string[], course: string) {
  const cache = join(course, '.seedmark/cache');
  for (const file of readdirSync(cache).map((name) => join(cache, name))) {
    if (/^\w+\n\{"diagnostics"/.test(readFileSync(file, 'utf8'))) rmSync(file);
  }
  return withScript("process.execPath = '/no/such/node';", args, course);
}

/** The run is killed just before it renames a file of the reports for the `count`th time, if it gets that far. */
export function killedAtRename(count: number, args: string[], course: string) {
  const script = `
    import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    const { renameSync } = fs;
    let left = ${count};
    fs.renameSync = (from, to) => {
      if (to.includes('reports') && --left === 0) process.kill(process.pid, 'SIGKILL');
      renameSync(from, to);
    };
    syncBuiltinESMExports();`;
  return withScript(script, args, course);
}
