import { dropEarlyCompiler, startCompilerEarly } from '../model/compiler-process.js';

if (process.argv[2] === 'precheck') startCompilerEarly();
try {
  await import('./parse-and-run.js');
} finally {
  dropEarlyCompiler();
}
