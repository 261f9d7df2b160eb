/** Where code seems to run. It is the same on every machine, and exists on none. */
export const WORKING_FOLDER = '/submission';
