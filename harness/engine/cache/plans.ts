import type { Marker } from '../marker.js';
import type { PrepareOptions } from '../../kinds/tested/prepare/run-config.js';
import type { Plan } from '../../model/plan.js';
import type { Assignment } from '../../model/spec.js';
import { withTypesPackages } from '../../files/types-package.js';
import { digestOf } from '../../files/digest.js';
import { digestOfPackages, markingVersion } from './installed.js';
import type { Store } from './store.js';

export interface Prepared {
  assignment: Assignment;
  plan: Plan;
  /** A digest of what every result of the plan depends on besides its question and its submission. */
  basis: string;
}

/** The assignment's plan. Where the course lies on disk makes no difference to it. */
export async function preparePlan(
  assignment: Assignment,
  marker: Marker,
  store: Store,
  options: PrepareOptions = {},
): Promise<Prepared> {
  const { courseDir, ...content } = assignment;
  const installed = [markingVersion(), digestOfPackages(withTypesPackages(assignment.packages, courseDir), courseDir)];
  const key = digestOf('plan', installed, content, options);
  let plan = store.read<Plan>(key);
  if (!plan) {
    plan = await marker.prepare(assignment, options);
    store.write(key, plan);
  }
  return { assignment, plan, basis: digestOf(installed, assignment.name, plan.digest) };
}
