const MEGABYTE = 1024 * 1024;

/** What a course may hold. The limits on single fields are in the schemas. */
export const COURSE_LIMITS = {
  fileBytes: 10 * MEGABYTE,
  /** For an assignment's questions, and again for its reference. */
  folderBytes: 50 * MEGABYTE,
  folderEntries: 2_000,
  folderDepth: 20,
  jsonDepth: 500,
  problemsPerFile: 50,
} as const;
