import { SystemError } from '../model/problem.js';

/**
 * Node 21, and Node 22 before 22.8, lack `vm.constants.DONT_CONTEXTIFY`. Without it, the realm's global object stands
 * on an object of the sandbox's process. Node 20 has it from 20.18 on.
 */
export function refuseUnsupportedNode(version = process.versions.node): void {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 8) || (major === 20 && minor >= 18)) return;
  throw new SystemError(
    `Seedmark cannot keep code in its sandbox on Node ${version}. It needs Node 22.8 or later, or Node 20.20. ` +
      'Install the LTS version from https://nodejs.org, and run this again.',
  );
}
