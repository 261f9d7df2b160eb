const MEGABYTE = 2 ** 20;

/** For one submission, unless the name says otherwise. docs/reference/submissions.md lists them. */
export const LIMITS = {
  fileBytes: MEGABYTE,
  keptBytes: 5 * MEGABYTE,
  /** In place of those two, for a submission that is read as a project. */
  projectBytes: 20 * MEGABYTE,
  keptFiles: 500,
  entries: 20_000,
  folderDepth: 30,
  pathLength: 1000,
  zipDepth: 4,
  /** All the zips and tars within a submission, which often hold node_modules. */
  zipBytes: 200 * MEGABYTE,
  /** What its tars unpack to. Unlike a zip, a tar cannot be listed without unpacking it. */
  tarBytes: 1024 * MEGABYTE,
  /** An archive's whole list, with the entries that are never looked at. */
  zipEntries: 200_000,
  downloadEntries: 5_000_000,
  metadataBytes: 200 * MEGABYTE,
};
