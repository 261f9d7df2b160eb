import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { bin } from '../support/command.js';
import { repository } from '../support/folders.js';

/** Starts `seedmark run`, to be talked to while it runs. */
export function startRun(args: string[]) {
  const child = spawn(process.execPath, [bin, 'run', ...args], { cwd: repository });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  return {
    child,
    async until(pattern: RegExp) {
      while (!pattern.test(output)) {
        const ended = await Promise.race([once(child.stdout, 'data').then(() => false), closed]);
        if (ended && !pattern.test(output)) throw new Error(`It ended without ${pattern}:\n${output}`);
      }
      return pattern.exec(output)![0];
    },
    ending: async () => ({ code: (await closed)[0], output }),
  };
}

export async function serve(args: string[]) {
  const run = startRun(args);
  const url = await run.until(/http:\S+\/(?= )/);
  return { url, stop: () => (run.child.kill('SIGTERM'), run.ending()) };
}
