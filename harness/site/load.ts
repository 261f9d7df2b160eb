import { InputError } from '../model/problem.js';

/** The copy of Seedmark in a kit has neither the site's code nor its packages. */
export async function loadSite(): Promise<typeof import('./index.js')> {
  try {
    return await import('./index.js');
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      'This copy of Seedmark has no site. A kit leaves it out, so run the command in the course. ' +
        'If this is the course, run "npm install" there, without --omit=optional.',
    );
  }
}
