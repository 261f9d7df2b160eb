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
  marking: ['files', 'compile', 'cases', 'realm', 'judge'],
  engine: ['files', 'isolate', 'compile', 'realm', 'marking', 'batch'],
  policy: ['files', 'course', 'marking', 'batch'],
  batch: ['files', 'course', 'intake', 'marking', 'engine', 'policy'],
  authoring: ['files', 'course', 'compile', 'cases', 'marking', 'engine'],
  play: ['files', 'course', 'compile', 'realm', 'marking'],
  report: ['files', 'intake'],
  similarity: ['isolate'],
  publish: ['files', 'intake', 'report'],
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
      { path: '^harness/', pathNot: '^harness/(cli/|model/|files/|isolate/compiler-process|index\\.ts)' },
    ),
    forbid('index-imports', { path: '^harness/index\\.ts' }, { path: '^harness/cli/' }),
    forbid(
      'unknown-folder',
      { path: '^harness/', pathNot: `^harness/((${[...Object.keys(mayImport), 'cli'].join('|')})/|index\\.ts)` },
      {},
    ),
    forbid('guest-stays-in-the-realm', { path: '^harness/realm/guest/' }, { dependencyTypes: ['core'] }),
    forbid('judge-is-pure', { path: '^harness/judge/' }, { dependencyTypes: ['core'] }),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^dist/|^harness/[^/]+/assets/' },
  },
};
