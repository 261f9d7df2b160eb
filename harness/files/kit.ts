import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plan } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import { decodeBytes } from './decode-text.js';

export const KIT_FILE = 'seedmark-kit.json';

/** The part of a course that a student's folder holds. */
export interface Kit<Driver = unknown> {
  formatVersion: 1;
  /** The examples alone, without the reference. */
  plan: Plan;
  /** What `run` puts on top of the student's code. */
  driver?: Driver;
}

/** The kit in a folder, if the folder is one. */
export function readKit<Driver = unknown>(folder: string): Kit<Driver> | undefined {
  const file = join(folder, KIT_FILE);
  if (!existsSync(file)) return undefined;
  let kit: Partial<Kit<Driver>> | undefined;
  try {
    kit = JSON.parse(decodeBytes(readFileSync(file))) as Partial<Kit<Driver>>;
  } catch {
    // Refused below, with every other kind of damage.
  }
  if (kit?.formatVersion === 1 && Array.isArray(kit.plan?.questions)) {
    kit.plan.packageFolder = resolve(folder);
    return kit as Kit<Driver>;
  }
  const cause = Number(kit?.formatVersion) > 1 ? 'is from a later version of Seedmark' : 'is damaged';
  const message = `This file ${cause}. Copy it again from the folder that you were given, and run "npm install".`;
  throw new InputError([{ place: { file: KIT_FILE }, message }]);
}
