// What each folder of harness/ may import besides itself and model/. The reasons are in docs/architecture.md.
const mayImport = {
  model: [],
  files: [],
  isolate: ['files'],
  course: ['files'],
  intake: ['files'],
  compile: ['files', 'isolate'],
  cases: [],
  realm: ['files', 'isolate'],
  judge: [],
  kinds: ['files', 'isolate', 'course', 'compile', 'cases', 'realm', 'judge'],
  assignment: ['files', 'course', 'kinds'],
  engine: ['files', 'isolate', 'compile', 'realm', 'kinds'],
  policy: [],
  batch: ['files', 'course', 'assignment', 'intake', 'kinds', 'engine', 'policy'],
  authoring: ['files', 'course', 'assignment', 'compile', 'cases', 'kinds', 'engine'],
  play: ['files', 'course', 'assignment', 'compile', 'realm', 'kinds', 'engine'],
  report: ['files', 'intake'],
  similarity: ['isolate'],
  publish: ['files', 'intake', 'report'],
  site: [
    'files',
    'course',
    'assignment',
    'intake',
    'compile',
    'kinds',
    'engine',
    'policy',
    'batch',
    'authoring',
    'report',
  ],
};

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([folder, allowed]) =>
      forbid(
        `${folder}-imports`,
        { path: `^harness/${folder}/` },
        { path: '^harness/', pathNot: `^harness/(${[folder, 'model', ...allowed].join('|')})/` },
      ),
    ),
    forbid(
      'cli-imports',
      { path: '^harness/cli/' },
      { path: '^harness/', pathNot: '^harness/(cli/|model/|files/|compile/process/start|isolate/v8-flags|index\\.ts)' },
    ),
    forbid('index-imports', { path: '^harness/index\\.ts' }, { path: '^harness/cli/' }),
    forbid(
      'unknown-folder',
      { path: '^harness/', pathNot: `^harness/((${[...Object.keys(mayImport), 'cli'].join('|')})/|index\\.ts)` },
      {},
    ),
    forbid('guest-stays-in-the-realm', { path: '^harness/realm/guest/' }, { dependencyTypes: ['core'] }),
    forbid('collecting-does-not-tidy', { path: '^harness/intake/collect/' }, { path: '^harness/intake/tidy/' }),
    forbid('judge-is-pure', { path: '^harness/judge/' }, { dependencyTypes: ['core'] }),
    forbid('no-cycles', {}, { circular: true }),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^dist/|^harness/[^/]+/assets/' },
  },
};
