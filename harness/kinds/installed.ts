// Finds the course's installed packages again when a plan is marked.
import { resolve } from 'node:path';
import { installedPackages, type InstalledPackages } from '../files/installed-packages.js';
import type { Plan } from '../model/plan.js';
import { SystemError } from '../model/problem.js';
import type { PlanRuntime } from './plan-runtime.js';

const found = new WeakMap<PlanRuntime, InstalledPackages>();

/**
 * `digest` is that of the packages with which the reference ran. A worker of the queue may have the course at another
 * path, so the folder in which it was started is tried too.
 */
export function packagesOf(runtime: PlanRuntime, digest: string | undefined): InstalledPackages {
  const { packageFolder = '.', assignment = '' } = runtime.compiledReference as Partial<Plan>;
  for (const folder of [packageFolder, resolve('reference', assignment)]) {
    const packages = found.get(runtime) ?? installedPackages(folder);
    if (packages.digest !== (digest ?? packages.digest)) continue;
    found.set(runtime, packages);
    return packages;
  }
  throw new SystemError(
    'The installed packages are not those with which the reference ran. Start a worker in a copy of the course that has the same ones.',
  );
}
